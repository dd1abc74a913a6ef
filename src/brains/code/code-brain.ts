import type { Brain, CallRecord, Prompt } from "../../contracts/brain.ts";
import type { CodePrompt, Language } from "../../contracts/language.ts";
import type { LanguageModel } from "../../contracts/language-model.ts";
import type { Sandbox } from "../../contracts/models.ts";
import type { References, World } from "../../contracts/world.ts";
import type { Args, Tool } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { pointedAt } from "../../language/pointing.ts";
import { answerEach, type Said } from "../replies.ts";
import { createTruth } from "../truth.ts";
import { programIn, promptFor } from "./prompt.ts";

export interface CodeBrainOptions {
  model: LanguageModel;
  sandbox: Sandbox;
  references: References;
  language: Language;
  world: World;
  /** Parts that replace the language's own. */
  prompt: Partial<CodePrompt>;
  /** How many more programs one request gets after an error. */
  retries: number;
}

/** A turn's work. It pauses at each call, and is given that call's record to go on with. */
type Job<R = void> = AsyncGenerator<Said, R, CallRecord | undefined>;

/** What a turn's programs have done so far. */
interface Ledger {
  requests: number;
  done: string[];
  /** The reason of the last call that did not succeed. */
  setback?: string;
}

/** Calls and sentences for one turn, over all its programs. */
const MOST_REQUESTS = 24;
const SAY = "say";

const speech = (text: string): Said => ({ type: "speech", text: `${text} ` });

