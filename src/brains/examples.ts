import { isNumeric, type JsonSchema, numberAt, schemaOf } from "../contracts/schema.ts";
import { InputError } from "../core/errors.ts";
import type { Args, Example, Tool } from "../core/tool.ts";
import { wordsOf } from "../language/text.ts";

export interface Slot {
  arg: string;
  schema: JsonSchema;
  /** The example's own words for it. */
  sample: string;
}

/** A tool's example, taken apart into the words that stay and the slots that vary. */
export interface Pattern {
  tool: string;
  pieces: (string | Slot)[];
  /** The arguments that the words imply. */
  implied: Args;
  /** The example as a person would say it, and the whole of its arguments. */
  say: string;
  args: Args;
}

const MARK = /\[([^\]]+)\]\((\w+)\)/;

function patternOf(example: Example, tool: Tool, numbers: Record<string, number>): Pattern {
  const { say, args: implied } = typeof example === "string" ? { say: example, args: {} } : example;
  const properties = schemaOf(tool).properties ?? {};
  const parts = say.split(MARK);
  const pieces: Pattern["pieces"] = [];
  const args: Args = { ...implied };
  for (let index = 0; index < parts.length; index += 3) {
    const [plain = "", sample, arg = ""] = parts.slice(index);
    pieces.push(...wordsOf(plain));
    if (sample === undefined) break;
    const schema = properties[arg] ?? {};
    pieces.push({ arg, schema, sample });
    args[arg] = isNumeric(schema) ? numberAt(wordsOf(sample), 0, numbers)?.value : sample;
  }

  const stray = Object.keys(args).find((arg) => !(arg in properties));
  const issue = tool.input.safeParse(args).error?.issues[0];
  if (stray || issue) {
    const problem = stray
      ? `it has no argument "${stray}"`
      : [...(issue?.path ?? []), issue?.message].join(": ");
    throw new InputError(
      `The example "${say}" does not fit the tool ${tool.name}: ${problem}. Mark each argument as in "water the [fern](plant)", or give it in the example's args.`,
    );
  }
  return { tool: tool.name, pieces, implied, say: say.replace(new RegExp(MARK, "g"), "$1"), args };
}

export function patternsOf(tools: readonly Tool[], numbers: Record<string, number>): Pattern[] {
  return tools.flatMap((tool) => (tool.examples ?? []).map((example) => patternOf(example, tool, numbers)));
}
