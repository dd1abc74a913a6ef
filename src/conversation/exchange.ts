import type { BrainOutput, CallRecord, Message } from "../contracts/brain.ts";
import type { ReplyKind, Turn } from "../contracts/topics.ts";
import type { Clock } from "../core/clock.ts";
import { messageOf } from "../core/errors.ts";
import { UNCONFIRMED } from "../core/runner.ts";
import type { Call } from "../core/tool.ts";
import { type Phrases, phrase } from "../language/phrases.ts";
import type { Utterance } from "../voice/voice.ts";
import type { Actions, Prepared } from "./actions.ts";
import type { Asked, BrainLink } from "./brain-link.ts";
import type { Consent } from "./consent.ts";
import type { History } from "./history.ts";
import type { Reflex } from "./reflexes.ts";
import { createSpeaking, type SpeakingSetup } from "./speaking.ts";
import type { Answering, Concern } from "./stopping.ts";
import { toldOf } from "./told.ts";
import { REDIRECTED } from "./unfinished.ts";

/** One turn and all that follows from it: the reply, its calls, and the replies to their results. */
export interface Exchange extends Answering {
  readonly turn: Turn;
  readonly reflex: Reflex;
  readonly thinking: boolean;
  /** The calls of its last reply, if that set the robot to work. */
  readonly job: readonly CallRecord[];
  /** When its first sound was played; Infinity until then. */
  readonly audibleMs: number;
  /** Whether it has calls that need the base or the arm, and has not finished with them. */
  readonly working: boolean;
  /** Settles once its first reply is in the history, where the next turn can refer to it. */
  readonly recorded: Promise<void>;
  readonly done: Promise<void>;
  commit(): void;
  /** Ends a reply that is only talk and has begun to be heard. */
  hush(): void;
  cancel(reason: string): void;
}

export interface ExchangeSetup extends SpeakingSetup {
  clock: Clock;
  link: BrainLink;
  actions: Actions;
  history: History;
  phrases: Phrases;
  consent: Consent;
  contextFor(turn: Turn, signal: AbortSignal): Promise<string[]>;
  /** Whether the call needs what only one exchange can use at a time. */
  isWork(call: Call): boolean;
  /** Whether the call moves the robot, or changes something lasting. */
  matters(call: Call): boolean;
  /** Whether a stranger's words are in the history. */
  hasUntrustedText(): boolean;
  /** Ends these exchanges, and every other job, for good. */
  giveUp(earlier: readonly Exchange[]): void;
}

/** A brain that keeps calling after this many replies to one turn is cut off, whatever its own budget. */
const MOST_ROUNDS = 32;

interface Reply {
  calls: CallRecord[];
  first?: Prepared;
  /** Work of earlier turns that must end before these calls start. */
  behind: Exchange[];
  /** A model made it after reading a stranger's words. */
  isSuspect: boolean;
}

/** Whether the person has been asked something, or has stopped the calls, so that there is nothing to report. */
const isSettled = (calls: readonly CallRecord[]): boolean =>
  calls.some(({ question, outcome, skipped }) => question || (outcome?.status === "cancelled" && !skipped));

export interface Opening {
  /** Settles when the history is up to date. */
  ready: Promise<unknown>;
  /** The exchanges that were open before this. */
  earlier: readonly Exchange[];
  concern?: Concern;
  /** The calls that the turn asks to take up again. No brain is asked. */
  resumed?: readonly Call[];
}

