import type { Brain, CallRecord, Message, Prompt } from "../../contracts/brain.ts";
import type { CodePrompt, Language } from "../../contracts/language.ts";
import type { Briefing, LanguageModel, ModelRequest } from "../../contracts/language-model.ts";
import type { Embedder, Sandbox } from "../../contracts/models.ts";
import type { References, World } from "../../contracts/world.ts";
import type { Args, Tool } from "../../core/tool.ts";
import { excerpt } from "../../language/excerpt.ts";
import { phrase } from "../../language/phrases.ts";
import { createJudgements } from "../judgements.ts";
import { answerEach, type Said } from "../replies.ts";
import { createTruth } from "../truth.ts";
import { lessonFor, programIn, promptFor, SAY } from "./prompt.ts";
import { createScenes, type Scene } from "./scene.ts";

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
  /** Whether the model is this machine's own, for which every token counts. */
  isEmbedded?: boolean;
  embedder?: Embedder;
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
const LONGEST_RECALLED = 120;
/** The embedded model thinks in a comment, since a line of prose would cost it seconds. */
const BEGUN = "```js\n//";

const speech = (text: string): Said => ({
  type: "speech",
  text: `${text.charAt(0).toUpperCase()}${text.slice(1)} `,
});

/** A brain that thinks step by step and then writes a short program. It runs the program, and asks for its calls. */
export function createCodeBrain({
  model,
  sandbox,
  references,
  language,
  world,
  prompt,
  retries,
  isEmbedded,
  embedder,
}: CodeBrainOptions): Brain {
  const { phrases } = language.conversation;
  const truth = createTruth(world, references, language.conversation);
  const scenes = createScenes(
    world,
    references,
    language.conversation,
    createJudgements(model, language, embedder).ofKind,
  );

  function briefingFor(tools: readonly Tool[]): Briefing {
    const parts = { ...language.code, ...prompt };
    const told = isEmbedded ? lessonFor(parts, tools) : { persona: promptFor(parts, tools) };
    return { ...told, toolRules: "", tools: [], isMain: true };
  }

  const outline = (): Message => ({
    role: "note",
    text: phrase(phrases, "code.scene", { scene: scenes.outline() }),
  });

  /** The embedded model gets an outline first, where it stays in the cache, and of the talk only the last exchange. */
  function toldOf(
    { history, context, turn }: Prompt,
    scene: Scene,
  ): Pick<ModelRequest, "history" | "context" | "text"> {
    const talk = history.filter(({ role }) => role !== "calls");
    const isEvent = turn.mode === "event";
    const text = isEvent ? `<event>${turn.text}</event>` : turn.text;
    if (!isEmbedded)
      return { history: talk, context: [`const scene = ${JSON.stringify(scene)};`, ...context], text };
    const from = Math.max(
      0,
      talk.findLastIndex(({ role }) => role === "person"),
    );
    const before = talk
      .slice(from)
      .flatMap((one) => ("text" in one ? excerpt(one.text, LONGEST_RECALLED) : []));
    const notes = [
      ...(before.length > 0 ? [phrase(phrases, "code.before", { talk: before.join(" / ") })] : []),
      ...(scene.attended.length > 0
        ? [phrase(phrases, "code.attended", { ids: scene.attended.join(", ") })]
        : []),
      ...context,
    ];
    return { history: [outline()], context: notes, text: isEvent ? text : `"${text}"` };
  }

  async function replyTo(request: ModelRequest, signal: AbortSignal): Promise<string> {
    const begun = isEmbedded ? BEGUN : undefined;
    let reply = begun ?? "";
    for await (const output of model.reply({ ...request, begun }, signal)) {
      reply += "text" in output ? output.text : "";
      const end = begun ? reply.indexOf("```", begun.length) : -1;
      if (end >= 0) return reply.slice(0, end + 3);
    }
    return reply;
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
          const text =
            typeof argument === "number"
              ? phrase(phrases, "code.number", { count: argument })
              : scenes.spoken(String(argument));
          if (/\b(?:undefined|NaN)\b|\[object /.test(text)) return phrase(phrases, "code.garbled", { text });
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
    const briefing = briefingFor(tools);
    const ledger: Ledger = { requests: 0, done: [] };
    const tries: Message[] = [];
    let retry: string | undefined;
    for (let attempt = 0; attempt <= retries && ledger.requests <= MOST_REQUESTS; attempt++) {
      const scene = scenes.dataFor(asked.turn);
      const { history, context, text: said = "" } = toldOf(asked, scene);
      const text = retry ?? said;
      const read = isEmbedded ? scenes.outline() : context[0];
      yield { type: "read", text: [read, retry].filter(Boolean).join("\n") };
      const reply = await replyTo({ briefing, history: [...history, ...tries], context, text }, signal);
      const code = programIn(isEmbedded ? scenes.heldTo([...context, said].join(" "), reply) : reply);
      const isTask = tools.some(({ name }) => code?.includes(`robot.${name}(`));
      if (attempt === 0) yield { type: "decided", kind: isTask ? "task" : "chat", via: "model" };
      const error =
        code === undefined
          ? phrase(phrases, "code.missing")
          : yield* run(await scenes.equipped(code, signal), scene, tools, ledger);
      if (error === undefined) return;

      yield { type: "warning", message: error };
      tries.push({ role: "person", text, turnId: asked.turn.id }, { role: "robot", text: reply });
      retry = phrase(phrases, "code.retry", { error, done: ledger.done.join(", ") || "-" });
    }
    yield speech(ledger.setback ?? phrase(phrases, "brainFailed"));
  }

  return {
    async warm({ tools, clock }, signal) {
      if (!clock.isReal || !isEmbedded) return;
      await model.prepare?.({ briefing: briefingFor(tools), history: [outline()], context: [] }, signal);
    },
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
