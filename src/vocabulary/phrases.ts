/** Sentences by key, from a language file. `{name}` marks where a value goes. */
export type Phrases = Readonly<Record<string, string>>;

export type Values = Readonly<Record<string, string | number | undefined>>;

export function fill(template: string, values: Values = {}): string {
  const text = template.replace(/\{(\w+)\}/g, (_, key: string) => String(values[key] ?? ""));
  const isSentence = template.startsWith("{") && /[.?!]$/.test(template);
  return isSentence ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

export function phrase(phrases: Phrases, key: string, values?: Values): string {
  const template = phrases[key];
  if (template === undefined) throw new Error(`The language file has no phrase "${key}". Add it.`);
  return fill(template, values);
}

/** "a, b and c", joined by the phrase "and" or "or". */
export function listed(phrases: Phrases, joiner: "and" | "or", items: readonly string[]): string {
  const last = items.at(-1) ?? "";
  return items.length < 2 ? last : `${items.slice(0, -1).join(", ")} ${phrase(phrases, joiner)} ${last}`;
}
