import type { Call } from "../../core/tool.ts";

// A model restates in English, whatever the language of the person.
const CONDITIONAL =
  /^(if|unless) ([^,]+?) (?:is|are) ([^,]+), (?:then )?(.+?)(?:,? (?:otherwise|else),? (.+))?$/;
const NOTHING = /^(?:do nothing|leave (?:it|them)(?: be| alone| there)?)$/;

export const hasOneBranch = (restated: string): boolean =>
  /^(?:if|unless) (?!.*\b(?:otherwise|else)\b)/.test(restated);

/** The calls of a restated condition, if each of its branches is a plain command. */
export async function readBranches(
  restated: string,
  read: (command: string) => Promise<Call[] | undefined> | undefined,
): Promise<Call[] | undefined> {
  const [, word, object, is, met, unmet] = CONDITIONAL.exec(restated) ?? [];
  if (!object || !met) return undefined;
  const callsOf = async (branch = "do nothing"): Promise<Call[] | undefined> =>
    NOTHING.test(branch)
      ? []
      : read(branch.replace(/^(\S+) (?:it|them)\b/, (_, verb) => `${verb} ${object}`));
  const [first, second] = [await callsOf(met), await callsOf(unmet)];
  if (!first || !second) return undefined;
  const condition = { tool: word === "if" ? "only_if" : "unless", args: { object, is } };
  return [condition, ...first, { tool: "otherwise", args: {} }, ...second];
}
