import { z } from "zod";
import { schemaOf } from "../../contracts/schema.ts";
import type { Tool } from "../../core/tool.ts";
import { PLACEHOLDER, piecesOf } from "./phrases.ts";

const name = z.string().min(1).max(100);
const text = z.string().min(1).max(2000);
const hears = z
  .array(z.strictObject({ phrases: z.array(z.string().min(1).max(200)).min(1), to: name }))
  .default([]);

const STATE = z.strictObject({
  say: text.optional(),
  calls: z
    .array(z.strictObject({ tool: name, args: z.record(z.string(), z.json()).default({}) }))
    .default([]),
  next: name.optional(),
  hears,
  default: name.optional(),
  succeeded: name.optional(),
  failed: name.optional(),
  cancelled: name.optional(),
  unclear: name.optional(),
});

const SCRIPT = z.strictObject({
  version: z.literal(1),
  start: name,
  hears,
  default: name.optional(),
  states: z.record(name, STATE),
});

export type Script = z.output<typeof SCRIPT>;
export type State = z.output<typeof STATE>;

const OUTCOMES = ["succeeded", "failed", "cancelled", "unclear"] as const;
/** What the calls that have just ended have to say, and the instruction of the task under way. */
const GIVEN = ["report", "reason", "instruction"];

type Path = (string | number)[];

export interface ScriptChecks {
  suggest(wrong: string, names: readonly string[]): string;
  /** Left out, the calls are not checked. */
  tools?: readonly Tool[];
}

const namesIn = (value: unknown): string[] =>
  [...JSON.stringify(value ?? "").matchAll(PLACEHOLDER)].map(([, found = ""]) => found);

function check(script: Script, { suggest, tools }: ScriptChecks, add: (path: Path, message: string) => void) {
  const states = new Map(Object.entries(script.states));
  const captured = [...GIVEN, ...[script, ...states.values()].flatMap((one) => namesIn(one.hears))];

  function checkTarget(path: Path, target: string | undefined): void {
    if (target !== undefined && !states.has(target))
      add(path, `There is no state "${target}". ${suggest(target, [...states.keys()])}`);
  }

  function checkHearing(path: Path, owner: Pick<State, "hears" | "default">): void {
    checkTarget([...path, "default"], owner.default);
    for (const [index, { phrases, to }] of owner.hears.entries()) {
      checkTarget([...path, "hears", index, "to"], to);
      for (const [nth, phrase] of phrases.entries())
        if (piecesOf(phrase).length === 0 || /[{}]/.test(phrase.replace(PLACEHOLDER, "")))
          add(
            [...path, "hears", index, "phrases", nth],
            'Write a phrase as words and gaps: "bring me {thing}".',
          );
    }
  }

  function checkNames(path: Path, value: unknown): void {
    for (const used of namesIn(value).filter((one) => !captured.includes(one)))
      add(path, `No phrase captures {${used}}. ${suggest(used, [...new Set(captured)])}`);
  }

  function checkCall(path: Path, { tool: wanted, args }: State["calls"][number]): void {
    checkNames([...path, "args"], args);
    if (!tools) return;
    const tool = tools.find((one) => one.name === wanted);
    const offered = tools.map((one) => one.name);
    if (!tool) {
      add([...path, "tool"], `This robot offers no tool "${wanted}". ${suggest(wanted, offered)}`);
      return;
    }
    const { properties = {}, required = [] } = schemaOf(tool);
    for (const arg of Object.keys(args).filter((one) => !Object.hasOwn(properties, one)))
      add([...path, "args", arg], `${wanted} takes no "${arg}". ${suggest(arg, Object.keys(properties))}`);
    for (const arg of required.filter((one) => !Object.hasOwn(args, one)))
      add(path, `${wanted} needs "${arg}". Add it to args.`);
  }

  checkTarget(["start"], script.start);
  checkHearing([], script);
  for (const [id, state] of states) {
    const path = ["states", id];
    const acts = state.calls.length > 0;
    checkHearing(path, state);
    checkNames([...path, "say"], state.say);
    for (const [index, call] of state.calls.entries()) checkCall([...path, "calls", index], call);
    for (const key of [...OUTCOMES, "next"] as const) {
      checkTarget([...path, key], state[key]);
      if (state[key] !== undefined && acts === (key === "next"))
        add(
          [...path, key],
          acts ? 'A state with calls goes on by "succeeded".' : `"${key}" needs calls. Use "next".`,
        );
    }
    const passed = new Set<string>();
    for (let at = state.next; at !== undefined && !passed.has(at); at = states.get(at)?.next) passed.add(at);
    if (passed.has(id))
      add([...path, "next"], "This leads back here without end. Let one state on the way listen.");
  }
}

export function scriptSchema(checks: ScriptChecks): z.ZodType<Script> {
  return SCRIPT.superRefine((script, context) =>
    check(script, checks, (path, message) => context.addIssue({ code: "custom", path, message })),
  );
}
