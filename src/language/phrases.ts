import { type Grammar, grammarOf } from "./grammar.ts";

/** Sentences by key, from a language file. `{name}` marks where a value goes, and `{name:form}` its form. */
export type PhraseTable = Readonly<Record<string, string>>;

/** A table, or for whatever outlasts a change of language, the function that gives the current language's. */
export type Phrases = PhraseTable | (() => PhraseTable);

export const tableOf = (phrases: Phrases): PhraseTable =>
  typeof phrases === "function" ? phrases() : phrases;

export type Values = Readonly<Record<string, string | number | undefined>>;

export const PLACEHOLDER = /\{(\w+)(?::(\p{L}+))?\}/gu;

export function fill(template: string, values: Values = {}, grammar?: Grammar): string {
  const filled = template.replace(PLACEHOLDER, (_, key: string, form?: string) => {
    const value = String(values[key] ?? "");
    return form && grammar ? grammar.inflect(value, form) : value;
  });
  const text = grammar?.contract(filled) ?? filled;
  const isSentence = template.startsWith("{") && /[.?!]$/.test(template);
  return isSentence ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

export function phrase(phrases: Phrases, key: string, values?: Values): string {
  const table = tableOf(phrases);
  const template = table[key];
  if (template === undefined) throw new Error(`The language file has no phrase "${key}". Add it.`);
  return fill(template, values, grammarOf(table));
}

/** "a, b and c", joined by the phrase "and" or "or". */
export function listed(phrases: Phrases, joiner: "and" | "or", items: readonly string[]): string {
  const last = items.at(-1) ?? "";
  return items.length < 2 ? last : `${items.slice(0, -1).join(", ")} ${phrase(phrases, joiner)} ${last}`;
}
