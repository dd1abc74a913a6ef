import { grammarOf } from "../vocabulary/grammar.ts";
import { wordsOf } from "../vocabulary/text.ts";
import type { Tongues } from "../vocabulary/tongues.ts";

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
  tongues: Tongues,
): (turn: { text: string; language?: string }) => string {
  const known = tongues.each(({ conversation, tools, examples, lexicon: { nouns, colours } }) => {
    const names = Object.keys(nouns).flatMap(grammarOf(tools).namesFor);
    const painted = Object.values(colours).flat().flatMap(grammarOf(tools).formsOf);
    return new Set(wordsIn([conversation.words, tools.wording, examples, names, painted]));
  });
  return ({ text, language: heardAs }) => {
    if (tongues.all.size === 1) return tongues.code;
    const said = wordsOf(text);
    // A recogniser's guess outweighs no word, and staying is better than switching for nothing.
    const scoreOf = (code: string): number =>
      said.filter((word) => known(code).has(word)).length +
      (code === tongues.code ? 0.3 : 0) +
      (code === heardAs && said.length > 1 ? 0.6 : 0);
    return [...tongues.all.keys()].reduce((best, code) => (scoreOf(code) > scoreOf(best) ? code : best));
  };
}
