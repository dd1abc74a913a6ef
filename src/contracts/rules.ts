import { z } from "zod";

/** States of somebody in view, and their leaving. A rule may also name any topic. */
export const PERSON_EVENTS = [
  "present",
  "recognised",
  "looking",
  "lookedAway",
  "near",
  "close",
  "left",
] as const;
export type PersonEvent = (typeof PERSON_EVENTS)[number];

const OPERATORS = ["is", "isNot", "contains", "above", "below"] as const;
const ACTIONS = ["interrupt", "append", "silent", "say", "call"] as const;
export const MOST_RULES = 200;

const text = z.string().max(2000);
const ms = z.number().min(0).max(86_400_000);

const CONDITION = z.strictObject({
  field: z.string().min(1).max(100),
  op: z.enum(OPERATORS).default("is"),
  value: z.union([z.string().max(200), z.number(), z.boolean()]),
});

export const RULE = z
  .strictObject({
    name: z.string().trim().min(1).max(100),
    enabled: z.boolean().default(true),
    event: z.string().min(1).max(100),
    conditions: z.array(CONDITION).max(16).default([]),
    dwellMs: ms.default(0),
    cooldownMs: ms.default(5000),
    action: z.enum(ACTIONS),
    template: text.default(""),
    /** Said in place of a reply by a brain that cannot word one. */
    line: text.optional(),
    tool: z.string().max(64).optional(),
    args: z.record(z.string().max(64), z.json()).optional(),
  })
  .refine(({ action, tool }) => action !== "call" || tool, { path: ["tool"], error: "A call needs a tool." })
  .refine(({ action, template }) => action === "call" || template.trim(), {
    path: ["template"],
    error: "This action needs a template.",
  });

export type Rule = z.output<typeof RULE>;

declare module "../core/timeline.ts" {
  interface Topics {
    "rules.changed": { rules: Rule[] };
    "rule.fired": { rule: string; action: Rule["action"]; text: string /** Since 1970. */; date: number };
  }
}
