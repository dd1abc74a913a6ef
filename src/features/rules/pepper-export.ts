import { z } from "zod";
import type { Rule } from "../../contracts/rules.ts";

const EVENTS = {
  PERSON_APPEARED: "present",
  PERSON_DISAPPEARED: "left",
  PERSON_RECOGNIZED: "recognised",
  PERSON_LOOKING: "looking",
  PERSON_STOPPED_LOOKING: "lookedAway",
  PERSON_APPROACHED_CLOSE: "close",
  PERSON_APPROACHED_INTERACTION: "near",
} as const;
const OPERATORS = {
  EQUALS: "is",
  NOT_EQUALS: "isNot",
  CONTAINS: "contains",
  GREATER_THAN: "above",
  LESS_THAN: "below",
} as const;
const ACTIONS = {
  INTERRUPT_AND_RESPOND: "interrupt",
  APPEND_AND_RESPOND: "append",
  SILENT_UPDATE: "silent",
} as const;

const translated = <T extends Record<string, string>>(table: T) =>
  z.enum(Object.keys(table)).transform((key) => table[key] as T[keyof T]);

/** One rule of the list that the Pepper realtime app exports. Its fields and templates are ours too. */
export const PEPPER_RULE = z
  .object({
    name: z.string().trim().min(1).max(100),
    enabled: z.boolean().default(true),
    eventType: translated(EVENTS),
    actionType: translated(ACTIONS),
    template: z.string().min(1).max(2000),
    cooldownMs: z.number().min(0).max(86_400_000).default(5000),
    conditions: z
      .array(
        z.object({
          field: z.string().min(1).max(100),
          operator: translated(OPERATORS),
          value: z.coerce.string().max(200),
        }),
      )
      .max(16)
      .default([]),
  })
  .transform(
    ({ eventType, actionType, conditions, ...same }): Rule => ({
      ...same,
      event: eventType,
      action: actionType,
      dwellMs: 0,
      conditions: conditions.map(({ field, operator, value }) => ({ field, op: operator, value })),
    }),
  );