export function startExchange(
  turn: Turn,
  reflex: Reflex,
  { ready, earlier, concern, resumed }: Opening,
  setup: ExchangeSetup,
): Exchange {
  const { timeline, link, actions, history, phrases } = setup;
  const controller = new AbortController();
  const { signal } = controller;
  const committed = Promise.withResolvers<boolean>();
  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve, { once: true }));
  const recorded = Promise.withResolvers<void>();
  const entry: Message & { role: "person" } = { role: "person", text: turn.text, turnId: turn.id };
  const made: { asked: Call[][]; records: CallRecord[][]; via: string } = { asked: [], records: [], via: "" };
  const speaking = createSpeaking(turn, committed.promise, signal, setup);
  const { say, announce } = speaking;
  let hush = (): void => {};
  let thinking = true;
  let working = false;
  /** Nothing moves on words that may have been misheard until the person has said yes. */
  let isDoubted = turn.unsure === true;
  let isAlarm = false;
  let job: readonly CallRecord[] = [];
  const understood = Promise.withResolvers<boolean>();
  const replied = Promise.withResolvers<boolean>();

  function decide(kind: ReplyKind, via: string): void {
    entry.kind = kind;
    made.via = via;
    void committed.promise.then(
      (ok) => ok && timeline.publish("reply.decided", { turnId: turn.id, kind, via }),
    );
  }

  /** "Go on", or an answer to "which?", makes recall take up the last calls, which a page may have dictated. */
  function isLiteral(via: string): boolean {
    const last = history.read().findLast((message) => message.role === "calls")?.calls ?? [];
    const isOpen = last.some((call) => call.outcome?.status !== "succeeded" && setup.matters(call));
    return via === "script" || (via === "recall" && !isOpen);
  }

  /** Whether the robot does better to stand still and ask than to give this reply to words that came during a job. */
  function isUnwise(output: BrainOutput, isSure: boolean): boolean {
    if (output.type === "decided" && output.kind === "clarify") return true;
    if (output.type === "decided" && output.kind === "unable" && concern?.hasStopped()) return true;
    if (!isAlarm) return false;
    if (output.type === "decided") return output.sure !== true;
    return !isSure || (output.type === "call" && setup.isWork(output) && !reflex.redirects);
  }

  async function take(prompt: Asked): Promise<Reply> {
    const isFirst = prompt.type === "turn";
    const read: string[] = [];
    const reply: Reply = {
      calls: [],
      behind: [],
      isSuspect: setup.hasUntrustedText() && made.via !== "script",
    };
    const cutOff = new AbortController();
    let utterance: Utterance | undefined;
    let isTalk = false;
    let isSure = false;
    const allowHush = (): void => {
      hush = () => isTalk && cutOff.abort();
    };

    thinking = true;
    for await (const output of link.ask(prompt, AbortSignal.any([signal, cutOff.signal]))) {
      if (isFirst && concern && isUnwise(output, isSure)) {
        if (!made.via) decide("clarify", "reflex");
        understood.resolve(false);
        reply.calls = [];
        break;
      }
      if (output.type === "decided") {
        if (output.kind === "chat" && !turn.unsure) understood.resolve(true);
        if (output.kind === "refused") reply.calls = [];
        isDoubted ||= output.doubtful === true;
        isTalk = output.kind === "chat";
        isSure = isFirst && output.sure === true;
        reply.isSuspect &&= !isLiteral(output.via);
        if (isFirst) decide(output.kind, output.via);
      } else if (output.type === "speech" || output.type === "voice") {
        utterance ??= speaking.open(allowHush, (heard) =>
          link.send({ type: "cut", id: prompt.id, ...heard }),
        );
        if (output.type === "speech") utterance.add(output.text, output.atOnce);
        else utterance.addVoiced(output);
      } else if (output.type === "call") {
        const call = { id: `${output.id}-${reply.calls.length}`, tool: output.tool, args: output.args };
        if (reply.calls.push(call) > 1 || isDoubted || (reply.isSuspect && setup.matters(call))) continue;
        reply.behind =
          setup.isWork(call) && !reflex.redirects ? earlier.filter((other) => other.working) : [];
        if (!link.offers(call.tool)) continue;
        if (reply.behind.length === 0) reply.first = actions.prepare(call, turn);
        if (isSure && reply.first?.grounded.status === "ready")
          timeline.publish("turn.understood", { id: turn.id });
        const status = reply.first?.grounded.status;
        const replaces = reflex.redirects && setup.isWork(call) && earlier.some((other) => other.working);
        if (isFirst && replaces && status !== "ready" && !concern?.hasStopped())
          say(phrase(phrases, "stopped"));
        // A brain that has spoken has announced the call in its own words, which may have another amount.
        const line = reply.first ? reply.first.line : phrase(phrases, "queued");
        const hasAmount = Object.values(call.args).some((value) => typeof value === "number");
        if (line && (!utterance || status === "ask" || (hasAmount && setup.isWork(call)))) say(line);
      } else if (output.type === "cancel") {
        replied.resolve(true);
        void committed.promise.then((ok) => ok && setup.giveUp(earlier));
      } else if (output.type === "read") read.push(output.text);
      else if (output.type === "goal" && !reply.isSuspect)
        void committed.promise.then(
          (ok) => ok && timeline.publish("goal.inferred", { text: output.text, turnId: turn.id }),
        );
      else if (output.type === "warning") {
        void committed.promise.then(
          (ok) => ok && timeline.publish("fault", { part: "brain", message: output.message }),
        );
      } else if (output.type === "error") {
        timeline.publish("fault", { part: "brain", message: output.message });
        say(phrase(phrases, output.crashed ? "lost.thought" : "brainFailed"));
        understood.resolve(false);
        reply.calls = [];
      }
    }
    utterance?.close();
    thinking = false;
    const told = toldOf(prompt, read);
    void committed.promise.then((ok) => ok && timeline.publish("brain.told", told));
    return reply;
  }

  async function isConfirmed(work: Call, isSuspect = false): Promise<boolean> {
    const { grounded, line } = actions.prepare(work, turn);
    // What cannot be grounded moves nothing, and is asked about anyway.
    if (grounded.status !== "ready") return true;
    const raw = `${[work.tool.replaceAll("_", " "), ...Object.values(work.args).map(String)].join(", ")}.`;
    const key = isSuspect ? "confirmRead" : !line ? "confirmWords" : turn.unsure ? "confirm" : "confirmMeant";
    const question = phrase(phrases, key, { intent: line ?? raw, words: turn.text });
    isDoubted = !(await setup.consent.ask(question, signal, !isSuspect));
    return !isDoubted;
  }

  async function act({ calls, first, behind, isSuspect }: Reply): Promise<void> {
    made.asked.push(calls.map(({ tool, args }) => ({ tool, args })));
    made.records.push(calls);
    history.add({ role: "calls", calls });
    const work = isDoubted ? calls.find(setup.isWork) : undefined;
    if (work) recorded.resolve();
    if (work && !signal.aborted && !(await isConfirmed(work))) controller.abort(UNCONFIRMED);
    understood.resolve(!isDoubted);
    if (calls.some(setup.isWork) && !signal.aborted) {
      job = calls;
      replied.resolve(true);
    }
    const startsWork = !working && calls.some(setup.isWork);
    working ||= startsWork;
    recorded.resolve();
    const ahead = startsWork ? earlier.filter((other) => other.working) : behind;
    if (reflex.redirects) for (const other of ahead) other.cancel(REDIRECTED);
    await Promise.race([Promise.all(ahead.map((other) => other.done)), stopped]);
    async function allows(call: Call): Promise<boolean> {
      if (!isSuspect || !setup.matters(call) || (await isConfirmed(call, true))) return true;
      controller.abort(UNCONFIRMED);
      return false;
    }
    await actions.perform(calls, { spoken: turn, signal, first, announce, allows, offers: link.offers });
    if (calls.some(({ question }) => question)) replied.resolve(true);
  }

  async function resume(rest: readonly Call[]): Promise<void> {
    decide("task", "reflex");
    thinking = false;
    if (!(await committed.promise)) return;
    const calls: CallRecord[] = rest.map((call, index) => ({ ...call, id: `${turn.id}-${index}` }));
    await act({ calls, behind: [], isSuspect: setup.hasUntrustedText() });
    const line = isSettled(calls) || signal.aborted ? undefined : actions.account(calls);
    if (line) say(line);
  }

  async function converse(): Promise<void> {
    await ready;
    const before = history.read();
    void committed.promise.then(
      (ok) => ok && history.add(turn.event ? { role: "note", text: turn.text } : entry),
    );
    if (resumed) return resume(resumed);
    if (reflex.only) {
      decide("task", "reflex");
      if (reflex.only === "stop") say(phrase(phrases, "stopped"));
      await committed.promise;
      return;
    }

    isAlarm = (await concern?.isAlarm) ?? false;
    const context = await setup.contextFor(turn, signal);
    void committed.promise.then((ok) => ok && link.send({ type: "commit", id: turn.id }));
    let reply = await take({
      type: "turn",
      id: turn.id,
      turn,
      history: before,
      isAlarm,
      context,
      ...(link.sees && turn.event?.images && { images: turn.event.images }),
    });
    if (!(await committed.promise)) return link.send({ type: "drop", id: turn.id });

    let backlog: Promise<unknown>[] = [];
    for (let round = 1; reply.calls.length > 0; round++) {
      // Quick retries would otherwise run ahead of the words about them.
      await Promise.all(backlog);
      backlog = speaking.takeStarted();
      const lastShown = timeline.latest("picture.shown")?.seq ?? 0;
      await act(reply);
      const shown = timeline
        .between("picture.shown", -Infinity, Infinity)
        .filter(({ seq }) => seq > lastShown);
      const { calls } = reply;
      const wantsReply = !isSettled(calls) && !signal.aborted && round < MOST_ROUNDS;
      const results = {
        ...({ type: "results", id: `${turn.id}-r${round}`, turn, calls, round, wantsReply } as const),
        context: wantsReply ? await setup.contextFor(turn, signal) : [],
        history: history.read(),
        ...(link.sees && shown.length > 0 && { images: shown.map(({ data }) => data) }),
      };
      if (round === MOST_ROUNDS) say(phrase(phrases, "gaveUp"));
      if (!wantsReply || signal.aborted) return link.send({ ...results, wantsReply: false });
      reply = await take(results);
    }
  }

  const done = converse()
    .catch((error) => {
      timeline.publish("fault", { part: "conversation", message: messageOf(error) });
      say(phrase(phrases, "brainFailed"));
    })
    .then(() => committed.promise)
    .then((ok) => {
      thinking = working = false;
      recorded.resolve();
      understood.resolve(!turn.unsure);
      replied.resolve(false);
      if (!ok || turn.event) return;
      const ran = made.records
        .flat()
        .map(({ tool, args, outcome }) => ({ tool, args, status: outcome?.status ?? "cancelled" }));
      timeline.publish("turn.finished", {
        turnId: turn.id,
        text: entry.text,
        via: made.via,
        asked: made.asked,
        ran,
        untrusted: setup.hasUntrustedText(),
      });
    });

  return {
    turn,
    reflex,
    understood: understood.promise,
    replied: replied.promise,
    get job() {
      return job;
    },
    get audibleMs() {
      return speaking.audibleMs;
    },
    get thinking() {
      return thinking;
    },
    get working() {
      return working;
    },
    recorded: recorded.promise,
    done,
    commit: () => committed.resolve(true),
    hush: () => hush(),
    cancel(reason) {
      committed.resolve(false);
      controller.abort(reason);
    },
  };
}
