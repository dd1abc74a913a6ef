import type { Words } from "../../contracts/language.ts";
import type { Call, Tool } from "../../core/tool.ts";
import { trimmed, wordList, wordsOf, writtenWords } from "../../language/text.ts";
import { type Pattern, patternsOf } from "../examples.ts";

const MOST_WORDS = 60;

export const isDictated = ({ pieces }: Pattern): boolean =>
  pieces.some((piece) => typeof piece !== "string" && piece.schema.refers === "text");

/** Where each word starts and ends in the text, so that what is dictated keeps its case and commas. */
function spansOf(text: string): [from: number, to: number][] {
  let end = 0;
  return writtenWords(text).map((word) => {
    const from = Math.max(end, text.indexOf(word, end));
    end = from + word.length;
    return [from, end];
  });
}

/** Matches examples such as "remember that [I like tea](fact)", whose own words must all be said and whose slots take any. */
export function createDictation(tools: readonly Tool[], words: Words): (text: string) => Call | undefined {
  const wordsIn = ({ pieces }: Pattern): number => pieces.filter((piece) => typeof piece === "string").length;
  const patterns = patternsOf(tools, words.numbers)
    .filter(isDictated)
    .sort((a, b) => wordsIn(b) - wordsIn(a));
  const [lead, tail] = [wordList(words.leadIn), wordList(words.tail)];

  return (given) => {
    const text = given.normalize("NFKC").replace(/[’‘`]/g, "'");
    const [said, spans] = [wordsOf(text), spansOf(text)];
    if (said.length > MOST_WORDS) return undefined;
    const between = (from: number, to: number): string => {
      // A sign that touches a word belongs to it, as in "$5" and "20%".
      const [before, after] = [text.slice(0, spans[from]?.[0]), text.slice(spans[to - 1]?.[1])];
      const [opening = "", closing = ""] = [
        /[^\s,:\p{L}\p{N}]*$/u.exec(before)?.[0],
        /^[^\s,:.!?]*/.exec(after)?.[0],
      ];
      return opening + text.slice(spans[from]?.[0], spans[to - 1]?.[1]) + closing;
    };
    const pauses = said.flatMap((_, at) =>
      /[,:]/.test(text.slice(spans[at - 1]?.[1] ?? 0, spans[at]?.[0])) ? at : [],
    );

    function read([piece, ...rest]: Pattern["pieces"], at: number, end: number): Call["args"] | undefined {
      if (piece === undefined || at >= end) return piece === undefined && at === end ? {} : undefined;
      if (typeof piece === "string") return said[at] === piece ? read(rest, at + 1, end) : undefined;
      const all = Array.from({ length: end - at }, (_, index) => at + index + 1);
      // Two slots that touch part at a comma, or else the turn is the model's.
      const ends = typeof rest[0] === "object" ? all.filter((to) => pauses.includes(to)) : all;
      for (const to of ends) {
        const args = read(rest, to, end);
        if (args) return { [piece.arg]: between(at, to), ...args };
      }
      return undefined;
    }

    const [from, to] = trimmed(said, lead, tail);
    for (const { tool, pieces, implied } of patterns) {
      // An example may itself begin with a word that otherwise only leads in.
      const own = said.slice(0, from).lastIndexOf(pieces[0] as string);
      const args = read(pieces, own < 0 ? from : own, to);
      const call = args && { tool, args: { ...implied, ...args } };
      if (call && tools.find(({ name }) => name === tool)?.input.safeParse(call.args).success) return call;
    }
    return undefined;
  };
}
