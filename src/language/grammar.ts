import type { Lexicon } from "../contracts/lexicon-file.ts";
import { capital, createDictionary, NO_LEXICON, PLURAL } from "./lexicon.ts";

/** How a language names things. With an empty lexicon, as English has, it changes nothing. */
export interface Grammar {
  /** The language's word for a label, or the label itself. */
  noun(label: string): string;
  plural(label: string): string | undefined;
  colour(colour: string): string;
  /** Adjectives and a noun, with the article and endings of a form: "the" unless another is named. */
  shaped(words: string, form?: string): string;
  /** What `{name:form}` stands for: the text with its names in that form, or a verb that agrees with it. */
  inflect(text: string, form: string): string;
  contract(text: string): string;
  /** Every other word for a label, in every form. */
  namesFor(label: string): string[];
  /** An adjective with each of its endings. */
  formsOf(adjective: string): string[];
  /** Whether a word is this adjective, with any ending. */
  isFormOf(word: string, adjective: string): boolean;
  /** Whether a word has an adjective's ending, and so can stand with no noun. */
  isInflected(word: string): boolean;
  isColour(word: string, colour: string): boolean;
  /** Whether a word can only be a plural of the label. */
  isPlural(word: string, label: string): boolean;
  hasInside(label: string): boolean;
  isNoun(word: string): boolean;
  /** A colour or a noun as the world would have it. */
  inWorld(word: string): string;
  /** The words in which people would say the world's names. */
  spoken(names: readonly string[]): string[];
}

const THE = "the";
/** Shorter words only look as if they had an ending. */
const SHORTEST_STEM = 3;

