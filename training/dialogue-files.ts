// Reads the examples in dialogues/, whose FORMAT.txt describes them.

import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { CallRecord, Message } from "../src/contracts/brain.ts";
import { InputError } from "../src/core/errors.ts";
import { readLines } from "../src/io/text-file.ts";
import { SAY, unitsOf } from "../src/models/llama/notation.ts";

export interface Example {
  history: Message[];
  /** What the robot's parts have to say about the turn. */
  notes: string[];
  /** Absent where a result is to be put into words. */
  text?: string;
  /** As the model writes it. */
  reply: string;
}

export interface Group {
  robot: string;
  scene: string[];
  /** The signatures of the tools that it has besides the robot's. */
  tools: string[];
  examples: Example[];
}

const TURN = /^(?:\((.+)\)(?: |(?==>)))?(.*?) ?=> (request|question|remark) (.+?)(?: ~ (.+))?$/;
const CALL = /^([\w.]+)\((.*?)\)(?: # (running|stopped|gave (.+)))?$/;
const ARGUMENT = /(\w+)=("[^"]*"|\[[^\]]*\]|[^,]+)/g;

const callsIn = (calls: string): string[] => calls.split(/(?<=\)|# \w+); /);

function literalOf(name: string, written: string): unknown {
  const { factor } = unitsOf(name).find(({ unit }) => written.endsWith(unit)) ?? {};
  if (factor) return Number((Number.parseFloat(written) * factor).toPrecision(6));
  return JSON.parse(written.replace(/^(True|False)$/, (word) => word.toLowerCase()));
}

function recordOf(written: string): CallRecord {
  const [, tool = "", fields = "", end, value] = CALL.exec(written) ?? [];
  if (!tool) throw new Error(`${written} is no call`);
  const args = Object.fromEntries(
    [...fields.matchAll(ARGUMENT)].map(([, name = "", one = ""]) => [name, literalOf(name, one)]),
  );
  if (end === "running") return { id: tool, tool, args };
  if (end === "stopped") return { id: tool, tool, args, outcome: { status: "cancelled", reason: end } };
  return { id: tool, tool, args, outcome: { status: "succeeded", value: value && JSON.parse(value) } };
}

function exampleOf(line: string): Example {
  const turns = line.split(" >> ").map((turn) => {
    const [, note, text = "", kind, calls = "", said] = TURN.exec(turn) ?? [];
    if (!kind) throw new Error(`"${turn}" is not WORDS => KIND CALLS`);
    return { note, text, kind, calls, said };
  });
  const history = turns.slice(0, -1).flatMap(({ text, calls, said }): Message[] => {
    const speech = calls.startsWith(`${SAY}(`) ? calls.slice(SAY.length + 2, -2) : undefined;
    const words = speech ?? said;
    // The agent answers list() itself, so its history has only the words.
    const isCalled = !speech && !calls.startsWith("list(");
    return [
      { role: "person", text, turnId: text },
      ...(isCalled ? [{ role: "calls" as const, calls: callsIn(calls).map(recordOf) }] : []),
      ...(words ? [{ role: "robot" as const, text: words }] : []),
    ];
  });
  const { note, text, kind, calls } = turns.at(-1) as (typeof turns)[number];
  const reply = [kind === "request" ? "request:" : kind, ...callsIn(calls)].join("\n");
  if (text) return { history, notes: note ? [note] : [], text, reply };
  return { history: note ? [...history, { role: "note", text: note }] : history, notes: [], reply };
}

export async function readGroups(folder: string): Promise<Group[]> {
  const groups: Group[] = [];
  for (const name of (await readdir(folder)).filter((one) => /^\p{Ll}.*\.txt$/u.test(one)).sort())
    for (const { text, line } of await readLines(join(folder, name))) {
      const [, key, value = ""] = /^(robot|scene|tool): (.*)/.exec(text) ?? [];
      if (key === "robot") groups.push({ robot: value, scene: [], tools: [], examples: [] });
      const group = groups.at(-1);
      try {
        if (!group) throw new Error("a file begins with a robot: line");
        if (key === "scene") group.scene = value.split(/(?<=\.) /);
        else if (key === "tool") group.tools.push(value.replaceAll(" | ", "\n  "));
        else if (!key) group.examples.push(exampleOf(text));
      } catch (error) {
        throw new InputError(`${name}:${line}: ${(error as Error).message}. See FORMAT.txt.`);
      }
    }
  return groups;
}