/** A brain that thinks step by step and then writes a short program. It runs the program, and asks for its calls. */
export function createCodeBrain({
  model,
  sandbox,
  references,
  language,
  world,
  prompt,
  retries,
}: CodeBrainOptions): Brain {
  const { phrases, words } = language.conversation;
  const truth = createTruth(world, references, language.conversation);

  function sceneFor({ turn }: Prompt): object {
    const entities = world.all().map(({ position, towards: _, looks, ...entity }) => ({
      ...entity,
      ...(looks && { ...looks, box: looks.box.map((side) => Number(side.toFixed(2))) }),
      ...(position && { position: { x: Number(position.x.toFixed(2)), y: Number(position.y.toFixed(2)) } }),
    }));
    return {
      entities,
      attended: world.attended(turn.startMs, turn.endMs),
      pointed: pointedAt(turn, words, world),
      holding: world.held()?.id ?? null,
    };
  }

  /** Gives the error that ended the program, if one did. */
  async function* run(
    code: string,
    scene: object,
    tools: readonly Tool[],
    ledger: Ledger,
  ): Job<string | undefined> {
    const names = [SAY, ...tools.map(({ name }) => name)];
    const program = sandbox.open(code, scene, names);
    try {
      for (let pause = await program.next(); ; ) {
        if (pause.type !== "request") return pause.type === "failed" ? pause.error : undefined;
        if (++ledger.requests > MOST_REQUESTS)
          return phrase(phrases, "code.tooMany", { limit: MOST_REQUESTS });
        const { name, argument } = pause;
        if (!names.includes(name)) return phrase(phrases, "unknownTool", { tool: name });

        if (name === SAY) {
          const text = String(argument ?? "");
          if (ledger.done.length === 0 && !ledger.setback && truth.isClaim(text))
            return phrase(phrases, "code.claimed");
          // A failure is told in the run's own words.
          yield speech(ledger.setback ?? text);
          ledger.setback = undefined;
          pause = await program.next({});
          continue;
        }
        const args = typeof argument === "object" && argument !== null ? (argument as Args) : {};
        const outcome = (yield { type: "call", tool: name, args })?.outcome;
        if (!outcome) return undefined;
        ledger.setback = outcome.status === "succeeded" ? undefined : outcome.reason;
        if (outcome.status === "succeeded") ledger.done.push(`${name}(${JSON.stringify(args)})`);
        pause = await program.next(
          outcome.status === "succeeded" ? { value: outcome.value } : { error: outcome.reason },
        );
        // A failure that the program did not wait for would otherwise pass in silence.
        if (pause.type === "finished" && ledger.setback) return ledger.setback;
      }
    } finally {
      program.end();
    }
  }

  async function* work(asked: Prompt, tools: readonly Tool[], signal: AbortSignal): Job {
    const persona = promptFor({ ...language.code, ...prompt }, tools);
    const briefing = { persona, toolRules: "", tools: [] };
    const history = asked.history.filter(({ role }) => role !== "calls");
    const ledger: Ledger = { requests: 0, done: [] };
    let text = asked.turn.mode === "event" ? `<event>${asked.turn.text}</event>` : asked.turn.text;
    for (let attempt = 0; attempt <= retries && ledger.requests <= MOST_REQUESTS; attempt++) {
      const scene = sceneFor(asked);
      const declared = `const scene = ${JSON.stringify(scene)};`;
      const context = [declared, ...asked.context];
      yield { type: "read", text: attempt === 0 ? declared : `${declared}\n${text}` };
      let reply = "";
      for await (const output of model.reply({ briefing, history, context, text }, signal))
        reply += "text" in output ? output.text : "";
      const code = programIn(reply);
      const isTask = tools.some(({ name }) => code?.includes(`robot.${name}(`));
      if (attempt === 0) yield { type: "decided", kind: isTask ? "task" : "chat", via: "model" };
      const error =
        code === undefined ? phrase(phrases, "code.missing") : yield* run(code, scene, tools, ledger);
      if (error === undefined) return;

      yield { type: "warning", message: error };
      history.push({ role: "person", text, turnId: asked.turn.id }, { role: "robot", text: reply });
      text = phrase(phrases, "code.retry", { error, done: ledger.done.join(", ") || "-" });
    }
    yield speech(ledger.setback ?? phrase(phrases, "brainFailed"));
  }

  return {
    think(setup, input, signal) {
      /** The jobs that wait for a call's result, by their turn. */
      const jobs = new Map<string, { job: Job; life: AbortController }>();

      function close(turnId: string): void {
        const { job, life } = jobs.get(turnId) ?? {};
        jobs.delete(turnId);
        life?.abort();
        void job?.return().catch(() => {});
      }

      /** One reply: all that the job says up to its next call. */
      async function* resume(
        turnId: string,
        record: CallRecord | undefined,
        abort: AbortSignal,
      ): AsyncGenerator<Said> {
        const job = jobs.get(turnId)?.job;
        let waits = false;
        const giveUp = (): void => close(turnId);
        abort.addEventListener("abort", giveUp);
        try {
          for (let next = await job?.next(record); next && !next.done && !waits; ) {
            yield next.value;
            waits = next.value.type === "call";
            if (!waits) next = await job?.next();
          }
        } finally {
          abort.removeEventListener("abort", giveUp);
          if (!waits) close(turnId);
        }
      }

      return answerEach(setup, input, signal, (message, abort) => {
        if (message.type === "drop") close(message.id);
        if (message.type === "turn") {
          const life = new AbortController();
          jobs.set(message.id, { job: work(message, setup.tools, life.signal), life });
          return resume(message.id, undefined, abort);
        }
        if (message.type !== "results") return undefined;
        if (!message.wantsReply) return void close(message.turn.id);
        // One call becomes several when it is about "both cups", and the first that did not succeed speaks for them.
        const record =
          message.calls.find(({ outcome }) => outcome?.status !== "succeeded") ?? message.calls.at(-1);
        if (jobs.has(message.turn.id)) return resume(message.turn.id, record, abort);
        // These were recall's calls, and it passes on only what it cannot report itself.
        const outcome = record?.outcome;
        return (async function* () {
          if (outcome && outcome.status !== "succeeded") yield speech(outcome.reason);
        })();
      });
    },
  };
}
