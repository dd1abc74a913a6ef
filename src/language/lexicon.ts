import type { Lexicon } from "../contracts/lexicon-file.ts";

/** Written out, since the console names things too and must not load the schema's library. */
export const NO_LEXICON: Lexicon = {
  nouns: {},
  colours: {},
  forms: {},
  genderByEnding: {},
  agreement: {},
  pronouns: {},
  contractions: {},
  inside: [],
  unchanged: [],
  capitalNouns: false,
};

/** The gender of every plural. */
export const PLURAL = "pl";

export interface Noun {
  word: string;
  gender: string;
  plural?: string;
}

/** Between the world's labels and colours, and a language's words for them. */
export interface Dictionary {
  /** The first is the one that the robot says. */
  nounsFor(label: string): Noun[];
  coloursFor(colour: string): string[];
  /** Every gender that a word can have as a noun; none if it is not listed. */
  gendersOf(word: string): string[];
  /** The likeliest gender, listed or not. */
  genderOf(word: string): string;
  /** The word as it is listed, or else as a noun is written. */
  spelled(word: string): string;
  labelOf(word: string): string | undefined;
}

export const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

export function createDictionary(lexicon: Lexicon): Dictionary {
  const nouns = new Map(
    Object.entries(lexicon.nouns).map(([label, entries]) => [
      label.toLowerCase(),
      entries.map((entry): Noun => {
        const [word = "", gender = "", plural] = entry.split("/");
        return { word, gender, plural };
      }),
    ]),
  );
  const colours = new Map(Object.entries(lexicon.colours));
  const forms = [...nouns].flatMap(([label, own]) => own.map((one) => ({ label, ...one })));
  const plurals = forms.flatMap(({ label, plural }) =>
    plural ? { label, word: plural, gender: PLURAL } : [],
  );
  const listed = Map.groupBy([...forms, ...plurals], ({ word }) => word.toLowerCase());
  const first = (word: string) => listed.get(word.toLowerCase())?.[0];
  // A compound has the gender of its last part.
  const endings = [
    ...[...listed].map(([word, own]) => [word, own[0]?.gender ?? ""] as const),
    ...Object.entries(lexicon.genderByEnding),
  ].sort(([a], [b]) => b.length - a.length);

  return {
    nounsFor: (label) => nouns.get(label.toLowerCase().replace(/[-_]/g, " ")) ?? [],
    coloursFor: (colour) => colours.get(colour.toLowerCase()) ?? [],
    gendersOf: (word) => listed.get(word.toLowerCase())?.map(({ gender }) => gender) ?? [],
    genderOf: (word) => endings.find(([ending]) => word.toLowerCase().endsWith(ending))?.[1] ?? "",
    spelled: (word) => first(word)?.word ?? (lexicon.capitalNouns ? capital(word) : word),
    labelOf: (word) => first(word)?.label,
  };
}
