import type { Spoken } from "../contracts/topics.ts";
import type { Interval } from "../core/part.ts";
import { wordsOf } from "./text.ts";

/** Besides its letters, each word takes about this many letters' time. */
const LETTERS_PER_WORD = 2;

/**
 * When each word was spoken. The words share out the time in which there was sound, by their length,
 * which asks nothing of a recogniser. All the words of a typed turn fall on its one moment.
 */
export function wordTimes({ text, startMs, endMs, stretches }: Spoken): (Interval & { word: string })[] {
  const sound = stretches?.length ? stretches : [{ startMs, endMs }];
  const soundMs = sound.reduce((sum, stretch) => sum + stretch.endMs - stretch.startMs, 0);
  const words = wordsOf(text);
  const letters = words.reduce((sum, word) => sum + word.length + LETTERS_PER_WORD, 0);
  let said = 0;
  return words.map((word) => {
    const ms = (soundMs * (word.length + LETTERS_PER_WORD)) / letters;
    let middle = said + ms / 2;
    said += ms;
    // No word lies across a pause, so each stays in the stretch that holds its middle.
    const own =
      sound.find((stretch) => {
        const length = stretch.endMs - stretch.startMs;
        if (middle > length) middle -= length;
        else return true;
        return false;
      }) ?? (sound.at(-1) as Interval);
    const at = own.startMs + middle;
    return { word, startMs: Math.max(own.startMs, at - ms / 2), endMs: Math.min(own.endMs, at + ms / 2) };
  });
}
