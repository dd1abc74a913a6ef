import { withoutEmoji, withoutMarkdown } from "./markup.ts";

const WORD = /[\p{L}\p{M}\p{N}]+(?:(?:['_-]|(?<=\d)[.:](?=\d))[\p{L}\p{M}\p{N}]+)*/gu;

/** The words of a text as they were written, without punctuation. */
export function writtenWords(text: string): string[] {
  const plain = text.normalize("NFKC").replace(/[’‘`]/g, "'");
  // Transcripts often set a contraction's tail apart: "it 's".
  return plain.replace(/ '(?=\p{L}{1,2}\b)/gu, "'").match(WORD) ?? [];
}

export function wordsOf(text: string): string[] {
  return writtenWords(text).map((word) => word.toLowerCase());
}

/** Words and short phrases from a language file, for looking up in a sentence's words. */
export interface WordList {
  has(word: string | undefined): boolean;
  /** How many words the longest entry that starts at `index` takes; 0 if none does. */
  at(words: readonly string[], index: number): number;
  within(words: readonly string[]): boolean;
}

export function wordList(...lists: (readonly string[])[]): WordList {
  const entries = new Set(lists.flat().map((entry) => wordsOf(entry).join(" ")));
  const longest = Math.max(0, ...[...entries].map((entry) => entry.split(" ").length));
  const at: WordList["at"] = (words, index) => {
    let length = Math.max(0, Math.min(longest, words.length - index));
    while (length > 0 && !entries.has(words.slice(index, index + length).join(" "))) length--;
    return length;
  };
  return {
    has: (word) => word !== undefined && entries.has(word),
    at,
    within: (words) => words.some((_, index) => at(words, index) > 0),
  };
}

/** The span of `words` that is left once entries of `lead` are cut from the front and of `tail` from the back. */
export function trimmed(
  words: readonly string[],
  lead: WordList,
  tail: WordList,
): [from: number, to: number] {
  let from = 0;
  while (lead.at(words, from) > 0) from += lead.at(words, from);
  const isAllTail = (index: number): boolean =>
    index >= words.length || (tail.at(words, index) > 0 && isAllTail(index + tail.at(words, index)));
  let to = from;
  while (!isAllTail(to)) to++;
  return [from, to];
}

/** The words of a text without the courtesies around them, unless it has no others. */
export function gistOf(text: string, courtesy: WordList): string[] {
  const said = wordsOf(text);
  const gist = said.slice(...trimmed(said, courtesy, courtesy));
  return gist.length > 0 ? gist : said;
}

/**
 * Cuts streamed text into pieces that can each be spoken, the first as early as it sounds natural.
 * Stage directions, Markdown and emoji are left out here, so that no voice of any kind is given them.
 */
export interface ClauseSplitter {
  add(text: string): string[];
  /** What is left at the end. */
  flush(): string[];
  /** The first words of the clause under way, once that many are whole. They are not taken from it. */
  peek(words: number): string | undefined;
}

/** A clause that finds no punctuation is cut at a space, to bound the wait for its sound. */
const LONGEST_CLAUSE = 160;
/** "Well," on its own would be followed by a gap longer than itself. */
const FEWEST_WORDS = 3;
/** A stage direction stands by itself, between sentences. Within one, asterisks only stress a word. */
const DIRECTION =
  /(?<=^\s*|[.!?…]\s+)(?:\*[^*\n]+\*|_[^_\n]+_|\(\p{Ll}[^()\d]*\)|\[\p{Ll}[^[\]\d]*\])[.!]?(?=\s*$|\s+[^\p{Ll}\s])/gu;
/** One that may have begun, and not yet ended. */
const OPEN_DIRECTION = /^\s*(?:\*[^*\s][^*]*|[([]\p{Ll}[^)\]]*)$/u;

export function createClauseSplitter(): ClauseSplitter {
  let rest = "";

  function nextCut(): number {
    // A full stop after a capitalised word of one or two letters is an initial or a title.
    for (const mark of rest.matchAll(/(?<!\b\p{Lu}\p{Ll}?)\.["')]*\s|[!?…]["')]*\s|\n|([,;]\s)/gu)) {
      const end = mark.index + mark[0].length;
      if (end > LONGEST_CLAUSE) break;
      if (OPEN_DIRECTION.test(rest.slice(0, end)) && mark[0] !== "\n") continue;
      if (wordsOf(rest.slice(0, end)).length >= (mark[1] ? FEWEST_WORDS : 1)) return end;
    }
    return rest.length > LONGEST_CLAUSE ? rest.lastIndexOf(" ", LONGEST_CLAUSE) + 1 || LONGEST_CLAUSE : 0;
  }

  function take(length: number): string[] {
    const clause = withoutMarkdown(withoutEmoji(rest.slice(0, length)).replace(DIRECTION, ""));
    rest = rest.slice(length);
    return wordsOf(clause).length > 0 ? [clause] : [];
  }

  return {
    add(text) {
      rest += text;
      const clauses: string[] = [];
      for (let cut = nextCut(); cut > 0; cut = nextCut()) clauses.push(...take(cut));
      return clauses;
    },
    flush: () => take(rest.length),
    peek(words) {
      const start = new RegExp(`^\\s*(?![\\s*_([])((?:\\S+\\s+){${words}})`).exec(rest)?.[1]?.trim();
      // The clause must begin with exactly these, which it may not once its marks are taken out.
      return start && !start.includes("[") && withoutMarkdown(withoutEmoji(start)) === start
        ? start
        : undefined;
    },
  };
}

export function clausesOf(text: string): string[] {
  const splitter = createClauseSplitter();
  return [...splitter.add(text), ...splitter.flush()];
}

/** Typed words may have no marks at all, and could then be a question. */
export const isStatement = (text: string): boolean => /[.!]\s*$/.test(text) && !text.includes("?");
