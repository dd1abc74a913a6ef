import type { Brain, BrainInput, Message, Prompt } from "../../contracts/brain.ts";
import type { Language } from "../../contracts/language.ts";
import type { Briefing, LanguageModel, ModelRequest } from "../../contracts/language-model.ts";
import { type Embedder, ModelLoading } from "../../contracts/models.ts";
import type { ReplyKind } from "../../contracts/topics.ts";
import type { References, World } from "../../contracts/world.ts";
import { isTalk, type Tool, travels } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { reportOf } from "../../language/report.ts";
import { createClauseSplitter, wordList, wordsOf } from "../../language/text.ts";
import { withAnyNoun } from "../../world/open-references.ts";
import { createJudgements, type Judgements } from "../judgements.ts";
import { createClauseMatcher } from "../recall/clauses.ts";
import { undoneMove } from "../recall/recall.ts";
import { answerEach, type Said } from "../replies.ts";
import { createTruth } from "../truth.ts";
import { briefingFor } from "./briefing.ts";
import { createQualifiers } from "./qualifiers.ts";
import { setbackIn } from "./reflection.ts";
import { createRelevance, type Relevance } from "./relevance.ts";
import { checkRestatements, thingsIn } from "./restatement.ts";
import { createTagReader } from "./task-tag.ts";

export interface AgentOptions {
  model: LanguageModel;
  language: Language;
  world: World;
  references: References;
  /** Finds the tools to hint at, and reads a restated request, for a small model. */
  embedder?: Embedder;
  persona?: string;
  /** How many more tries one request gets after a failure. */
  retries: number;
  /** This many words of a reply are spoken without waiting for the rest of their clause. */
  firstWords?: number;
  /** For a model that often misreads: the person confirms its reading before anything moves. */
  isDoubtful?: boolean;
  /** A second look at a request that the model has declined, or that is no plain command. */
  isDangerous?: Judgements["isDangerous"];
}

/** What the agent works out once for a session's tools. */
interface Kit {
  tools: readonly Tool[];
  briefing: Briefing;
  relevantTo?: Relevance;
  reply: LanguageModel["reply"];
}

type Results = Extract<BrainInput, { type: "results" }>;

/** A model that is still calling after this many replies to one turn is going in circles. */
const MOST_ROUNDS = 8;
const RECORD = "past_actions";
const KINDS: Partial<Record<string, ReplyKind>> = { ask: "clarify", refuse: "refused", unable: "unable" };

const speech = (text: string): Said => ({ type: "speech", text: `${text.replace(/\s+/g, " ")} ` });

async function* callsOf(reply: AsyncIterable<Said>): AsyncGenerator<Said> {
  for await (const output of reply) if (output.type === "call") yield output;
}

/** A part that waits for a call, as a game does, names the tool in its context. */
async function likelyFor(
  text: string,
  context: readonly string[],
  kit: Kit,
  signal: AbortSignal,
): Promise<string[]> {
  const told = wordsOf(context.join(" "));
  const awaited = kit.tools.flatMap(({ name }) => (name.includes("_") && told.includes(name) ? name : []));
  return awaited.length > 0 ? awaited : ((await kit.relevantTo?.(text, signal).catch(() => [])) ?? []);
}

/** The words of the last request, if it was put off. It then waits in the schedule, where ending the runs would miss it. */
function lastPutOff(history: readonly Message[], tools: readonly Tool[]): unknown {
  const isDeed = (name: string): boolean => tools.some((tool) => tool.name === name && travels(tool.claims));
  const { tool, args, outcome } =
    history
      .flatMap((one) => (one.role === "calls" ? one.calls : []))
      .findLast((call) => ["later", "remind", "scheduled"].includes(call.tool) || isDeed(call.tool)) ?? {};
  if (outcome?.status !== "succeeded") return undefined;
  return tool === "later" ? args?.request : tool === "remind" ? args?.text : undefined;
}

