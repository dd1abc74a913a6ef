import type { Language } from "../../contracts/language.ts";
import type { LanguageModel, ModelOutput, ModelRequest } from "../../contracts/language-model.ts";
import { PERSON, type References, type World } from "../../contracts/world.ts";
import { type Call, isErrand, type Tool } from "../../core/tool.ts";
import { wordList, wordsOf } from "../../language/text.ts";
import { holdersOf } from "../../world/holders.ts";
import type { ClauseMatcher } from "../recall/clauses.ts";
import { denialsIn, revisionsIn } from "../truth.ts";
import { hasOneBranch, readBranches } from "./branches.ts";
import { createOmissions, type Reminder, thingsIn } from "./omissions.ts";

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

/** A model that ends with "take the book" means it for the person, who does not want it held. */
const BARE_TAKE = /\btake(?= (?!.*(?:,| to | and )))/;

/**
 * A model's replies, with a small model's restatement of a request checked against the person's words. One that is a
 * plain command is read exactly, which is surer than the model's own calls and twice as quick.
 */
export function checkRestatements(setup: RestatementSetup) {
  const { model, language, tools, world, references, match, matchOpenly } = setup;
  const { words } = language.conversation;
  const [alternatives, condition] = [wordList(language.agent.alternatives), wordList(words.condition)];
  const omitted = createOmissions(world, references, language);
  const denial = denialsIn(words);
  const revision = revisionsIn(words);

  /** Whether the person may be taking back an errand that is under way, for something else. */
  const isRevising = ({ text = "", history }: ModelRequest): boolean =>
    revision.within(wordsOf(text)) &&
    history.some(
      (one) => one.role === "calls" && one.calls.some((call) => !call.outcome && isErrand(call.tool, tools)),
    );

  /** A place where the thing is not may have been meant as where it is to go, or as a condition. */
  function isFromElsewhere({ args: { object, source } }: Call, text = ""): boolean {
    const holders = references.named(String(object)).flatMap((id) => holdersOf(world, id));
    const [place = ""] = source === undefined ? [] : references.named(String(source));
    return holders.length > 0 && !holders.includes(place) && references.mentioned(text).includes(place);
  }

  async function* reply(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelOutput> {
    const said = wordsOf(request.text ?? "");
    const named = thingsIn(request.text ?? "", world, references);
    // The matcher is only a shortcut, so its failure is none of the reply's.
    const read = (text: string, matcher = match) => matcher?.(text, signal).catch(() => undefined);

    /** Whether a plain command follows a "don't" or a "never". */
    async function isForbidden(): Promise<boolean> {
      const at = said.findLastIndex((_, index) => denial.at(said, index) > 0);
      // "If not" and "if it is not" forbid nothing.
      const isSupposed =
        words.denial.includes(said[at] ?? "") && condition.within(said.slice(Math.max(0, at - 3), at));
      if (at < 0 || isSupposed) return false;
      return (await read(said.slice(at + denial.at(said, at)).join(" "))) !== undefined;
    }

    // What leads up to a plain command can make a small model take the whole for a question.
    const [last, ...before] = (request.text ?? "").split(/(?<=[.!?])\s+/).reverse();
    const command = before.length > 0 && last ? (await read(last, matchOpenly))?.[0] : undefined;
    // Told why a deed is to be undone, it would rather see to the reason.
    if (command?.tool === "undo" && named.length === 0) return yield { type: "call", ...command };
    let reminder: Reminder | undefined;
    let isRevised = false;
    const isHanded = named.length === 0 || named.some((id) => world.get(id)?.at === PERSON);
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
      reminder = request.about || output.text === "" ? undefined : omitted(request.text ?? "", output.text);
      if (reminder) break;
      // Asked to bring what it does not see, a model settles for finding it. A fetch searches by itself.
      const isSearch = (await read(output.text, matchOpenly))?.some(({ tool }) => tool === "find");
      const calls =
        (isSearch && (await read(request.text ?? "", matchOpenly))) ||
        (await read(isHanded ? output.text : output.text.replace(BARE_TAKE, "bring"))) ||
        (await readBranches(output.text, read));
      const isForked = alternatives.within(said) || said.filter(condition.has).length > 1;
      const isHalved = isForked && hasOneBranch(output.text);
      const isBackwards = calls?.some((call) => isFromElsewhere(call, request.text)) === true;
      const isUnsure = output.isUnsure || isHalved || isBackwards || (await isForbidden());
      yield { ...output, isUnsure, isPlain: calls !== undefined };
      if (calls) return yield* calls.map((call): ModelOutput => ({ type: "call", ...call }));
    }
    // Taken for a remark, it would have the wrong thing delivered.
    if (isRevised)
      for await (const output of reply({ ...request, kind: "request" }, signal))
        yield output.type === "restated" ? { ...output, isUnsure: true } : output;
    else if (reminder) yield* reply({ ...request, ...reminder }, signal);
  }
  return reply;
}
