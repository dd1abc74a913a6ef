import type { CallRecord } from "../contracts/brain.ts";
import type { Turn } from "../contracts/topics.ts";
import type { References } from "../contracts/world.ts";
import { type Runner, UNCONFIRMED } from "../core/runner.ts";
import type { Args, Call, Outcome } from "../core/tool.ts";
import { type Phrases, phrase } from "../language/phrases.ts";
import { isSayable, reportOf } from "../language/report.ts";
import type { Ground, Grounded } from "./grounding.ts";
import type { History } from "./history.ts";

/** A call with its words turned into ids, and what the robot says as it starts: its intent, or a question. */
export interface Prepared {
  grounded: Grounded;
  line?: string;
  /** What it would do, to be asked about, also by a robot that announces nothing. */
  intent?: string;
}

/** Carries out a brain's calls. */
export interface Actions {
  /** Changes nothing, so it may be used on a turn that is not yet committed. */
  prepare(call: Call, spoken: Turn): Prepared;
  /** Runs the calls in order and gives each its outcome. The first that does not succeed skips the rest. */
  perform(calls: CallRecord[], options: Performance): Promise<void>;
  /** What to say of calls that no brain made: their reports, or why one failed. */
  account(calls: readonly CallRecord[]): string | undefined;
}

interface Performance {
  spoken: Turn;
  signal: AbortSignal;
  /** The first call, where its line has been said already. */
  first?: Prepared;
  /** Settles once the line has begun to be heard, or never will be. */
  announce(line: string): Promise<unknown>;
  /** A brain may name any tool, and gets only those that it was offered. */
  offers(tool: string): boolean;
  /** Asked before each call. It may put a question to the person. */
  allows(call: Call): Promise<boolean>;
}

export function createActions(
  runner: Runner,
  ground: Ground,
  history: History,
  { name, lastSeen }: References,
  phrases: Phrases,
  explains = (): boolean => true,
): Actions {
  /** Rendered from the arguments that will run, so that words and action cannot differ. */
  function intentOf(tool: string, args: Args): string | undefined {
    const definition = runner.tools.get(tool);
    if (!definition || runner.check({ tool, args })) return undefined;
    return definition.intent?.(definition.input.parse(args), name);
  }

  function prepare(call: Call, spoken: Turn): Prepared {
    const grounded = ground(call, spoken, history.read());
    if (grounded.status === "unknown") return { grounded };
    if (grounded.status === "ask") return { grounded, line: grounded.text };
    const intent = intentOf(call.tool, grounded.each[0] ?? {});
    const isSaid = explains() || runner.tools.get(call.tool)?.intentAnswers;
    // Acting on a memory, it says how old that is.
    const { target } = grounded.each[0] ?? {};
    const memory = intent && typeof target === "string" ? lastSeen(target) : undefined;
    return { grounded, intent, line: isSaid ? (memory ? `${memory} ${intent}` : intent) : undefined };
  }

  async function run({ tool, args }: Call, signal: AbortSignal): Promise<Outcome> {
    if (signal.aborted) return { status: "cancelled", reason: String(signal.reason) };
    const started = runner.call(tool, args, "brain");
    const cancel = (): void => started.cancel(String(signal.reason));
    signal.addEventListener("abort", cancel);
    if (signal.aborted) cancel();
    return started.done.then(sayable).finally(() => signal.removeEventListener("abort", cancel));
  }

  /** A brain may say any reason aloud. A model still needs a schema's complaint, to mend its call. */
  function sayable(outcome: Outcome): CallRecord["outcome"] & Outcome {
    if (outcome.status === "succeeded" || isSayable(outcome)) return outcome;
    return outcome.status === "refused"
      ? { status: "refused", reason: phrase(phrases, "notLikeThat"), detail: outcome.reason }
      : { ...outcome, reason: phrase(phrases, "brokeDown") };
  }

  async function perform(
    calls: CallRecord[],
    { spoken, signal, first, announce, offers, allows }: Performance,
  ): Promise<void> {
    let skipReason: string | undefined;
    for (const [index, call] of calls.entries()) {
      if (!signal.aborted && !skipReason && !(await allows(call))) skipReason = UNCONFIRMED;
      if (signal.aborted || skipReason) {
        call.outcome = { status: "cancelled", reason: skipReason ?? String(signal.reason) };
        call.skipped = skipReason !== undefined;
        skipReason ??= call.outcome.reason;
        continue;
      }
      const announced = index === 0 ? first : undefined;
      const unknown = (): Prepared => ({
        grounded: { status: "unknown", reason: phrase(phrases, "unable") },
      });
      const { grounded, line } = announced ?? (offers(call.tool) ? prepare(call, spoken) : unknown());
      if (line && !announced) await announce(line);

      if (grounded.status === "unknown") {
        call.outcome = { status: "refused", reason: grounded.reason, remedy: grounded.remedy };
      } else if (grounded.status === "ask") {
        call.args = grounded.args;
        call.question = grounded.question;
        call.outcome = { status: "refused", reason: grounded.text };
      } else {
        const [own = {}, ...others] = grounded.each;
        call.args = own;
        calls.splice(
          index + 1,
          0,
          ...others.map((args, n) => ({ id: `${call.id}-${n}`, tool: call.tool, args })),
        );
        call.outcome = await run(call, signal);
      }
      if (call.outcome.status !== "succeeded") skipReason = `${call.tool} did not succeed`;
    }
  }

  function account(calls: readonly CallRecord[]): string | undefined {
    const setback = calls.find(({ outcome }) => outcome?.status !== "succeeded")?.outcome;
    return setback && "reason" in setback
      ? setback.reason
      : reportOf(calls, [...runner.tools.values()], name);
  }

  return { prepare, perform, account };
}
