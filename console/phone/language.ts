import type { Language } from "../../src/contracts/language.ts";
import { baseOf, withItsGrammar } from "../../src/language/language-set.ts";

/** The codes of those that ship. The build sets it. */
declare const LANGUAGES: string[];

export const languages = (): string[] => LANGUAGES;

export const ownLanguage = (): string =>
  navigator.languages.map(baseOf).find((code) => LANGUAGES.includes(code)) ?? "en";

export async function fetchLanguage(code: string): Promise<Language> {
  return withItsGrammar(await (await fetch(`languages/${code}.json`)).json());
}
