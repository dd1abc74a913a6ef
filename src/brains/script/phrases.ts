import { wordsOf } from "../../language/text.ts";

export type Captures = Record<string, string>;

/** A word, or a gap: `{name}` takes one word or more, and `*` any number. */
type Piece = string | { name?: string };

export const PLACEHOLDER = /\{(\w+)\}/g;

export function piecesOf(phrase: string): Piece[] {
  return phrase
    .split(/(\{\w+\}|\*)/)
    .flatMap((part, index): Piece[] =>
      index % 2 ? [{ name: part.slice(1, -1) || undefined }] : wordsOf(part),
    );
}

/** What the gaps take, if the phrase accounts for all of the words. */
export function matchPhrase(phrase: string, words: readonly string[]): Captures | undefined {
  const pieces = piecesOf(phrase);
  // Without this, the time would grow as a power of the number of gaps.
  const tried = new Set<number>();

  function from(index: number, at: number): Captures | undefined {
    const piece = pieces[index];
    if (piece === undefined) return at === words.length ? {} : undefined;
    if (typeof piece === "string") return piece === words[at] ? from(index + 1, at + 1) : undefined;
    const place = at * pieces.length + index;
    if (tried.has(place)) return undefined;
    tried.add(place);
    for (let end = piece.name ? at + 1 : at; end <= words.length; end++) {
      const rest = from(index + 1, end);
      if (rest) return piece.name ? { [piece.name]: words.slice(at, end).join(" "), ...rest } : rest;
    }
    return undefined;
  }
  return from(0, 0);
}
