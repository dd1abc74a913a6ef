import type { Brain, BrainInput, BrainSetup, Message, Prompt } from "../../contracts/brain.ts";
import type { Briefing, ModelRequest } from "../../contracts/language-model.ts";
import { ModelLoading } from "../../contracts/models.ts";
import { isErrand, isTalk, type Tool } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { reportOf } from "../../language/report.ts";
import { isStatement, wordsOf } from "../../language/text.ts";
import type { Judgements } from "../judgements.ts";
import { answerEach, type Said } from "../replies.ts";
import { revisionsIn } from "../truth.ts";
import { briefingFor } from "./briefing.ts";
import { type ConsultingOptions, createConsulting, speech } from "./consulting.ts";
import { createTelling, isRepeating } from "./history.ts";
import { setbackIn } from "./reflection.ts";
import { createRelevance, type Relevance } from "./relevance.ts";
import { foundNothing, LOOK_UP, mayLookUp } from "./sourcing.ts";

export interface AgentOptions extends ConsultingOptions {
  persona?: string;
  /** How many more tries one request gets after a failure. */
  retries: number;
  /** For the embedded model, which reads a part's menu before it is asked for calls. */
  pick?: Judgements["pick"];
}

/** What the agent works out once for a session's tools. */
interface Kit {
  tools: readonly Tool[];
  briefing: Briefing;
  likelyFor: Relevance;
  menu: BrainSetup["menu"];
  told(history: readonly Message[]): Message[];
}

type Results = Extract<BrainInput, { type: "results" }>;

/** A model that is still calling after this many replies to one turn is going in circles. */
const MOST_ROUNDS = 8;

async function* callsOf(reply: AsyncIterable<Said>): AsyncGenerator<Said> {
  for await (const output of reply) if (output.type === "call") yield output;
}

/** What a model may add to results that have been told: more calls, or else a question, which claims nothing. */
async function* sequelOf(reply: AsyncIterable<Said>): AsyncGenerator<Said> {
  let words = "";
  let hasCalled = false;
  for await (const output of reply) {
    if (output.type === "speech") words += output.text;
    hasCalled ||= output.type === "call";
    if (output.type === "call") yield output;
  }
  const last = words
    .trim()
    .split(/(?<=[.!?])\s+/)
    .at(-1);
  if (!hasCalled && last?.endsWith("?")) yield speech(last);
}

