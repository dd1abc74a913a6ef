import type { Words } from "../vocabulary/language.ts";
import type { References } from "../vocabulary/references.ts";
import { wordList, wordsOf } from "../vocabulary/text.ts";
import { createDescriber } from "./description.ts";

const MOST_CONTENT_WORDS = 3;

/** References for when there is no scene: any simple noun phrase counts as a known thing or place. */
export function withAnyNoun(references: References, words: Words): References {
  const describer = createDescriber(words);
  const determiner = wordList(words.definite, words.indefinite, words.every, words.pointing);
  const definite = wordList(words.definite, words.pointing);
  const reserved = wordList(
    ...[words.grammar, words.locative, words.negation, words.correction, words.speaker, words.here],
    ...[words.anaphor, words.tail, words.also],
  );
  return {
    ...references,
    mentioned(text) {
      const said = wordsOf(text);
      return said
        .flatMap((word, index) => (definite.has(word) ? said.slice(index + 1, index + 2) : []))
        .reverse();
    },
    isMention(said, refers) {
      if (references.isMention(said, refers)) return true;
      const nouns = said.slice(determiner.at(said, 0));
      const isPlain = nouns.every((word) => !reserved.has(word) && !determiner.has(word));
      return isPlain && nouns.length <= MOST_CONTENT_WORDS && describer.parse(nouns).content.length > 0;
    },
  };
}