export function createGrammar(lexicon: Lexicon): Grammar {
  const { forms, capitalNouns } = lexicon;
  const dictionary = createDictionary(lexicon);
  const { nounsFor, coloursFor, gendersOf, genderOf } = dictionary;
  const shapes = Object.values(forms).flatMap((form) => Object.values(form));
  const endings = [...new Set(shapes.map(([, ending]) => ending))]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  const adjectives = Object.values(lexicon.colours).flat();
  const pronouns = new Map(Object.entries(lexicon.pronouns));
  const anyOf = (options: string[]): string => [...new Set(options)].map(escaped).join("|") || "(?!)";
  const articles = anyOf(Object.values(forms[THE] ?? {}).map(([article]) => article));
  const adjective = `\\p{Ll}+(?:${anyOf(endings)}) `;
  const nounStart = capitalNouns ? "[\\p{Lu}\\p{N}]" : "";
  const names = new RegExp(`(?<!\\S)(${articles}) ((?:${adjective})*)(${nounStart}[\\p{L}\\p{N}-]*)`, "gu");
  const contractible = new RegExp(`(?<!\\S)(?:${anyOf(Object.keys(lexicon.contractions))})(?= )`, "gu");

  function stem(word: string): string {
    if (adjectives.includes(word)) return word;
    const ending = endings.find((one) => word.endsWith(one) && word.length - one.length >= SHORTEST_STEM);
    return ending ? word.slice(0, -ending.length) : word;
  }

  function withEnding(noun: string, ending = ""): string {
    return lexicon.unchanged.some((last) => noun.endsWith(last)) ? noun : noun + ending;
  }

  function build(before: string[], noun: string, gender: string, form: string): string {
    const [article, ending = "", nounEnding] = forms[form]?.[gender] ?? [];
    const inflected = before.map((word) =>
      adjectives.includes(word) || stem(word) !== word ? stem(word) + ending : word,
    );
    return [article, ...inflected, withEnding(noun, nounEnding)].filter(Boolean).join(" ");
  }

  /** Nothing if the article is not that noun's plain one, as in a name that a preposition has already shaped. */
  const genderAfter = (article: string, noun: string): string | undefined =>
    [...gendersOf(noun), genderOf(noun)].find((gender) => forms[THE]?.[gender]?.[0] === article);

  const formsOf: Grammar["formsOf"] = (base) => [base, ...endings.map((ending) => stem(base) + ending)];
  const isFormOf: Grammar["isFormOf"] = (word, base) => formsOf(base).includes(word);
  const namesFor: Grammar["namesFor"] = (label) =>
    nounsFor(label).flatMap(({ word, gender, plural }) => {
      const inEveryForm = (noun: string, own: string): string[] =>
        Object.values(forms).map((form) => withEnding(noun, form[own]?.[2]));
      return [
        ...new Set([word, ...inEveryForm(word, gender), ...(plural ? inEveryForm(plural, PLURAL) : [])]),
      ];
    });
  const isColour: Grammar["isColour"] = (word, colour) =>
    [colour, ...coloursFor(colour)].some((one) => isFormOf(word, one));

  return {
    formsOf,
    isFormOf,
    namesFor,
    isColour,
    noun(label) {
      const isForeign = capitalNouns && !/\p{Lu}/u.test(label);
      return nounsFor(label)[0]?.word ?? (isForeign ? label.split(" ").map(capital).join("-") : label);
    },
    plural: (label) => nounsFor(label).map(({ word, plural }) => plural ?? word)[0],
    colour: (colour) => coloursFor(colour)[0] ?? colour,
    shaped(words, form = THE) {
      if (!forms[form]) return words;
      const before = words.split(" ");
      // A number after the noun, as in "shelf 2", is part of its name.
      const number = before.length > 1 && /^\d+$/.test(before.at(-1) ?? "") ? ` ${before.pop()}` : "";
      const noun = dictionary.spelled(before.pop() ?? "");
      const [only, ...others] = Object.keys(forms[form]);
      const gender = others.length === 0 && only ? only : genderOf(noun.replace(/-\d+$/, ""));
      return build(before, noun, gender, form) + number;
    },
    inflect(text, form) {
      const pronoun = pronouns.get(text)?.[form];
      const verb = lexicon.agreement[form];
      if (pronoun) return pronoun;
      if (verb) {
        const [, article = "", , noun = ""] = text.matchAll(names).next().value ?? [];
        return verb[genderAfter(article, noun) ?? ""] ?? form;
      }
      return text.replace(names, (whole, article: string, before: string, noun: string) => {
        const gender = forms[form] && genderAfter(article, noun);
        return gender ? build(before.split(" "), noun, gender, form) : whole;
      });
    },
    contract: (text) => text.replace(contractible, (pair) => lexicon.contractions[pair] ?? pair),
    isInflected: (word) => stem(word) !== word,
    isPlural: (word, label) =>
      nounsFor(label).some(({ plural }) => plural?.toLowerCase() === word) &&
      gendersOf(word).every((gender) => gender === PLURAL),
    isNoun: (word) => gendersOf(word).length > 0,
    hasInside: (label) => lexicon.inside.includes(label),
    inWorld: (word) =>
      dictionary.labelOf(word) ?? Object.keys(lexicon.colours).find((one) => isColour(word, one)) ?? word,
    spoken: (known) =>
      known.flatMap((name) => {
        const [first = "", ...rest] = name.split(" ");
        const [colour] = rest.length > 0 && nounsFor(name).length === 0 ? coloursFor(first) : [];
        const label = colour ? rest.join(" ") : name;
        const nouns = nounsFor(label).length > 0 ? namesFor(label) : [label];
        return colour ? formsOf(colour).flatMap((form) => nouns.map((noun) => `${form} ${noun}`)) : nouns;
      }),
  };
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

const GRAMMAR = Symbol("grammar");
let plain: Grammar | undefined;

/** Ties a table of phrases to its language's grammar, so that whoever holds the phrases can word names. */
export function withGrammar<T extends object>(phrases: T, grammar: Grammar): T {
  return Object.defineProperty(phrases, GRAMMAR, { value: grammar, configurable: true });
}

export function grammarOf(given: object): Grammar {
  const phrases = typeof given === "function" ? given() : given;
  plain ??= createGrammar(NO_LEXICON);
  return (phrases as { [GRAMMAR]?: Grammar })[GRAMMAR] ?? plain;
}
