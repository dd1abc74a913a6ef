import type { Language } from "../../contracts/language.ts";
import { type LanguageModel, type ModelRequest, notesIn } from "../../contracts/language-model.ts";
import type { Embedder } from "../../contracts/models.ts";
import { numberAt } from "../../contracts/schema.ts";
import type { ReplyKind } from "../../contracts/topics.ts";
import type { References, World } from "../../contracts/world.ts";
import { type Args, isErrand, isTalk, type Tool } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { createClauseSplitter, wordList, wordsOf } from "../../language/text.ts";
import { createJudgements } from "../judgements.ts";
import type { Said } from "../replies.ts";
import { createTruth } from "../truth.ts";
import { dropsErrand, undoOf } from "../undo.ts";
import { createQualifiers } from "./qualifiers.ts";
import { createSourcing, LOOK_UP } from "./sourcing.ts";
import { createTagReader } from "./task-tag.ts";
import { ASK_VIEW, createViewing } from "./viewing.ts";

export interface ConsultingOptions {
  model: LanguageModel;
  language: Language;
  world: World;
  references: References;
  /** Finds the tools to hint at, and the things that may be of a kind. */
  embedder?: Embedder;
  /** This many words of a reply are spoken without waiting for the rest of their clause. */
  firstWords?: number;
  /** For a model that often misreads: the person confirms its reading before anything moves. */
  isDoubtful?: boolean;
}

const RECORD = "past_actions";
/** The messages of about two turns. */
const RECENT = 8;
/** What each of the agent's own verdicts comes to. A robot with no documents has nowhere to look anything up. */
const KINDS: Partial<Record<string, ReplyKind>> = {
  ask: "clarify",
  refuse: "refused",
  unable: "unable",
  look_up: "chat",
};

export const speech = (text: string): Said => ({ type: "speech", text: `${text.replace(/\s+/g, " ")} ` });

