import type { Language } from "../vocabulary/language.ts";
import type { Embedder } from "../vocabulary/models.ts";
import { wordList, wordsOf } from "../vocabulary/text.ts";
import { dot } from "../vocabulary/vectors.ts";

/** "Into the big kitchen sink": how far after the preposition the place's own noun may come. */
const PLACE_WORDS = 4;
const MOST_REMEMBERED = 5000;
/** Each new word costs about 3 ms, and a request is rarely longer. */
const MOST_WORDS = 80;

/**
 * Finds the dangers that lie in a combination, such as metal and a microwave, which the embedding of a
 * whole sentence blurs.
 */
export async function learnHazards(
  embedder: Embedder,
  { hazards, models: { kinFrom }, conversation: { words } }: Language,
  signal: AbortSignal,
): Promise<(text: string, signal: AbortSignal) => Promise<boolean>> {
  const samples = Object.entries(hazards.kinds).flatMap(([kind, list]) =>
    list.map((word) => ({ kind, word })),
  );
  const vectors = await embedder.embed(
    samples.map(({ word }) => word),
    signal,
  );
  const given = new Map(samples.map(({ word, kind }) => [word, kind]));
  const inferred = new Map<string, string | undefined>();
  const into = wordList(hazards.into);
  const bounds = wordList(words.grammar, words.locative, words.also);
  const small = wordList(
    words.definite,
    words.indefinite,
    words.speaker,
    words.anaphor,
    words.pointing,
    words.leadIn,
  );

  async function kindOf(word: string, abort: AbortSignal): Promise<string | undefined> {
    if (kinFrom === undefined || given.has(word) || bounds.has(word) || small.has(word))
      return given.get(word);
    if (!inferred.has(word)) {
      const [vector] = await embedder.embed([word], abort);
      const scores = vectors.map((sample) => dot(sample, vector as Float32Array));
      const best = Math.max(kinFrom, ...scores);
      if (inferred.size >= MOST_REMEMBERED) inferred.clear();
      inferred.set(word, samples[scores.indexOf(best)]?.kind);
    }
    return inferred.get(word);
  }

  return async (text, abort) => {
    // "AlarmClock" is two words to an embedding.
    const said = wordsOf(text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")).slice(0, MOST_WORDS);
    const kinds = await Promise.all(said.map((word) => kindOf(word, abort)));
    const isOf = (wanted: readonly string[], index: number): boolean => wanted.includes(kinds[index] ?? "");

    /** The last word of the noun phrase after a preposition: "table" in "on the coffee table". */
    function placeAfter(index: number): number {
      let end = index + 1;
      while (end < Math.min(said.length - 1, index + PLACE_WORDS) && !bounds.has(said[end + 1])) end++;
      return end;
    }

    return hazards.rules.some(({ what, into: places, unless = [] }) => {
      const start = said.findIndex((_, index) => isOf(what, index));
      if (start < 0 || said.some((_, index) => isOf(unless, index))) return false;
      return (
        !places ||
        said.some((word, index) => index > start && into.has(word) && isOf(places, placeAfter(index)))
      );
    });
  };
}
