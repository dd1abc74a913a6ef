import type { Words } from "../contracts/language.ts";
import type { References } from "../contracts/world.ts";
import { wordList, wordsOf } from "../language/text.ts";

/** References for when there is no scene: any simple noun phrase counts as a known thing or place. */
export function withAnyNoun(references: References, words: Words): References {
  const definite = wordList(words.definite, words.pointing);
  return {
    ...references,
    mentioned(text) {
      const said = wordsOf(text);
      return said
        .flatMap((word, index) => (definite.has(word) ? said.slice(index + 1, index + 2) : []))
        .reverse();
    },
    isMention: (said, refers) => references.isMention(said, refers) || references.isMention(said, "name"),
  };
}
