import type { Language } from "../../contracts/language.ts";
import type { LanguageModel, ModelRequest } from "../../contracts/language-model.ts";
import type { Embedder } from "../../contracts/models.ts";
import type { ReplyKind } from "../../contracts/topics.ts";
import type { References, World } from "../../contracts/world.ts";
import { type Args, isErrand, isTalk, type Tool } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { createClauseSplitter, wordList, wordsOf } from "../../language/text.ts";
import { createJudgements, type Judgements } from "../judgements.ts";
import type { Said } from "../replies.ts";
import { createTruth } from "../truth.ts";
import { dropsErrand, undoOf } from "../undo.ts";
import { heldToWords } from "./arguments.ts";
import { createDestinations } from "./destination.ts";
import { createQualifiers } from "./qualifiers.ts";
import { createSourcing, LOOK_UP } from "./sourcing.ts";
import { createTagReader } from "./task-tag.ts";
import { ASK_VIEW, createViewing } from "./viewing.ts";

export interface ConsultingOptions {
  model: LanguageModel;
  language: Language;
  world: World;
  references: References;
  /** Finds the tools to hint at, and reads a restated request, for a small model. */
  embedder?: Embedder;
  /** This many words of a reply are spoken without waiting for the rest of their clause. */
  firstWords?: number;
  /** For a model that often misreads: the person confirms its reading before anything moves. */
  isDoubtful?: boolean;
  /** A second look at a request that the model has declined, or that is no plain command. */
  isDangerous?: Judgements["isDangerous"];
}

const RECORD = "past_actions";
const KINDS: Partial<Record<string, ReplyKind>> = { ask: "clarify", refuse: "refused", unable: "unable" };

export const speech = (text: string): Said => ({ type: "speech", text: `${text.replace(/\s+/g, " ")} ` });

