import { distance } from "fastest-levenshtein";

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

/** Numbers under a hundred are one amount. Longer ones, and those with a leading zero, go digit by digit. */
function spell(digits: string): string {
  const value = Number(digits);
  if (digits.length > 2 || digits.startsWith("0"))
    return [...digits].map((digit) => SMALL[Number(digit)]).join(" ");
  return SMALL[value] ?? `${TENS[Math.floor(value / 10) - 2]} ${value % 10 ? SMALL[value % 10] : ""}`;
}

/** The words as they are scored: without case or punctuation, and with digits and "%" spelled out. */
export function scoredWords(text: string): string[] {
  const spelled = text
    .toLowerCase()
    .replaceAll("%", " percent ")
    .replace(/\d+/g, (digits) => ` ${spell(digits)} `);
  return spelled.replace(/['’]/g, "").match(/\p{L}+/gu) ?? [];
}

/** The fewest words changed, added or dropped that turn what was said into what was heard. */
export function wordErrors(said: string, heard: string): { errors: number; words: number } {
  const [expected, actual] = [scoredWords(said), scoredWords(heard)];
  const all = [...expected, ...actual];
  const asLetters = (words: string[]): string =>
    String.fromCharCode(...words.map((word) => all.indexOf(word)));
  return { errors: distance(asLetters(expected), asLetters(actual)), words: expected.length };
}
