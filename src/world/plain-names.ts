import type { Words } from "../contracts/language.ts";
import { wordList } from "../language/text.ts";
import { createDescriber } from "./description.ts";

const MOST_CONTENT_WORDS = 3;

/** Tells whether words are a simple noun phrase, which could name a thing that the robot has never heard of. */
export function createNameCheck(words: Words): (said: readonly string[]) => boolean {
  const describer = createDescriber(words);
  const determiner = wordList(words.definite, words.indefinite, words.every, words.pointing);
  const reserved = wordList(
    ...[words.grammar, words.locative, words.negation, words.correction, words.speaker, words.here],
    ...[words.anaphor, words.tail, words.also],
  );
  return (said) => {
    const nouns = said.slice(determiner.at(said, 0));
    const isPlain = nouns.every((word) => !reserved.has(word) && !determiner.has(word));
    return isPlain && nouns.length <= MOST_CONTENT_WORDS && describer.parse(nouns).content.length > 0;
  };
}
