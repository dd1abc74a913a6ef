import type { Words } from "../../contracts/language.ts";
import type { Embedder } from "../../contracts/models.ts";
import type { References } from "../../contracts/world.ts";
import type { Call, Tool } from "../../core/tool.ts";
import { trimmed, wordList, wordsOf } from "../../language/text.ts";
import { createMatcher } from "./matcher.ts";

export type ClauseMatcher = (text: string, signal: AbortSignal) => Promise<Call[] | undefined>;

/** The search is quadratic in a turn's length, and a longer one is no plain command. */
const MOST_WORDS = 32;

/** Reads a turn as one or more requests, each of which the matcher is sure of, with only courtesies between them. */
export function createClauseMatcher(
  tools: readonly Tool[],
  words: Words,
  references: References,
  embedder: Embedder,
): ClauseMatcher {
  const match = createMatcher(tools, words, references, embedder);
  const has = (tool: string): boolean => tools.some(({ name }) => name === tool);
  const lead = wordList(words.leadIn, words.correction, words.also, words.stop);
  const tail = wordList(words.tail, words.correction, words.also);
  const filler = wordList(words.fillers);
  const anaphor = wordList(words.anaphor);
  const speaker = wordList(words.speaker);

  /** "Get the cup and put it in the sink" does not go by way of the person; "grab the cup for me" does. */
  function settled({ tool, args }: Call, courtesy: readonly string[], next: Call | undefined): Call {
    const goesOn = anaphor.has(String(next?.args.object));
    if (tool === "fetch" && args.target === undefined && goesOn && has("pick")) return { tool: "pick", args };
    return {
      tool: tool === "pick" && speaker.within(courtesy) && !goesOn && has("fetch") ? "fetch" : tool,
      args,
    };
  }

  return (text, signal) => {
    const said = wordsOf(text).filter((word) => !filler.has(word));
    const known = new Map<number, Promise<Call[] | undefined>>();

    async function read(start: number): Promise<Call[] | undefined> {
      for (let end = said.length; end > start; end--) {
        const clause = said.slice(start, end);
        const [from, to] = trimmed(clause, lead, tail);
        // An example may itself begin with such a word, as "cancel the task" does.
        const call =
          (await match(clause.slice(from, to), signal)) ??
          (from > 0 ? await match(clause.slice(0, to), signal) : undefined);
        if (call && !known.has(end)) known.set(end, end === said.length ? Promise.resolve([]) : read(end));
        const rest = call && (await known.get(end));
        if (call && rest) return [settled(call, clause.slice(to), rest[0]), ...rest];
      }
      return undefined;
    }
    return said.length <= MOST_WORDS ? read(0) : Promise.resolve(undefined);
  };
}
