import type { Tool } from "../core/tool.ts";
import type { Words } from "../vocabulary/language.ts";
import type { Step } from "../vocabulary/language-model.ts";
import { trimmed, wordList, wordsOf, writtenWords } from "../vocabulary/text.ts";
import { patternsOf } from "./examples.ts";

/**
 * Cuts a request into the things that it asks for, in order and without courtesies: "go to the hall" and
 * "get my coat". The verbs that it knows are those with which the tools' examples begin.
 */
export function createStepSplitter(tools: readonly Tool[], words: Words): (text: string) => Step[] {
  const courtesy = wordList(words.leadIn, words.tail);
  const lead = wordList(words.leadIn, words.correction, words.also);
  const tail = wordList(words.tail, words.correction, words.also);
  const asking = wordList(words.asking);
  const joiner = wordList(words.also);
  const determiner = wordList(words.definite, words.indefinite, words.every, words.pointing);
  const startsNoun = wordList(
    words.definite,
    words.indefinite,
    words.every,
    words.pointing,
    words.anaphor,
    words.speaker,
  );
  const grammar = wordList(words.grammar, words.locative, words.negation, words.leadIn);

  const verbs = new Map<string, Set<string>>();
  const openings = new Set<string>();
  for (const { say, tool } of patternsOf(tools, words.numbers)) {
    const said = wordsOf(say);
    const [verb = "", next] = said.slice(...trimmed(said, courtesy, courtesy));
    verbs.set(verb, (verbs.get(verb) ?? new Set()).add(tool));
    openings.add(`${verb} ${next}`);
  }

  function startsStep(said: readonly string[], start: number, index: number): boolean {
    const [word = "", next] = said.slice(index);
    const before = said[index - 1];
    const takesNoun = startsNoun.at(said, index + 1) > 0;
    // "Go and get" is one step, and so is a request that only follows a remark.
    if (index - start < 2 || (openings.has(said.slice(start, index).join(" ")) && joiner.has(before)))
      return false;
    if (joiner.has(before))
      return (
        verbs.has(word) || (takesNoun && !grammar.has(word) && !startsNoun.has(word) && !joiner.has(word))
      );
    const follows = verbs.has(said[start] ?? "") && !grammar.has(before) && !determiner.has(before);
    return follows && verbs.has(word) && !grammar.has(word) && (takesNoun || openings.has(`${word} ${next}`));
  }

  return (text) => {
    const said = wordsOf(text);
    const written = writtenWords(text);
    const first = trimmed(said, lead, tail)[0];
    const asked = said.findIndex((_, index) => {
      const rest = said.slice(index);
      return index > first && asking.at(rest, 0) > 0 && verbs.has(rest[trimmed(rest, lead, tail)[0]] ?? "");
    });
    // A remark that itself starts with a verb is a request, and is kept.
    const isRemark = asked > 0 && !verbs.has(said[first] ?? "");
    const starts = [isRemark ? asked + trimmed(said.slice(asked), lead, tail)[0] : first];
    for (let index = 0; index < said.length; index++) {
      if (startsStep(said, starts.at(-1) ?? 0, index)) starts.push(index);
    }
    return starts.flatMap((start, index) => {
      const [from, to] = trimmed(said.slice(start, starts[index + 1]), lead, tail);
      const known = verbs.get(said[start + from] ?? "");
      return to > from
        ? [
            {
              text: written.slice(start + from, start + to).join(" "),
              afterRemark: isRemark,
              tools: known && [...known],
            },
          ]
        : [];
    });
  };
}