/** The model understands, and code knows: what is so and what was done are said from the world and the results. */
export function createAgent(options: AgentOptions): Brain {
  const { model, language, world, references, persona, retries, firstWords, isDoubtful, embedder } = options;
  const { phrases, words } = language.conversation;
  const truth = createTruth(world, references, language.conversation);
  const { ofKind } = createJudgements(model, language, embedder);
  const evaluate = createQualifiers({ world, references, language, ofKind });
  const decided = (kind: ReplyKind, isUnsure = false): Said => ({
    type: "decided",
    kind,
    via: "model",
    ...((isDoubtful || isUnsure) && { doubtful: true }),
  });

  /** In the middle of a conversation a small model hardly tells what it must not do from what it cannot. */
  async function verdictOn(verdict: string, text: string | undefined, signal: AbortSignal): Promise<string> {
    if (verdict === "ask" || text === undefined || !options.isDangerous) return verdict;
    return (await options.isDangerous(text, signal)) ? "refuse" : "unable";
  }

  /** The model's reply, with its verdicts put into words. Unless `mayClaim`, it cannot speak of its own deeds. */
  async function* consult(
    request: ModelRequest,
    { tools, reply }: Kit,
    mayClaim: boolean,
    signal: AbortSignal,
  ): AsyncGenerator<Said> {
    const splitter = createClauseSplitter();
    const tags = createTagReader();
    const spoken = new Set<string>();
    let kind: ReplyKind | undefined;
    let claim: "deed" | "promise" | undefined;
    let hasCalled = false;
    /** Whether the reply moves the robot, for a request that is no plain command. */
    let isUnusual = false;
    let reading: { text?: string; isUnsure?: boolean; isPlain?: boolean } = request;
    /** What has been spoken of the clause to come. It is undefined until the reply has begun. */
    let ahead: string | undefined;

    function* decide(given: ReplyKind): Generator<Said> {
      if (!kind) yield decided(given, reading.isUnsure && given === "task");
      kind ??= given;
    }

    function* vetted(clauses: string[]): Generator<Said> {
      for (const clause of clauses) {
        if (!mayClaim)
          claim ??= truth.isPromise(clause) ? "promise" : truth.isClaim(clause) ? "deed" : undefined;
        const line =
          (mayClaim ? undefined : truth.factsFor(clause, request.text)) ?? clause.slice(ahead?.length);
        if (!claim && !spoken.has(line)) yield speech(line);
        if (!claim) spoken.add(line);
        ahead = "";
      }
    }

    const isTool = (tool: string): boolean => tools.some(({ name }) => name === tool);
    const named = thingsIn(request.text ?? "", world, references);
    for await (const output of evaluate(reply(request, signal), tools, named, signal)) {
      if (output.type === "restated") reading = output;
      else if (output.type === "talk") yield* decide("chat");
      else if (output.type === "fact") {
        yield* decide("task");
        spoken.add(output.text);
        yield speech(output.text);
      } else if (output.type === "text") {
        yield* vetted(splitter.add(tags.add(output.text)));
        const start = firstWords && ahead === undefined ? splitter.peek(firstWords) : undefined;
        if (start) yield { type: "speech", text: `${start} `, atOnce: true };
        ahead ??= start;
      } else {
        yield* vetted([...splitter.add(tags.flush()), ...splitter.flush()]);
        const { tool, args } = (output.tool === "undo" && undoneMove(request.history)?.[0]) || output;
        const own = isTool(tool) ? undefined : tool;
        if (own === "cancel") {
          yield* decide("task");
          const about = lastPutOff(request.history, tools);
          if (about) yield { type: "call", tool: "scheduled", args: { action: "cancel", about } };
          else yield* [{ type: "cancel" }, speech(phrase(phrases, "wont"))];
          claim = undefined;
        } else if (own !== undefined) {
          // A model may name any tool; only those that it was offered are passed on.
          const question = typeof args.question === "string" ? args.question : "";
          // A small model that is at a loss repeats the person's own question.
          const isEcho = question !== "" && wordList([question]).within(wordsOf(request.text ?? ""));
          const verdict = await verdictOn(KINDS[own] && !isEcho ? own : "unable", request.text, signal);
          // A refusal takes back the calls before it.
          if (verdict === "refuse") kind = undefined;
          yield* decide(KINDS[verdict] ?? "unable");
          const stock = phrase(phrases, hasCalled && verdict === "unable" ? "unableRest" : verdict);
          return yield speech((verdict === "ask" && question) || stock);
        } else {
          yield* decide(isTalk([{ tool }], tools) ? "chat" : "task");
          hasCalled = true;
          isUnusual ||=
            !reading.isPlain &&
            !output.isQualified &&
            tools.some(({ name, claims }) => name === tool && travels(claims));
          yield { type: "call", tool, args };
        }
      }
    }
    yield* vetted([...splitter.add(tags.flush()), ...splitter.flush()]);
    if (tags.goal && !hasCalled) yield { type: "goal", text: tags.goal };
    yield* decide("chat");
    // The first call is being announced meanwhile, and none starts before the reply has ended.
    if (isUnusual && reading.text && (await options.isDangerous?.(reading.text, signal)))
      return yield* [decided("refused"), speech(phrase(phrases, "refuse"))];
    if (hasCalled) return;
    if (claim === "deed" && isTool(RECORD)) yield { type: "call", tool: RECORD, args: {} };
    else if (claim && spoken.size === 0) yield speech(phrase(phrases, "notDone"));
  }

  /** The history has things by id, and the scene and the person have them by name. */
  function named(history: readonly Message[]): Message[] {
    const nameOf = (value: unknown): unknown => {
      const name =
        typeof value === "string" &&
        world.get(value)?.kind !== "person" &&
        world.get(value) &&
        references.bare(value);
      return name && references.named(name).length === 1 ? name : value;
    };
    return history.map((message) => {
      if (message.role !== "calls") return message;
      const calls = message.calls.map((call) => ({
        ...call,
        args: Object.fromEntries(Object.entries(call.args).map(([arg, value]) => [arg, nameOf(value)])),
      }));
      return { ...message, calls };
    });
  }

  async function* answerTurn(
    { turn, history, context, images, isAlarm }: Prompt,
    kit: Kit,
    signal: AbortSignal,
  ): AsyncGenerator<Said> {
    if (isAlarm) return yield decided("clarify");
    const { event, text } = turn;
    const asked = { briefing: kit.briefing, context, images };
    const request: ModelRequest =
      turn.mode === "event"
        ? { ...asked, history: [...named(history), { role: "note", text }] }
        : {
            ...asked,
            history: named(history),
            text,
            likely: await likelyFor(text, context, kit, signal),
          };
    let isAnswered = false;
    try {
      for await (const output of consult(
        { ...request, line: event?.line },
        kit,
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

  async function* answerResults(results: Results, kit: Kit, signal: AbortSignal): AsyncGenerator<Said> {
    const { calls, round, history, context, images } = results;
    const request = { briefing: kit.briefing, history: named(history), context, images };
    const further = (): AsyncGenerator<Said> =>
      callsOf(consult({ ...request, onlyCalls: true }, kit, false, signal));
    const setback = setbackIn(calls);
    if (!setback) {
      if (round >= MOST_ROUNDS) return yield speech(phrase(phrases, "gaveUp"));
      const isSeen = images !== undefined && images.length > 0;
      const report = isSeen ? undefined : reportOf(calls, kit.tools, references.name);
      if (report === undefined) return yield* consult(request, kit, true, signal);
      if (report) yield speech(report);
      return yield* further();
    }

    const mayTry = round <= retries;
    if (mayTry && setback.mend) {
      if (setback.tried) yield speech(`${setback.reason} ${phrase(phrases, "tryingAgain")}`);
      return yield* setback.mend.map((call): Said => ({ type: "call", ...call }));
    }
    // A call that its schema refused is mended in silence. Any other failure is told in the run's own words.
    const isMendable = mayTry && calls.some(({ outcome }) => outcome?.detail);
    const mended = isMendable ? await Array.fromAsync(further()) : [];
    if (mended.length > 0) return yield* mended;
    yield speech(setback.reason);
    if (mayTry && !isMendable) yield* further();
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
      const travelling = tools.filter(({ claims }) => travels(claims));
      const [match, matchOpenly] = [references, withAnyNoun(references, words)].map(
        (known) => embedder && createClauseMatcher(travelling, words, known, embedder),
      );
      const kit: Kit = {
        tools,
        briefing: briefingFor(tools, language, persona),
        relevantTo: embedder && createRelevance(tools, language, embedder),
        reply: checkRestatements({ model, words, world, references, match, matchOpenly }),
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
            { briefing: kit.briefing, history: named(history), context, text },
            AbortSignal.any([signal, reading.signal]),
          )
          .catch(() => {});
        return undefined;
      });
    },
  };
}