/** The model understands, and code knows: what is so and what was done are said from the world and the results. */
export function createAgent(options: AgentOptions): Brain {
  const { model, language, references, persona, retries, embedder } = options;
  const { phrases, words } = language.conversation;
  const revision = revisionsIn(words);
  const { consult, decided } = createConsulting(options);

  async function* answerTurn(
    { turn, history, context, images, isAlarm }: Prompt,
    kit: Kit,
    signal: AbortSignal,
  ): AsyncGenerator<Said> {
    const { event, text } = turn;
    const asked = { briefing: kit.briefing, context, images };
    const request: ModelRequest =
      turn.mode === "event"
        ? { ...asked, history: [...kit.told(history), { role: "note", text }] }
        : {
            ...asked,
            history: kit.told(history),
            text,
            likely: await kit.likelyFor({ text, context, history }, signal),
          };
    let isAnswered = false;
    try {
      const menu = turn.mode === "event" ? undefined : kit.menu?.(text);
      const picked = menu && (await options.pick?.(menu, text, signal));
      if (picked?.every(({ tool }) => kit.tools.some(({ name }) => name === tool))) {
        yield decided(isTalk(picked, kit.tools) ? "chat" : "task", isAlarm);
        return yield* picked.map((call): Said => ({ type: "call", ...call }));
      }
      const mayBeWish = references.mentioned(text).length > 0 || revision.within(wordsOf(text));
      if (isAlarm && !mayBeWish) return yield decided("clarify");
      // A cry that corrects, or names a thing or a place, may be a change of mind. It moves nothing without a yes.
      if (isAlarm) {
        const reply = await Array.fromAsync(consult(request, kit.tools, false, signal));
        const [verdict, ...rest] = reply.filter(({ type }) => type !== "cancel");
        const isRequest = verdict?.type === "decided" && !verdict.doubtful && rest.length > 0;
        const moves = (one: Said): boolean => one.type === "call" && isErrand(one.tool, kit.tools);
        return yield* isRequest && rest.every(moves)
          ? [decided("task", true), ...rest]
          : [decided("clarify")];
      }
      for await (const output of consult(
        { ...request, line: event?.line },
        kit.tools,
        turn.mode === "event",
        signal,
      )) {
        isAnswered = true;
        yield output;
      }
    } catch (error) {
      if (isAnswered || !(error instanceof ModelLoading)) throw error;
      yield* [decided("unable"), speech(phrase(phrases, "loading"))];
    }
  }

  /** A reply without its calls. If it is nothing else, the robot says that it gives up. */
  async function* lastWords(reply: AsyncIterable<Said>): AsyncGenerator<Said> {
    let hasSpoken = false;
    for await (const output of reply) {
      hasSpoken ||= output.type === "speech";
      if (output.type !== "call") yield output;
    }
    if (!hasSpoken) yield speech(phrase(phrases, "gaveUp"));
  }

  async function* answerResults(results: Results, kit: Kit, signal: AbortSignal): AsyncGenerator<Said> {
    const { calls, round, history, context, images } = results;
    const request = { briefing: kit.briefing, history: kit.told(history), context, images };
    const further = (kept = callsOf): AsyncGenerator<Said> =>
      kept(consult({ ...request, onlyCalls: true }, kit.tools, false, signal));
    const { text } = results.turn;
    if (round === 1 && isStatement(text) && calls.every(foundNothing)) {
      const before = request.history.slice(
        0,
        request.history.findLastIndex(({ role }) => role === "person"),
      );
      return yield* consult({ ...request, history: before, text, isRemark: true }, kit.tools, false, signal);
    }
    const setback = setbackIn(calls);
    const isCircling = isRepeating(history);
    if (!setback) {
      if (round >= MOST_ROUNDS) return yield speech(phrase(phrases, "gaveUp"));
      const isSeen = images !== undefined && images.length > 0;
      const report = isSeen ? undefined : reportOf(calls, kit.tools, references.name);
      // Any report was made the last time round.
      if (isCircling)
        return yield* report === undefined ? lastWords(consult(request, kit.tools, true, signal)) : [];
      if (report === undefined) return yield* consult(request, kit.tools, true, signal);
      if (report) yield speech(report);
      return yield* further(sequelOf);
    }

    const mayTry = round <= retries;
    // A question that some other tool could not answer may be one for the documents.
    if (text.includes("?") && round === 1 && mayLookUp(calls, kit.tools)) return yield LOOK_UP;
    if (mayTry && setback.mend) {
      if (setback.tried) yield speech(`${setback.reason} ${phrase(phrases, "tryingAgain")}`);
      return yield* setback.mend.map((call): Said => ({ type: "call", ...call }));
    }
    // A call that its schema refused is mended in silence. Any other failure is told in the run's own words.
    const isMendable = mayTry && !isCircling && calls.some(({ outcome }) => outcome?.detail);
    const mended = isMendable ? await Array.fromAsync(further()) : [];
    if (mended.length > 0) return yield* mended;
    yield speech(setback.reason);
    if (mayTry && !isCircling && !isMendable) yield* further();
  }

  return {
    sees: model.sees,
    async warm({ tools, clock }, signal) {
      // On a virtual clock nobody waits, so the model is not even loaded unless a turn needs it.
      if (!clock.isReal) return;
      await model.prepare?.(
        { briefing: briefingFor(tools, language, persona), history: [], context: [] },
        signal,
      );
    },
    think(setup, input, signal) {
      const { tools } = setup;
      const kit: Kit = {
        tools,
        briefing: briefingFor(tools, language, persona),
        menu: setup.menu,
        likelyFor: createRelevance(tools, language, embedder),
        told: createTelling(tools, options),
      };
      let reading = new AbortController();
      return answerEach(setup, input, signal, (message, abort) => {
        if (message.type !== "turn" && message.type !== "results" && message.type !== "listening")
          return undefined;
        reading.abort();
        if (message.type === "turn") return answerTurn(message, kit, abort);
        if (message.type === "results")
          return message.wantsReply ? answerResults(message, kit, abort) : undefined;
        if (!setup.clock.isReal) return undefined;
        reading = new AbortController();
        const { history, context = [], text } = message;
        // Reading ahead only saves time, and the turn that follows reports any failure.
        model
          .prepare?.(
            { briefing: kit.briefing, history: kit.told(history), context, text },
            AbortSignal.any([signal, reading.signal]),
          )
          .catch(() => {});
        return undefined;
      });
    },
  };
}