/** Turns one reply of the model into what the robot says and does. */
export function createConsulting(options: ConsultingOptions) {
  const { model, language, world, references, firstWords, isDoubtful, embedder } = options;
  const { phrases, words } = language.conversation;
  const truth = createTruth(world, references, language.conversation);
  const { ofKind } = createJudgements(model, language, embedder);
  const evaluate = createQualifiers({ world, references, language, ofKind });
  const self = wordList(words.self);
  const { sourced, isInvented } = createSourcing(world, references, language.conversation);
  const viewed = createViewing(world, references);
  const decided = (kind: ReplyKind, isUnsure = false): Said => ({
    type: "decided",
    kind,
    via: "model",
    ...((isDoubtful || isUnsure) && { doubtful: true }),
  });

  /** A small model makes up times of day. "A quarter to five" is an hour off, and noon and midnight need no number. */
  function isTimeMadeUp(args: Args, { history, text = "" }: ModelRequest): boolean {
    const earlier = history.flatMap((one) => ("text" in one ? one.text : [])).slice(-RECENT);
    const hours = wordsOf(
      [...earlier, text].join(" ").replace(/(\d\d?)(?:[:.h]?\d\d)?(?!\d)/g, " $1 "),
    ).flatMap((word) => numberAt([word], 0, words.numbers)?.value ?? []);
    return Object.values(args).some((value) => {
      const [, hour] = /^(?!12:00|00:00)(\d\d?):\d\d$/.exec(String(value)) ?? [];
      return hour && !hours.some((said) => [0, 1, 11].includes((said + 24 - Number(hour)) % 12));
    });
  }

  /** What a persona of the user's own says to a question, if the model keeps to its words. */
  async function briefed(request: ModelRequest, signal: AbortSignal): Promise<string | undefined> {
    const { persona, presets } = language.conversation.instructions;
    if ([persona, ...Object.values(presets)].includes(request.briefing.persona)) return undefined;
    const reply = await Array.fromAsync(model.reply({ ...request, isAnswer: true }, signal));
    const answer = reply.map((output) => (output.type === "text" ? output.text : "")).join("");
    return isInvented(answer, true, request) || truth.isPromise(answer) ? undefined : answer;
  }

  /** The model's reply, with its verdicts put into words. Unless `mayClaim`, it cannot speak of its own deeds. */
  async function* consult(
    request: ModelRequest,
    tools: readonly Tool[],
    mayClaim: boolean,
    signal: AbortSignal,
  ): AsyncGenerator<Said> {
    const splitter = createClauseSplitter();
    const tags = createTagReader();
    const spoken = new Set<string>();
    let kind: ReplyKind | undefined;
    let claim: "deed" | "promise" | undefined;
    let hasCalled = false;
    let hasCancelled = false;
    let isBriefed = false;
    /** Set when the embedded model takes the turn for a request, or the qualifiers doubt a call. */
    let reading: { isUnsure: boolean } | undefined;
    /** What has been spoken of the clause to come. It is undefined until the reply has begun. */
    let ahead: string | undefined;

    function* decide(given: ReplyKind): Generator<Said> {
      if (!kind) yield decided(given, reading?.isUnsure && given === "task");
      kind ??= given;
    }

    function* vetted(clauses: string[]): Generator<Said> {
      for (const clause of clauses) {
        const isOwn = self.has(wordsOf(clause)[0]);
        // Whatever it says of itself in place of a call, it does not do.
        if (isOwn && reading && !isOfPast && !clause.endsWith("?")) claim ??= "promise";
        if (!mayClaim)
          claim ??= truth.isPromise(clause)
            ? "promise"
            : (isOfPast && (isOwn || references.mentioned(clause).length > 0)) || truth.isClaim(clause, asked)
              ? "deed"
              : undefined;
        const line =
          (mayClaim ? undefined : truth.factsFor(clause, asked, given)) ?? clause.slice(ahead?.length);
        if (!claim && !spoken.has(line)) yield speech(line);
        if (!claim) spoken.add(line);
        ahead = "";
      }
    }

    const isTool = (tool: string): boolean => tools.some(({ name }) => name === tool);
    const asked = request.text ?? "";
    const isOfPast = isTool(RECORD) && truth.asksPast(asked);
    const mayLook = isTool(ASK_VIEW) && asked !== "" && !isOfPast && !isTool(LOOK_UP.tool);
    const replied = model.reply(request, signal);
    const talk = [...request.history.slice(-RECENT).flatMap((one) => ("text" in one ? one.text : [])), asked];
    /** For an answer: all that the model may rightly repeat. */
    let given: string | undefined;
    const outputs = evaluate(mayLook ? viewed(replied, asked) : replied, tools, talk.join(". "), signal);
    for await (const output of mayClaim ? outputs : sourced(outputs, request, isTool)) {
      if (output.type === "request") {
        reading = output;
        // Nothing runs before the reply has ended, so doubt of a later call holds back the earlier ones too.
        if (kind === "task") yield decided(kind, output.isUnsure);
      } else if (output.type === "talk") {
        const told = request.history.flatMap((one) => (one.role === "person" ? one.text : []));
        if (output.isQuestion || asked.includes("?"))
          given = [...notesIn(request.context), ...told].join(". ");
        yield* decide("chat");
      } else if (output.type === "fact") {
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
        const { tool, args } = dropsErrand(output, request.history, tools, references)
          ? { tool: "cancel", args: {} as Args }
          : (output.tool === "undo" && undo) || output;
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
          const verdict = KINDS[own] ? own : "unable";
          // What may have been no request, and leads to nothing, was none.
          if (reading?.isUnsure && !kind && verdict === "unable")
            return yield* consult({ ...request, isRemark: true }, tools, mayClaim, signal);
          // A refusal takes back the calls before it.
          if (verdict === "refuse") kind = undefined;
          yield* decide(KINDS[verdict] ?? "unable");
          const stock = phrase(phrases, hasCalled && verdict === "unable" ? "unableRest" : verdict);
          isBriefed = verdict === "look_up" && !hasCalled;
          if (isBriefed) break;
          return yield speech((verdict === "ask" && String(args.question ?? "")) || stock);
        } else if ((reading || "chance" in output) && isTimeMadeUp(args, request)) {
          yield* decide("clarify");
          return yield speech(phrase(phrases, "whatTime"));
        } else {
          yield* decide(isTalk([{ tool }], tools) ? "chat" : "task");
          hasCalled = true;
          yield { type: "call", tool, args };
        }
      }
    }
    // The model is asked again only once its first reply has ended.
    if (isBriefed) return yield speech((await briefed(request, signal)) ?? phrase(phrases, "look_up"));
    yield* vetted([...splitter.add(tags.flush()), ...splitter.flush()]);
    if (tags.goal && !hasCalled) yield { type: "goal", text: tags.goal };
    yield* decide("chat");
    if (hasCalled) return;
    if (hasCancelled) yield speech(phrase(phrases, "wont"));
    else if (claim === "deed" && isTool(RECORD)) yield { type: "call", tool: RECORD, args: {} };
    else if (claim && spoken.size === 0) yield speech(phrase(phrases, reading ? "unable" : "notDone"));
  }

  return { consult, decided };
}
