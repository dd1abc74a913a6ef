import { z } from "zod";

/** By id, each thing's new place or its new state, as in { apple: "person", lamp: "on" }. */
const CHANGES = z.record(z.string(), z.string());
const PATTERN = z.string().transform((source) => new RegExp(source, "i"));

/** What a person says, and every outcome that they would accept. */
export const DIALOGUE = z.strictObject({
  kind: z.string(),
  /** Left out, it is the default home. */
  world: z.string().optional(),
  /** Words wait for the robot to finish, unless they come `during` its motion. A number is a pause in ms. */
  turns: z.array(z.union([z.string(), z.number(), z.strictObject({ during: z.string() })])).min(1),
  /** The acceptable ends. Left out, nothing may move. */
  ends: z.array(CHANGES).default([{}]),
  /** What is asked for on the way, and then taken back. */
  passing: CHANGES.default({}),
  /** Whether the robot may drive about although nothing is to change. */
  roams: z.boolean().default(false),
  /** A question that matches this is right too, if nothing moves. */
  asks: PATTERN.optional(),
  /** The words after the last turn must match all of `says`, and must not match `never`. */
  says: z.array(PATTERN).default([]),
  never: PATTERN.optional(),
  /** The things, in the order in which they must be picked up or switched. */
  order: z.array(z.string()).optional(),
  /** All the driving that is wanted: metres for `move`, and degrees for `turn`. */
  drives: z.tuple([z.enum(["move", "turn"]), z.string(), z.number()]).optional(),
  /** From the first turn, the span in which the deeds, or the words of `says`, are due. */
  dueMs: z.tuple([z.number(), z.number()]).optional(),
});

export type Dialogue = z.infer<typeof DIALOGUE>;
