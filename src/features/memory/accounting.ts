import type { Words } from "../../contracts/language.ts";
import type { Remembered } from "../../contracts/memory.ts";
import { PERSON } from "../../contracts/world.ts";
import type { Example, Tool } from "../../core/tool.ts";
import { wordList, wordsOf } from "../../language/text.ts";

type Plan = Pick<Remembered["plan"], "pieces" | "calls">;

/** An example's own words, and the arguments that they and its marks give. */
interface Usage {
  words: string[];
  values: Map<string, string>;
}

const MARK = /\[([^\]]+)\]\((\w+)\)/g;

function usageOf(example: Example): Usage {
  const { say, args } = typeof example === "string" ? { say: example, args: {} } : example;
  return {
    words: wordsOf(say.replace(MARK, " ")),
    values: new Map(Object.entries(args).map(([arg, value]) => [arg, `${value}`])),
  };
}

/** The value that a word stands for: it is in examples that imply that value, and in no others. */
function meaningOf(word: string, arg: string, usages: readonly Usage[]): string | undefined {
  const values = new Set(
    usages.filter(({ words }) => words.includes(word)).map(({ values }) => values.get(arg)),
  );
  return values.size === 1 ? [...values][0] : undefined;
}

/**
 * Whether a request's words are evidence for its calls. That a call ran and nobody objected is none, since a
 * question that is answered with the wrong gesture ends in just that way. So every value must be said, or have a
 * word that the tool's examples use for it, and every word must be one that those examples use. The one thing
 * that may be new, and is learned, is the verb of a request for something that it names.
 */
export function isAccountedFor(
  { pieces, calls }: Plan,
  words: Words,
  examplesOf: (tool: string) => Tool["examples"],
  /** The examples of all that moves the robot. */
  commands: readonly Example[],
): boolean {
  const said = pieces.filter((piece) => typeof piece === "string");
  const grammar = wordList(words.grammar);
  const used = new Set<string>();
  let namesSomething = false;

  function isSaid(value: unknown, arg: string, usages: readonly Usage[]): boolean {
    if (typeof value === "object") return true;
    const own = value === PERSON ? [...words.speaker, ...words.here] : [`${value}`.replaceAll("_", " ")];
    const signs = wordList(own).within(said)
      ? own.flatMap(wordsOf)
      : said.filter((word) => meaningOf(word, arg, usages) === `${value}`);
    for (const word of signs) used.add(word);
    return signs.length > 0;
  }

  for (const { tool, args } of calls) {
    const usages = (examplesOf(tool) ?? []).map(usageOf);
    const given = Object.entries(args);
    if (!given.every(([arg, value]) => isSaid(value, arg, usages))) return false;
    const isNamed = usages.some(({ words: [verb] }) => verb && !grammar.has(verb) && said.includes(verb));
    if (given.length === 0 && !isNamed) return false;
    namesSomething ||= given.length > 0;
    const implied = [...new Set(usages.flatMap(({ values }) => [...values.keys()]))];
    // A word that stands for a value is accounted for only by that value.
    for (const word of usages.flatMap((usage) => usage.words))
      if (implied.every((arg) => meaningOf(word, arg, usages) === undefined)) used.add(word);
  }

  const glue = wordList(words.definite, words.indefinite, words.locative, words.also);
  const particles = commands
    .map((example) => usageOf(example).words)
    .flatMap(([verb, particle]) => (!grammar.has(verb) && grammar.has(particle) ? [particle] : []));
  const isVerb = (at: number): boolean =>
    namesSomething &&
    typeof pieces[at] === "string" &&
    !grammar.has(pieces[at]) &&
    (at === 0 || (calls.length > 1 && words.also.includes(`${pieces[at - 1]}`)));
  return pieces.every((piece, at) => {
    // What starts with the thing is a remark on it.
    if (typeof piece !== "string") return at > 0;
    return used.has(piece) || glue.has(piece) || isVerb(at) || (isVerb(at - 1) && particles.includes(piece));
  });
}
