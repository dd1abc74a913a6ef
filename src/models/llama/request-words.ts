import type { Words } from "../../vocabulary/language.ts";
import type { Step } from "../../vocabulary/language-model.ts";
import { isNumeric, numberAt } from "../../vocabulary/schema.ts";
import { wordList, wordsOf, writtenWords } from "../../vocabulary/text.ts";
import type { Field } from "./notation.ts";

/** A value that is being written. `from` and `to` are set for one taken from the request's words. */
export interface Value {
  field: Field;
  value: unknown;
  /** As the model writes it. */
  text: string;
  from?: number;
  to?: number;
}

/**
 * What the grammar of a request allows its words to be used for. A small model is right far more often
 * when it chooses only among readings that make sense. Each word fills one argument at most.
 */
export interface RequestWords {
  /** The "me" of "bring me the cup". */
  recipient: string | undefined;
  /** Whether a call with these fields has room for the request's thing and for its place or recipient. */
  isCoveredBy(fields: readonly Field[]): boolean;
  /** The ways in which a field's value can start. `isSecond` is set for a place that follows a thing. */
  openings(field: Field, isSecond: boolean): Value[];
  /** The value with one more word, if it can go on. */
  longer(value: Value): Value | undefined;
  /** A name does not end in "the" or "on", nor just before a word that can only belong to it. */
  isUnfinished(value: Value): boolean;
  use(value: Value): void;
  /** How many places follow the thing: two in "from the shelf to the desk". */
  places: number;
  /** Whether a place follows the last words that were used. */
  hasPlaceLeft(): boolean;
  /** Whether a "to the shelf" has not been used yet. */
  hasDestination(): boolean;
  /** Whether another call is to follow: surely for "the cup and the book", maybe for "salt and pepper". */
  more(): "surely" | "maybe" | "no";
}

function listsOf(words: Words) {
  const articles = [words.definite, words.indefinite];
  const nounStarts = [...articles, words.every, words.pointing, words.anaphor];
  return {
    article: wordList(...articles),
    startsNoun: wordList(...nounStarts),
    pronoun: wordList(words.anaphor, words.speaker),
    speaker: wordList(words.speaker),
    placeAdverb: wordList(words.speaker, words.here, words.pointing),
    joiner: wordList(words.also),
    boundary: wordList(words.negation, words.also),
    loose: wordList(...articles, words.every, words.locative, words.also),
    locative: wordList(words.locative),
    leadsPlace: wordList(words.locative, words.grammar),
    towards: wordList(words.towards),
    origin: wordList(words.origin),
    small: wordList(
      ...nounStarts,
      words.grammar,
      words.locative,
      words.speaker,
      words.here,
      words.tail,
      words.negation,
      words.also,
    ),
    placeholder: wordList(words.placeholder),
  };
}

