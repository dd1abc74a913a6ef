import type { Tool } from "../core/tool.ts";
import type { Words } from "../vocabulary/language.ts";
import type { Meaning } from "../vocabulary/language-model.ts";
import { trimmed, wordList, wordsOf } from "../vocabulary/text.ts";
import { patternsOf } from "./examples.ts";

/** How requests begin, as far as the tools' examples show. */
export interface Verbs {
  has(word: string | undefined): boolean;
  /** Whether some example starts with these two words: "go to", "I need". */
  opens(first: string | undefined, second: string | undefined): boolean;
  /** What a request that starts like this can mean. It is undefined if no example starts so. */
  meaningsOf(said: readonly string[]): Meaning[] | undefined;
}

interface Sense extends Meaning {
  /** The example's other telling words, such as the "head" of "turn your head left". */
  cues: string[];
  /** A cue that ends the example. */
  particle?: string;
}

export function learnVerbs(tools: readonly Tool[], words: Words): Verbs {
  const courtesy = wordList(words.leadIn, words.tail);
  const grammar = wordList(words.grammar, words.locative, words.negation, words.leadIn, words.also);
  const common = wordList(
    words.locative,
    words.definite,
    words.indefinite,
    words.leadIn,
    words.tail,
    words.also,
  );
  const startsNoun = wordList(words.definite, words.indefinite, words.every, words.pointing, words.anaphor);
  const senses = new Map<string, Sense[]>();
  const openings = new Set<string>();

  for (const { say, tool, implied, pieces } of patternsOf(tools, words.numbers)) {
    const said = wordsOf(say);
    const [first = "", second] = said.slice(...trimmed(said, courtesy, courtesy));
    const own = pieces.filter((piece) => typeof piece === "string");
    const cues = own.filter(
      (word) => (word !== first && !common.has(word)) || Object.values(implied).includes(word),
    );
    const slots = pieces.flatMap((piece) => (typeof piece === "string" ? [] : piece.arg));
    const particle = cues.find((cue) => cue === pieces.at(-1));
    senses.set(first, [...(senses.get(first) ?? []), { tool, implied, slots, cues, particle }]);
    openings.add(`${first} ${second}`);
  }
  const has: Verbs["has"] = (word) => senses.has(word ?? "") && !grammar.has(word) && !startsNoun.has(word);

  return {
    has,
    opens: (first, second) => openings.has(`${first} ${second}`),
    meaningsOf(said) {
      const all = senses.get(said[0] ?? "") ?? [];
      // The "on" of "put the light on" is not that of "put the pan on the stove".
      const stands = (cue: string, particle: string | undefined): boolean =>
        said.some((word, index) => word === cue && (cue !== particle || !startsNoun.has(said[index + 1])));
      const cued = all.filter(({ cues, particle }) => cues.every((cue) => stands(cue, particle)));
      if (has(said[0])) return cued.length > 0 ? cued : all;
      // "I need" asks for a thing only when a thing follows, and not in "I need to go".
      return cued.length > 0 && startsNoun.has(said[2]) ? cued : undefined;
    },
  };
}
