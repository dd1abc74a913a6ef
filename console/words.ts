import { fill, type PhraseTable, type Values } from "../src/language/phrases.ts";

/** The page's text for a key of console.yaml. A missing key shows as itself. */
export interface Words {
  (key: string, values?: Values): string;
  /** The unfilled text, for keys that a language may leave out. */
  template(key: string): string | undefined;
}

export function createWords(phrases: PhraseTable): Words {
  const template = (key: string): string | undefined =>
    Object.hasOwn(phrases, key) ? phrases[key] : undefined;
  return Object.assign((key: string, values?: Values) => fill(template(key) ?? key, values), { template });
}

/** Waits for the server, without which the page has nothing to say. */
export async function loadWords(): Promise<Words> {
  for (;;) {
    try {
      return createWords(await (await fetch("/phrases.json")).json());
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function duration(words: Words, ms: number): string {
  return ms < 999.5
    ? words("milliseconds", { value: Math.round(ms) })
    : words("seconds", { value: (ms / 1000).toFixed(1) });
}
