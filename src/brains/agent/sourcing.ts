import type { CallRecord } from "../../contracts/brain.ts";
import type { Language } from "../../contracts/language.ts";
import type { ModelRequest } from "../../contracts/language-model.ts";
import type { References, World } from "../../contracts/world.ts";
import { type Call, isMotion, type Tool } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { createClauseSplitter, isStatement, wordList, wordsOf, writtenWords } from "../../language/text.ts";
import { denialsIn, denies } from "../truth.ts";
import type { Evaluated } from "./qualifiers.ts";

export const LOOK_UP = { type: "call", tool: "look_up", args: {} } as const;
const FEWEST_LETTERS = 4;

export const foundNothing = ({ tool, outcome }: CallRecord): boolean =>
  tool === LOOK_UP.tool && outcome?.status === "succeeded" && Object(outcome.value).sources?.length === 0;

/** Whether the robot has documents, and these calls neither came from them nor were to change anything. */
export const mayLookUp = (calls: readonly Call[], tools: readonly Tool[]): boolean =>
  tools.some(({ name }) => name === LOOK_UP.tool) &&
  !tools.some(
    ({ name, sealed, sensitive, claims }) =>
      (sealed || sensitive || isMotion(claims)) && calls.some(({ tool }) => tool === name),
  );

/**
 * Where the robot has documents, it looks up what the world cannot answer, and what a small model would answer out of
 * its own head.
 */
export function createSourcing(
  world: World,
  references: References,
  { words, phrases }: Language["conversation"],
) {
  const acknowledgement = phrase(phrases, "noted");
  const self = wordList(words.self);
  const denial = denialsIn(words);
  const asking = wordList(words.leadIn.filter((lead) => lead.includes(" ")));

  function isInvented(
    clause: string,
    isAnswer: boolean,
    { briefing, context, history, text = "" }: ModelRequest,
  ) {
    const earlier = history.map((one) => (one.role === "calls" ? JSON.stringify(one.calls) : one.text));
    const known = new Set(wordsOf([briefing.persona, ...context, ...earlier].join(" ")));
    const said = wordsOf(clause);
    const specifics = writtenWords(clause).filter(
      (word, index) => /\d/.test(word) || (index > 0 && /^\p{Lu}\p{Ll}/u.test(word)),
    );
    const isNew = (word: string): boolean => !known.has(word) && !wordsOf(text).includes(word);
    if (wordsOf(specifics.join(" ")).some(isNew)) return true;
    if (!isAnswer) return false;
    if (self.within(said)) return denies(said, denial);
    const telling = said.filter((word) => word.length >= FEWEST_LETTERS);
    const unknown = telling.filter((word) => !known.has(word));
    return unknown.length > 1 || unknown.length === telling.length;
  }

  /** Nothing by that name, or a room of which only the name is known. */
  function isBlank(object: unknown): boolean {
    const found = references.resolve(String(object), { refers: "anything" });
    if (found.status !== "found") return found.status === "unknown" || found.status === "similar";
    const [id = ""] = found.ids;
    return (
      world.get(id)?.form === "room" && !world.all().some(({ at, kind }) => at === id && kind !== "person")
    );
  }

  async function* sourced(
    outputs: AsyncIterable<Evaluated>,
    request: ModelRequest,
    isTool: (name: string) => boolean,
  ): AsyncGenerator<Evaluated> {
    const { text } = request;
    if (text === undefined || !isTool(LOOK_UP.tool)) return yield* outputs;
    const splitter = createClauseSplitter();
    let talk: { isQuestion?: boolean } | undefined;
    let hasAnswered = false;
    /** A question, and no polite request, whatever the model took it for. */
    const isAsked = text.includes("?") && !asking.within(wordsOf(text));

    /** Gives whether the reply may go on. */
    function* vetted(clauses: readonly string[]): Generator<Evaluated, boolean> {
      for (const clause of clauses) {
        if (isInvented(clause, (isAsked || talk?.isQuestion === true) && !hasAnswered, request)) {
          if (!hasAnswered)
            yield request.isRemark && isStatement(text ?? "")
              ? { type: "text", text: acknowledgement }
              : LOOK_UP;
          return false;
        }
        hasAnswered = true;
        yield { type: "text", text: `${clause} ` };
      }
      return true;
    }

    for await (const output of outputs) {
      if (output.type === "talk") talk = output;
      if (output.type === "text" && talk) {
        if (yield* vetted(splitter.add(output.text))) continue;
        return;
      }
      const { tool, args = {} } = output.type === "call" ? output : {};
      const isStumped =
        (output.type === "fact" && output.isEmpty) ||
        (tool === "describe" && isBlank(args.object)) ||
        ((tool === "unable" || tool === "refuse") && isAsked);
      if (isStumped && !hasAnswered) return yield LOOK_UP;
      hasAnswered ||= output.type === "call";
      yield output;
      // Whoever asks where help is to be had needs that answered too.
      if (tool === "call_for_help" && text.includes("?")) return yield LOOK_UP;
    }
    yield* vetted(splitter.flush());
  }

  return { sourced, isInvented };
}
