/** How much likelier, as a log, a known word is taken to be than Whisper thinks: twenty times. */
const WORD_CREDIT = 3;
/** Added for two words in the order that a name has them, which seldom happens by chance. */
const PAIR_CREDIT = 4;
/** Small words fit anywhere, so credit would put them where they were not said. */
const SMALL = /^(.{1,2}|the|and|for)$/;

/** Leans the search towards the names that the robot knows. It is never shown them, so it cannot echo them. */
export interface Favour {
  /** The tokens that spell the names. */
  tokens: readonly number[];
  /** What a text has earned. While it is `open`, its last word earns a share for beginning like a name. */
  credit(text: string, open: boolean): number;
  /** Spells words that sound the same as a name's as the name does. */
  respell(text: string): string;
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

const pairsOf = (words: readonly string[]): string[] =>
  words.slice(1).map((word, i) => `${words[i]} ${word}`);

/** The same for spellings that differ only in letters that sound alike, as Katarina and Catarina do. */
function soundOf(word: string): string {
  return word
    .toLowerCase()
    .replaceAll("ph", "f")
    .replace(/c(?=[eiy])/g, "s")
    .replace(/c(?!h)/g, "k")
    .replace(/(?<=[^aeiou])(y|ie$)/g, "i")
    .replace(/(?<=[aeiou])h(?![aeiou])/g, "")
    .replace(/([^aeiou])\1/g, "$1");
}

export function createFavour(names: readonly string[], encode: (text: string) => number[]): Favour {
  const credits = new Map<string, number>();
  const shares = new Map<string, number>();
  const tokens = new Set<number>();
  for (const words of names.map(wordsOf)) {
    for (const pair of pairsOf(words)) credits.set(pair, PAIR_CREDIT);
    for (const word of words.filter((word) => !SMALL.test(word) && !credits.has(word))) {
      credits.set(word, WORD_CREDIT);
      for (let length = 1; length < word.length; length++) {
        const start = word.slice(0, length);
        shares.set(start, Math.max(shares.get(start) ?? 0, (WORD_CREDIT * length) / word.length));
      }
      const capitalised = word.charAt(0).toUpperCase() + word.slice(1);
      for (const token of [...encode(` ${word}`), ...encode(` ${capitalised}`)]) tokens.add(token);
    }
  }

  // Only proper names, since those are what Whisper has to guess the spelling of.
  const proper = /\p{Lu}\p{Ll}{2,}/gu;
  const spellings = new Map(
    names.flatMap((name) => name.match(proper) ?? []).map((word) => [soundOf(word), word]),
  );

  return {
    tokens: [...tokens],
    respell: (text) =>
      text.replace(proper, (word) =>
        credits.has(word.toLowerCase()) ? word : (spellings.get(soundOf(word)) ?? word),
      ),
    credit(text, open) {
      const words = wordsOf(text);
      // A plural earns what its singular does, or "cups" would be heard as "cup".
      const stems = words.map(
        (word) =>
          [word, word.replace(/s$/, ""), word.replace(/es$/, "")].find((stem) => credits.has(stem)) ?? word,
      );
      // Each earns once, so that repeating a name gains nothing.
      let sum = 0;
      for (const item of new Set([...stems, ...pairsOf(stems)])) sum += credits.get(item) ?? 0;
      const last = words.at(-1) ?? "";
      const growing = open && !credits.has(last) && text.toLowerCase().endsWith(last);
      return sum + (growing ? (shares.get(last) ?? 0) : 0);
    },
  };
}
