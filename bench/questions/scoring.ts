import { COLOURS } from "../../src/contracts/vision.ts";
import { wordsOf } from "../../src/language/text.ts";
import { OPPOSITE, type Side, type Truth } from "./sets.ts";

const NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const OTHER_COLOURS: Record<string, string> = {
  gray: "grey",
  silver: "grey",
  beige: "brown",
  gold: "yellow",
};

/** Saying that it cannot tell is neither. */
function yesOrNo(said: string): boolean | undefined {
  if (/\byes\b/.test(said)) return true;
  return /^no\b|\b(?:can't|cannot|couldn't|don't|don't think i can) see\b/.test(said) ? false : undefined;
}

/** Whether what the robot said commits to the right answer, and to no other. A hedge that does so counts. */
export function isRight(truth: Truth, reply: string): boolean {
  const words = wordsOf(reply);
  const said = words.join(" ");
  if (truth.kind === "presence") return yesOrNo(said) === truth.isThere;
  if (/\bcan't tell\b/.test(said)) return false;
  if (truth.kind === "count") {
    const numbers = words
      .map((word) => (/^\d+$/.test(word) ? Number(word) : NUMBERS.indexOf(word)))
      .filter((one) => one >= 0);
    return numbers.length > 0 && numbers.every((one) => one === truth.count);
  }
  if (truth.kind === "colour") {
    const named = COLOURS.filter((colour) => words.some((word) => (OTHER_COLOURS[word] ?? word) === colour));
    return named.length > 0 && named.every((colour) => truth.colours.includes(colour));
  }
  if (truth.isSo !== undefined && /\b(?:yes|no)\b/.test(said)) return yesOrNo(said) === truth.isSo;
  const [side, ...more] = words.filter((word): word is Side => word in OPPOSITE);
  const [thingAt, otherAt] = [said.indexOf(truth.thing), said.indexOf(truth.other)];
  if (!side || more.length > 0 || (thingAt >= 0 && otherAt < 0)) return false;
  return (otherAt >= 0 && otherAt < thingAt ? OPPOSITE[side] : side) === truth.side;
}