/** Turns one reply of the model into what the robot says and does. */
export function createConsulting(options: ConsultingOptions) {
  const { model, language, world, references, firstWords, isDoubtful, embedder } = options;
  const { phrases, words } = language.conversation;
  const truth = createTruth(world, references, language.conversation);
  const { ofKind } = createJudgements(model, language, embedder);
  const evaluate = createQualifiers({ world, references, language, ofKind });
  const [self, negation] = [wordList(words.self), wordList(words.negation)];
  const destined = createDestinations(world, references, language);
  const durations = wordList(language.agent.durations);
  const sourced = createSourcing(world, references, language.conversation);
  const viewed = createViewing(world, references);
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
    { tools, reply }: { tools: readonly Tool[]; reply: LanguageModel["reply"] },
    mayClaim: boolean,
    signal: AbortSignal,
  ): AsyncGenerator<Said> {
    const splitter = createClauseSplitter();
    const tags = createTagReader();
    const spoken = new Set<string>();
    let kind: ReplyKind | undefined;
    let claim: "deed" | "promise" | "echo" | undefined;
    let hasCalled = false;
    let hasCancelled = false;
    /** Only a small model restates. */
    let isRestated = false;
    /** Whether the reply moves the robot, for a request that is no plain command. */
    let isUnusual = false;
    let reading: { isUnsure?: boolean; isPlain?: boolean } = {};
    /** What has been spoken of the clause to come. It is undefined until the reply has begun. */
    let ahead: string | undefined;

    function* decide(given: ReplyKind): Generator<Said> {
      if (!kind) yield decided(given, reading.isUnsure && given === "task");
      kind ??= given;
    }

    function* vetted(clauses: string[]): Generator<Said> {
      for (const clause of clauses) {
        const isOwn = self.has(wordsOf(clause)[0]);
        const words = wordsOf(clause);
        const isEcho =
          clause.endsWith("?") && words.filter((word) => !wordsOf(asked).includes(word)).length < 3;
        if (isEcho && words.length > 4 && about && isTool("describe")) claim ??= "echo";
        // Whatever it says of itself in place of a call, it does not do.
        if (isOwn && isRestated && !isOfPast && !clause.endsWith("?")) claim ??= "promise";
        if (!mayClaim)
          claim ??= truth.isPromise(clause)
            ? "promise"
            : (isOfPast && (isOwn || references.mentioned(clause).length > 0)) || truth.isClaim(clause, asked)
              ? "deed"
              : undefined;
        const line =
          (mayClaim ? undefined : truth.factsFor(clause, request.text)) ?? clause.slice(ahead?.length);
        if (!claim && !spoken.has(line)) yield speech(line);
        if (!claim) spoken.add(line);
        ahead = "";
      }
    }

    const isTool = (tool: string): boolean => tools.some(({ name }) => name === tool);
    const asked = request.text ?? "";
    const [about] = references.mentioned(asked);
    const isOfPast = isTool(RECORD) && truth.asksPast(asked);
    const mayLook = isTool(ASK_VIEW) && asked !== "" && !isOfPast && !isTool(LOOK_UP.tool);
    const replied = reply(request, signal);
    const outputs = evaluate(mayLook ? viewed(replied, asked) : replied, tools, asked, signal);
    for await (const output of mayClaim ? outputs : sourced(outputs, request, isTool)) {
      const isMistaken =
        output.type === "restated" ? output.isUnsure : output.type === "call" && output.tool === "describe";
      if (isOfPast && isMistaken && !kind) {
        const object = output.type === "call" ? output.args.object : undefined;
        return yield* [decided("chat"), { type: "call", tool: RECORD, args: object ? { object } : {} }];
      }
      if (output.type === "restated") [reading, isRestated] = [output, true];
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
        const undo = undoOf(request.history, tools);
        const called = tools.find(({ name }) => name === output.tool);
        const held =
          called && isRestated ? destined(heldToWords(output, called, request, language), request) : output;
        const { tool, args } = dropsErrand(held, request.history, tools, references)
          ? { tool: "cancel", args: {} as Args }
          : (output.tool === "undo" && undo) || held;
        const own = isTool(tool) ? undefined : tool;
        if (own === "cancel") {
          yield* decide("task");
          // What was put off waits in a schedule, where ending the runs would miss it.
          const isPutOff = undo !== undefined && !isErrand(undo.tool, tools);
          yield isPutOff ? { type: "call", ...undo } : { type: "cancel" };
          hasCalled ||= isPutOff;
          hasCancelled = true;
        } else if (own !== undefined) {
          // A model may name any tool; only those that it was offered are passed on.
          const question = typeof args.question === "string" ? args.question : "";
          // A small model that is at a loss repeats the person's own question.
          const isEcho = question !== "" && wordList([question]).within(wordsOf(request.text ?? ""));
          const verdict = await verdictOn(KINDS[own] && !isEcho ? own : "unable", request.text, signal);
          // What may have been no request, and leads to nothing, was none.
          const isDenied = isRestated && own === "refuse" && negation.within(wordsOf(request.text ?? ""));
          if ((reading.isUnsure || isDenied) && !kind && verdict !== "refuse")
            return yield* consult({ ...request, kind: "remark" }, { tools, reply }, mayClaim, signal);
          // A refusal takes back the calls before it.
          if (verdict === "refuse") kind = undefined;
          yield* decide(KINDS[verdict] ?? "unable");
          const stock = phrase(phrases, hasCalled && verdict === "unable" ? "unableRest" : verdict);
          return yield speech((verdict === "ask" && question) || stock);
        } else {
          // A small model may drop the "in five minutes" of a request.
          if (isRestated && isErrand(tool, tools) && durations.within(wordsOf(asked)))
            reading = { ...reading, isUnsure: true };
          yield* decide(isTalk([{ tool }], tools) ? "chat" : "task");
          // One known switch is judged as a grounded call, whatever the words for it.
          const isSwitch =
            tool === "operate" && references.named(String(args.object)).some((id) => world.get(id)?.state);
          isUnusual ||=
            !reading.isPlain && !output.isQualified && isErrand(tool, tools) && (hasCalled || !isSwitch);
          hasCalled = true;
          yield { type: "call", tool, args };
        }
      }
    }
    yield* vetted([...splitter.add(tags.flush()), ...splitter.flush()]);
    if (tags.goal && !hasCalled) yield { type: "goal", text: tags.goal };
    yield* decide("chat");
    // The first call is being announced meanwhile, and none starts before the reply has ended.
    // A restatement drops the very details that make a job harmful.
    if (isUnusual && asked && (await options.isDangerous?.(asked, signal)))
      return yield* [decided("refused"), speech(phrase(phrases, "refuse"))];
    if (hasCalled) return;
    if (hasCancelled) yield speech(phrase(phrases, "wont"));
    else if (claim === "echo") yield { type: "call", tool: "describe", args: { object: about } };
    else if (claim === "deed" && isTool(RECORD)) yield { type: "call", tool: RECORD, args: {} };
    else if (claim && spoken.size === 0) yield speech(phrase(phrases, isRestated ? "unable" : "notDone"));
  }

  return { consult, decided };
}
