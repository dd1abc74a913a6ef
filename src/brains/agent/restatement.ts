import type { Language } from "../../contracts/language.ts";
import type { LanguageModel, ModelOutput, ModelRequest } from "../../contracts/language-model.ts";
import type { References, World } from "../../contracts/world.ts";
import { isErrand, type Tool } from "../../core/tool.ts";
import { wordList, wordsOf } from "../../language/text.ts";
import type { ClauseMatcher } from "../recall/clauses.ts";
import { denialsIn, revisionsIn } from "../truth.ts";

export interface RestatementSetup {
  model: LanguageModel;
  language: Language;
  world: World;
  references: References;
  tools: readonly Tool[];
  /** Reads plain commands to the tools that travel, undo or steer a shared task. */
  match?: ClauseMatcher;
  /** The same, with any noun taken for a thing. */
  matchOpenly?: ClauseMatcher;
}

/** In words, as in "three quarters of an hour". */
const LONGEST_AMOUNT = 4;

/** The known things that a text names, in the order of its words. */
export function thingsIn(text: string, world: World, references: References): string[] {
  const ids = new Set(references.mentioned(text).toReversed());
  return [...ids].filter((id) => world.get(id)?.kind === "thing");
}

/**
 * A model's replies, with a small model's restatement of a request checked against the person's words. One that is a
 * plain command is read exactly, which is surer than the model's own calls and twice as quick.
 */
export function checkRestatements(setup: RestatementSetup) {
  const { model, language, tools, world, references, match, matchOpenly } = setup;
  const { words } = language.conversation;
  const [durations, alternatives] = [
    wordList(language.agent.durations),
    wordList(language.agent.alternatives),
  ];
  const correction = wordList(words.correction, words.stop);
  const denial = denialsIn(words);
  const revision = revisionsIn(words);

  /** Whether the person may be taking back an errand that is under way, for something else. */
  const isRevising = ({ text = "", history }: ModelRequest): boolean =>
    revision.within(wordsOf(text)) &&
    history.some(
      (one) => one.role === "calls" && one.calls.some((call) => !call.outcome && isErrand(call.tool, tools)),
    );

  /** The furniture that a turn names, where no thing that it names stands now. With a "me" in it, that may be the person's seat. */
  function destinationsIn(text: string, things: readonly string[]): string[] {
    const isOfThem = wordsOf(text).some(
      (word) => words.speaker.includes(word) || words.self.includes(word.replace(/'.*/, "")),
    );
    const carried = things.filter((id) => !world.get(id)?.state);
    if (isOfThem || carried.length === 0) return [];
    return references.mentioned(text).filter((id) => {
      const { kind, form } = world.get(id) ?? {};
      return kind === "place" && form !== "room" && !things.some((thing) => world.get(thing)?.at === id);
    });
  }

  /** Such as "in half an hour". */
  function delayIn(said: readonly string[]): string | undefined {
    const at = said.findIndex((_, index) => durations.at(said, index) > 0);
    const from = said.findLastIndex((word, index) => index < at && words.locative.includes(word));
    if (from < 0 || at - from > LONGEST_AMOUNT) return undefined;
    return said.slice(from, at + durations.at(said, at)).join(" ");
  }

  async function* reply(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelOutput> {
    const said = wordsOf(request.text ?? "");
    const named = thingsIn(request.text ?? "", world, references);
    // The matcher is only a shortcut, so its failure is none of the reply's.
    const read = (text: string, matcher = match) => matcher?.(text, signal).catch(() => undefined);

    const [final] = references.mentioned(request.text ?? "");
    const isRuledOut = said.some(
      (word, at) => words.denial.includes(word) && words.definite.includes(said[at + 1] ?? ""),
    );
    const isCorrected = correction.within(said);
    /** Whoever corrects themselves names a thing that they do not mean, and last of all one that they do. */
    const wanted =
      isCorrected && !isRuledOut && final
        ? [final]
        : isCorrected || isRuledOut
          ? []
          : [...named, ...destinationsIn(request.text ?? "", named)];

    /** What to remind the model of, if its restatement has left something out. */
    function lackingIn(restated: string): string[] {
      const kept = references.mentioned(restated);
      const delay = /\d|second|minute|hour/.test(restated) ? undefined : delayIn(said);
      const isLacking = (named.length > 0 && kept.length === 0) || wanted.some((id) => !kept.includes(id));
      const things = (wanted.length > 0 ? wanted : named).map(references.bare);
      return delay ? [...things, delay] : isLacking ? things : [];
    }

    /** Whether a plain command follows a "don't" or a "never". */
    async function isForbidden(): Promise<boolean> {
      const at = said.findLastIndex((_, index) => denial.at(said, index) > 0);
      return at >= 0 && (await read(said.slice(at + denial.at(said, at)).join(" "))) !== undefined;
    }

    // What leads up to a plain command can make a small model take the whole for a question.
    const [last, ...before] = (request.text ?? "").split(/(?<=[.!?])\s+/).reverse();
    const command = before.length > 0 && last ? (await read(last, matchOpenly))?.[0] : undefined;
    // Told why a deed is to be undone, it would rather see to the reason.
    if (command?.tool === "undo" && named.length === 0) return yield { type: "call", ...command };
    let lacking: string[] = [];
    let isRevised = false;
    for await (const output of model.reply(command ? { kind: "request", ...request } : request, signal)) {
      isRevised = output.type === "talk" && !output.isQuestion && !request.kind && isRevising(request);
      if (isRevised) break;
      if (output.type !== "restated") {
        // The model tells what the command's "it" is, and the command what is to be done there.
        const isSameTarget =
          output.type === "call" &&
          [output, command].every((one) => Object.keys(one?.args ?? {}).join() === "target");
        yield isSameTarget && command ? { ...output, tool: command.tool } : output;
        continue;
      }
      // With no restatement the model goes straight to its calls, and has left nothing out yet.
      lacking = request.about || output.text === "" ? [] : lackingIn(output.text);
      if (lacking.length > 0) break;
      // Asked to bring what it does not see, a model settles for finding it. A fetch searches by itself.
      const isSearch = (await read(output.text, matchOpenly))?.some(({ tool }) => tool === "find");
      const calls = (isSearch && (await read(request.text ?? "", matchOpenly))) || (await read(output.text));
      const isHalved = alternatives.within(said) && /^(if|unless) (?!.*otherwise)/.test(output.text);
      const isUnsure = output.isUnsure || isHalved || (await isForbidden());
      yield { ...output, isUnsure, isPlain: calls !== undefined };
      if (calls) return yield* calls.map((call): ModelOutput => ({ type: "call", ...call }));
    }
    // Taken for a remark, it would have the wrong thing delivered.
    if (isRevised)
      for await (const output of reply({ ...request, kind: "request" }, signal))
        yield output.type === "restated" ? { ...output, isUnsure: true } : output;
    else if (lacking.length > 0) yield* reply({ ...request, about: lacking }, signal);
  }
  return reply;
}
