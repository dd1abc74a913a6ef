import { grammarOf } from "../language/grammar.ts";
import type { LanguageSet } from "../language/language-set.ts";
import { wordsOf } from "../language/text.ts";

/** Every word that a part of a language's files holds. */
function wordsIn(value: unknown): string[] {
  if (typeof value === "string") return wordsOf(value.replace(/\{[^}]+\}|\]\(\w+\)/g, " "));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) =>
    key === "args" || key === "when" ? [] : wordsIn(part),
  );
}

/** Tells which of the session's languages a turn is in, by the words that only that language's files hold. */
export function createLanguageChoice(
  languageSet: LanguageSet,
): (turn: { text: string; language?: string }) => string {
  const known = languageSet.each(({ conversation, tools, examples, lexicon: { nouns, colours } }) => {
    const names = Object.keys(nouns).flatMap(grammarOf(tools).namesFor);
    const painted = Object.values(colours).flat().flatMap(grammarOf(tools).formsOf);
    return new Set(wordsIn([conversation.words, tools.wording, examples, names, painted]));
  });
  return ({ text, language: heardAs }) => {
    if (languageSet.all.size === 1) return languageSet.code;
    const said = wordsOf(text);
    // A recogniser's guess outweighs no word, and staying is better than switching for nothing.
    const scoreOf = (code: string): number =>
      said.filter((word) => known(code).has(word)).length +
      (code === languageSet.code ? 0.3 : 0) +
      (code === heardAs && said.length > 1 ? 0.6 : 0);
    return [...languageSet.all.keys()].reduce((best, code) => (scoreOf(code) > scoreOf(best) ? code : best));
  };
}