export function readRequest(step: Step, language: Words): RequestWords {
  const written = writtenWords(step.text);
  const words = wordsOf(step.text);
  const is = listsOf(language);
  const isLoose = (index: number): boolean => index < words.length - 1 && is.loose.has(words[index]);
  const isContent = (word = ""): boolean => !is.small.has(word) && !word.includes("'");
  const isNextThing = (index: number): boolean =>
    is.boundary.has(words[index]) && is.startsNoun.has(words[index + 1]);

  const isGiven = is.speaker.has(words[1]) && (is.startsNoun.has(words[2]) || is.placeholder.has(words[2]));
  const recipient = isGiven ? words[1] : undefined;
  const used = new Set([
    ...(step.meanings ? [0] : []),
    ...(recipient || (step.meanings && !isContent(words[0])) ? [1] : []),
  ]);
  /** Where the verb's own object starts, if it stands straight after the verb. */
  const objectAt =
    isContent(words[0]) && !recipient && (is.startsNoun.has(words[1]) || is.pronoun.has(words[1]))
      ? words.findIndex((_, index) => index > 0 && !isLoose(index))
      : -1;

  function span(field: Field, from: number, to: number): Value {
    // "A cup", "the cup" and "all the cups" differ, but only to what reads a reference.
    let start = from;
    while (field.schema.refers && isLoose(start - 1) && is.startsNoun.has(words[start - 1])) start--;
    return { field, value: written.slice(start, to).join(" "), text: words[to - 1] ?? "", from, to };
  }

  /** The small words just before a name: "to the left of the". */
  function leadUpTo(from: number): string[] {
    const start = words
      .slice(0, from)
      .findLastIndex((word) => !is.leadsPlace.has(word) && !is.article.has(word));
    return words.slice(start + 1, from);
  }

  const startsPlace = (from: number): boolean =>
    isContent(words[from]) && is.leadsPlace.within(leadUpTo(from));
  const hasDestination = (): boolean =>
    words.some(
      (_, from) => from > 2 && !used.has(from) && startsPlace(from) && is.towards.within(leadUpTo(from)),
    );

  /** A place follows a preposition, which may rule out that it is where from, where to, or the thing itself. */
  function fitsRole({ schema: { refers } }: Field, from: number, isSecond: boolean): boolean {
    const lead = leadUpTo(from);
    // With no verb to go by, only what is marked as a noun can be one: not the "cold" of "I'm cold".
    const isMarked = lead.length > 0 || is.startsNoun.has(words[from]) || is.placeAdverb.has(words[from]);
    const followsVerb = from === 1 && isContent(words[0]);
    // "Left" is a place only in "left of the door".
    if (refers && is.leadsPlace.has(words[from]) && !is.leadsPlace.has(words[from + 1])) return false;
    if (refers && !step.meanings && !isMarked && !followsVerb) return false;
    if (!isSecond && refers === "thing" && objectAt > 0 && !used.has(objectAt)) return from === objectAt;
    if (!isSecond) return refers !== "thing" || !is.towards.within(lead);
    if (refers === "source") return startsPlace(from) && !is.towards.within(lead);
    const preposition = lead.findLast(is.leadsPlace.has);
    return is.placeAdverb.has(words[from]) || (preposition !== undefined && !is.origin.has(preposition));
  }

  function openingAt(field: Field, from: number, isSecond: boolean): Value[] {
    if (!isNumeric(field.schema))
      return isLoose(from) || !fitsRole(field, from, isSecond) ? [] : [span(field, from, from + 1)];
    const number = numberAt(words, from, language.numbers);
    const continues = from > 0 && (numberAt(words, from - 1, language.numbers)?.length ?? 0) > 1;
    if (!number || continues) return [];
    return [{ field, value: number.value, text: String(number.value), from, to: from + number.length }];
  }

  /** A known verb takes only an option that was said or that it implies ("shut" is "close"). What was said comes first. */
  function likely({ path }: Field, options: readonly unknown[]): readonly unknown[] {
    const implied = step.meanings?.map((meaning) => meaning.implied[path[0] ?? ""]);
    const isSaid = (option: unknown): boolean =>
      wordList([String(option).replaceAll("_", " ")]).within(words);
    const allowed = options.filter(
      (option) => !implied || implied.includes(option) || (isSaid(option) && implied.includes(undefined)),
    );
    return allowed.some(isSaid) ? allowed.filter(isSaid) : allowed;
  }

  const places = words.filter((_, from) => from > Math.max(1, objectAt) && startsPlace(from)).length;

  return {
    recipient,
    places,
    hasDestination,
    hasPlaceLeft: () =>
      words.some(
        (_, from) => from > Math.max(...used) && startsPlace(from) && is.locative.within(leadUpTo(from)),
      ),
    isCoveredBy(fields) {
      const roles = fields.flatMap(({ schema }) => schema.refers ?? []);
      const hasObject = objectAt > 0 || (step.meanings !== undefined && isContent(words[1]));
      if (recipient || (hasObject && hasDestination()))
        return roles.includes("thing") && roles.includes("anything");
      if (objectAt > 0 && !fields.some(({ schema }) => schema.type === "string" && !schema.enum))
        return false;
      return places === 0 || roles.join() !== "thing";
    },
    openings(field, isSecond) {
      const { enum: options, const: only, type } = field.schema;
      const fixed = options ?? (only !== undefined ? [only] : type === "boolean" ? [true, false] : undefined);
      if (fixed)
        return (type === "boolean" ? fixed : likely(field, fixed)).map((value) => ({
          field,
          value,
          text: String(value),
        }));
      return words.flatMap((_, from) => (used.has(from) ? [] : openingAt(field, from, isSecond)));
    },
    longer({ field, from, to }) {
      if (from === undefined || to === undefined || to >= words.length || used.has(to)) return undefined;
      const isWhole =
        isNumeric(field.schema) || (field.schema.refers && (is.pronoun.has(words[from]) || isNextThing(to)));
      return isWhole ? undefined : span(field, from, to + 1);
    },
    isUnfinished: ({ field, to = 0 }) =>
      isLoose(to - 1) ||
      (field.schema.refers !== undefined && isContent(words[to - 1]) && isContent(words[to])),
    use({ from = 0, to = 0 }) {
      for (let index = from; index < to; index++) used.add(index);
    },
    more() {
      const next = Math.max(-1, ...used) + 1;
      if (is.joiner.has(words[next]) && isNextThing(next) && next < words.length - 2) return "surely";
      return is.joiner.within(words.slice(next, -1)) ? "maybe" : "no";
    },
  };
}
