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

/** What a request's words can be used for. Each fills one argument at most. */
export interface RequestWords {
  /** The ways in which a field's value can start. `isSecond` is set for a place that follows a thing. */
  openings(field: Field, isSecond: boolean): Value[];
  /** The value with one more word, if it can go on. */
  longer(value: Value): Value | undefined;
  /** A name does not end in "the" or "on". */
  isUnfinished(value: Value): boolean;
  use(value: Value): void;
  /** The "me" of "bring me the cup". */
  recipient: string | undefined;
  /** Whether a joining word and another thing are left, as in "the cup and the book". */
  hasMore(): boolean;
}

export function readRequest(step: Step, language: Words): RequestWords {
  const written = writtenWords(step.text);
  const words = wordsOf(step.text);
  const article = wordList(language.definite, language.indefinite);
  const joiner = wordList(language.also);
  const loose = wordList(language.definite, language.indefinite, language.locative, language.also);
  const speaker = wordList(language.speaker);
  const adverb = wordList(language.speaker, language.here, language.pointing);
  const leadsPlace = wordList(language.locative, language.grammar);
  const towards = wordList(language.towards);
  const origin = wordList(language.origin);
  const isLoose = (index: number): boolean => index < words.length - 1 && loose.has(words[index]);

  const determiner = wordList(
    language.definite,
    language.indefinite,
    language.pointing,
    language.placeholder,
  );
  const recipient = speaker.has(words[1]) && determiner.has(words[2]) ? words[1] : undefined;
  const used = new Set([...(step.tools ? [0] : []), ...(recipient ? [1] : [])]);

  function span(field: Field, from: number, to: number): Value {
    // The article tells "a cup" from "the cup", but only to what reads a reference.
    const start = field.schema.refers && article.has(words[from - 1]) ? from - 1 : from;
    return { field, value: written.slice(start, to).join(" "), text: words[to - 1] ?? "", from, to };
  }

  /** The small words just before a name: "to the left of the". */
  function leadUpTo(from: number): string[] {
    const start = words.slice(0, from).findLastIndex((word) => !leadsPlace.has(word) && !article.has(word));
    return words.slice(start + 1, from);
  }

  /** A place follows a preposition, which may rule out that it is where from, where to, or the thing itself. */
  function fitsRole({ schema: { refers } }: Field, from: number, isSecond: boolean): boolean {
    const lead = leadUpTo(from);
    if (!isSecond) return refers !== "thing" || !towards.within(lead);
    if (refers === "source")
      return leadsPlace.within(lead) && !towards.within(lead) && !speaker.has(words[from]);
    return adverb.has(words[from]) || (leadsPlace.within(lead) && !origin.has(lead.findLast(leadsPlace.has)));
  }

  function openingAt(field: Field, from: number, isSecond: boolean): Value[] {
    if (!isNumeric(field.schema)) {
      return isLoose(from) || !fitsRole(field, from, isSecond) ? [] : [span(field, from, from + 1)];
    }
    const number = numberAt(words, from, language.numbers);
    const continues = from > 0 && (numberAt(words, from - 1, language.numbers)?.length ?? 0) > 1;
    if (!number || continues) return [];
    return [{ field, value: number.value, text: String(number.value), from, to: from + number.length }];
  }

  return {
    recipient,
    openings(field, isSecond) {
      const { enum: options, const: only, type } = field.schema;
      const fixed = options ?? (only !== undefined ? [only] : type === "boolean" ? [true, false] : undefined);
      if (fixed) return fixed.map((value) => ({ field, value, text: String(value) }));
      return words.flatMap((_, from) => (used.has(from) ? [] : openingAt(field, from, isSecond)));
    },
    longer({ field, from, to }) {
      if (from === undefined || to === undefined || isNumeric(field.schema)) return undefined;
      return to < words.length && !used.has(to) ? span(field, from, to + 1) : undefined;
    },
    isUnfinished: ({ to = 0 }) => isLoose(to - 1),
    use({ from = 0, to = 0 }) {
      for (let index = from; index < to; index++) used.add(index);
    },
    hasMore() {
      const rest = words.slice(Math.max(-1, ...used) + 1);
      return rest.length > 1 && joiner.within(rest);
    },
  };
}
