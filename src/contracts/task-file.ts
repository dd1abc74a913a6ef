import { z } from "zod";

const name = z.string().trim().min(1).max(80);
const names = z.union([name.transform((one) => [one]), z.array(name).min(1).max(50)]);
const sentence = z.string().trim().min(1).max(500);

export const TEAM_TOOLS = [
  "arms_home",
  "switch_to",
  "step_done",
  "share_work",
  "steer_job",
  "work_together",
  "explain",
  "carry",
  "say",
];

export const TEST = /^(\S+\.\S+) (=|!=|<|>) (\S+)$/;
export const EFFECT = /^(\S+\.\S+) (=|\+|-) (\S+)$/;
const line = z
  .string()
  .max(300)
  .transform((text) => text.trim().replace(/\s+/g, " "));

export const CONDITION = line.refine(
  (text) => text.split(" or ").every((part) => TEST.test(part)),
  'must compare a fact, as in "{object}.at = tray". Use =, !=, < or >, with spaces round it',
);
const effect = line.refine(
  (text) => EFFECT.test(text),
  'must change a fact, as in "{object}.labelled = true" or "pot.onion + 1"',
);

const RULE = z.strictObject({
  verb: z.string().regex(/^[\p{L}_]{1,40}$/u, "must be one word"),
  object: names.optional(),
  source: names.optional(),
  target: names.optional(),
  constraint: name.optional(),
  by: z
    .array(z.enum(["robot", "human", "joint"]))
    .min(1)
    .default(["robot", "human"]),
  needs: z.array(CONDITION).max(20).default([]),
  gives: z.array(effect).max(20).default([]),
  undoes: z.boolean().default(false),
  seconds: z.int().min(1).max(3600).default(5),
  run: z.strictObject({ tool: name, args: z.record(z.string(), z.unknown()).default({}) }).optional(),
  say: sentence,
  /** For when it is already in the hand. */
  sayHolding: sentence.optional(),
});

export type Rule = z.output<typeof RULE>;

/** A shared task, as docs/teamwork.md explains it. The workspace is read by the body that it names. */
export const TASK_SHAPE = {
  version: z.literal(1).optional(),
  name: z
    .string()
    .regex(/^[a-z][a-z0-9_]{0,39}$/, "must be one word in lower case, since it names a tool")
    .refine((own) => !TEAM_TOOLS.includes(own), "is the name of another tool. Choose a different one"),
  description: sentence,
  examples: z.array(sentence).max(50).default([]),
  parameters: z.record(z.string().regex(/^[a-z]\w{0,30}$/), names).default({}),
  aim: sentence,
  goal: z
    .array(
      z.union([CONDITION, effect], {
        error: 'must be a condition such as "{first}.at = tray", or a rise such as "hatch.soup + 1"',
      }),
    )
    .min(1)
    .max(50),
  tidy: z.boolean().default(false),
  constraints: z.record(z.string(), sentence).default({}),
  steps: z.array(RULE).min(1).max(50),
};

export type TaskFile = z.output<z.ZodObject<typeof TASK_SHAPE>>;

/** Checks that every `{name}` and every constraint is defined. */
export function checkTask(task: TaskFile, context: z.RefinementCtx): void {
  const parameters = Object.keys(task.parameters);
  function check(path: (string | number)[], value: unknown, known: string[]): void {
    for (const [, slot = ""] of JSON.stringify(value ?? "").matchAll(/\{(\w+)\}/g)) {
      if (!known.includes(slot))
        context.addIssue({
          code: "custom",
          path,
          message: `{${slot}} means nothing here. Use one of: ${known.join(", ") || "(none)"}.`,
        });
    }
  }
  check(["aim"], task.aim, parameters);
  check(["goal"], task.goal, parameters);
  for (const [index, rule] of task.steps.entries()) {
    const slots = (["object", "source", "target"] as const).filter(
      (slot) => rule[slot] ?? (slot === "source" && rule.object),
    );
    for (const key of ["needs", "gives", "run", "say", "sayHolding"] as const)
      check(["steps", index, key], rule[key], [...slots, "actor", ...parameters]);
    for (const key of ["object", "source", "target"] as const)
      check(["steps", index, key], rule[key], parameters);
    if (
      rule.constraint &&
      !(Object.hasOwn(task.constraints, rule.constraint) && rule.object && rule.target)
    ) {
      const message = `A constraint needs an object, a target, and its words under "constraints", as in ${rule.constraint}: verify the label.`;
      context.addIssue({ code: "custom", path: ["steps", index, "constraint"], message });
    }
  }
}
