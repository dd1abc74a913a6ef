import type { Args, Call, Tool } from "../core/tool.ts";
import type { Words } from "../vocabulary/language.ts";
import type { Step } from "../vocabulary/language-model.ts";
import { trimmed, wordList, wordsOf, writtenWords } from "../vocabulary/text.ts";
import { patternsOf } from "./examples.ts";

export interface Steps {
  /** The things that a request asks for, in order and without courtesies: "go to the hall", "get my coat". */
  split(text: string): Step[];
  /** The call for a step, given what the step's surroundings say about whom the thing is for. */
  settle(call: Call, step: Step): Call;
}

/** The verbs that it knows are those with which the tools' examples begin. */
export function createSteps(tools: readonly Tool[], words: Words): Steps {
  const courtesy = wordList(words.leadIn, words.tail);
  const lead = wordList(words.leadIn, words.asking, words.correction, words.also);
  const tail = wordList(words.tail, words.correction, words.also);
  const stopping = wordList(words.leadIn, words.correction, words.also, words.stop);
  const asking = wordList(words.asking);
  const joiner = wordList(words.also);
  const prohibition = wordList(words.prohibition);
  const anaphor = wordList(words.anaphor);
  const speaker = wordList(words.speaker);
  const determiner = wordList(words.definite, words.indefinite, words.every, words.pointing);
  const grammar = wordList(words.grammar, words.locative, words.negation, words.leadIn, words.also);
  const startsNoun = (said: readonly string[], index: number): boolean =>
    [determiner, anaphor, speaker].some((list) => list.at(said, index) > 0);

  const verbs = new Map<string, { tool: string; implied: Args }[]>();
  const openings = new Set<string>();
  for (const { say, tool, implied } of patternsOf(tools, words.numbers)) {
    const said = wordsOf(say);
    const [verb = "", next] = said.slice(...trimmed(said, courtesy, courtesy));
    if (grammar.has(verb)) continue;
    verbs.set(verb, [...(verbs.get(verb) ?? []), { tool, implied }]);
    openings.add(`${verb} ${next}`);
  }

  function startsStep(said: readonly string[], start: number, index: number): boolean {
    const [word = "", next] = said.slice(index);
    const before = said[index - 1];
    const takesNoun = startsNoun(said, index + 1);
    if (joiner.has(before)) {
      // "Go and get" is one step.
      if (index - start < 2 || openings.has(said.slice(start, index).join(" "))) return false;
      const isVerb = verbs.has(word) || (takesNoun && !grammar.has(word) && !startsNoun(said, index));
      return isVerb || prohibition.at(said, index) > 0;
    }
    const follows =
      index - start > 1 &&
      verbs.has(said[start] ?? "") &&
      (asking.has(before) || !(grammar.has(before) || determiner.has(before)));
    return follows && verbs.has(word) && (takesNoun || openings.has(`${word} ${next}`));
  }

  /** Where the request starts. What comes before "could you" is a remark, unless it has a verb of its own. */
  function opening(said: readonly string[]): { start: number; afterRemark: boolean } {
    const after = (index: number): number => index + trimmed(said.slice(index), lead, tail)[0];
    // "Stop, get the book" is a stop and then a request; "stop the music" is only a request.
    const stopped = trimmed(said, stopping, stopping)[0];
    const first = verbs.has(said[stopped] ?? "") ? stopped : after(0);
    const asked = said.findIndex(
      (_, index) => index > first && asking.at(said, index) > 0 && verbs.has(said[after(index)] ?? ""),
    );
    const afterRemark = asked > 0 && !verbs.has(said[first] ?? "");
    return { start: afterRemark ? after(asked) : first, afterRemark };
  }

  const has = (name: string): boolean => tools.some((tool) => tool.name === name);

  return {
    split(text) {
      const said = wordsOf(text);
      const written = writtenWords(text);
      const { start: first, afterRemark } = opening(said);
      const starts = [first];
      for (let index = first; index < said.length; index++) {
        if (startsStep(said, starts.at(-1) ?? 0, index)) starts.push(index);
      }
      return starts.flatMap((start, index): Step[] => {
        const end = starts[index + 1] ?? said.length;
        const [from, to] = trimmed(said.slice(start, end), lead, tail).map((offset) => start + offset);
        const own = said.slice(from, to);
        if (own.length === 0) return [];
        const step = {
          text: written.slice(from, to).join(" "),
          meanings: verbs.get(own[0] ?? ""),
          afterRemark,
          forbidden: prohibition.within(own),
          forSpeaker: speaker.within(said.slice(to, end)),
          goesOn: anaphor.has(said[end + 1]),
        };
        return [step];
      });
    },

    settle({ tool, args }, { forSpeaker, goesOn }) {
      // "Get the cup and put it in the sink" does not go by way of the person; "grab the cup for me" does.
      if (tool === "fetch" && args.target === undefined && goesOn && has("pick"))
        return { tool: "pick", args };
      return { tool: tool === "pick" && forSpeaker && !goesOn && has("fetch") ? "fetch" : tool, args };
    },
  };
}
