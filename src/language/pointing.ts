import type { Words } from "../contracts/language.ts";
import type { Spoken } from "../contracts/topics.ts";
import type { World } from "../contracts/world.ts";
import type { Interval } from "../core/part.ts";
import { wordList } from "./text.ts";
import { wordTimes } from "./word-times.ts";

/** Each "this", "that" and "there" of a turn, with its moment. */
export function pointingWords(turn: Spoken, words: Words): (Interval & { word: string })[] {
  const pointing = wordList(words.pointing);
  return wordTimes(turn).filter(({ word }) => pointing.has(word));
}

/** What the person looked at as they said each pointing word. Several ids are a tie. */
export function pointedAt(turn: Spoken, words: Words, world: World): { word: string; ids: string[] }[] {
  let next: string | undefined;
  // From the last word back, since the one before it must mean something else.
  const pointed = pointingWords(turn, words)
    .reverse()
    .map(({ word, startMs, endMs }) => {
      const ids = world.attended(startMs, endMs, next).filter((id) => world.get(id));
      next = ids.length === 1 ? ids[0] : undefined;
      return { word, ids };
    });
  return pointed.reverse();
}
