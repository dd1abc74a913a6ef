import { z } from "zod";
import { type PhraseTable, phrase } from "../../../language/phrases.ts";

const name = z.string().trim().min(1).max(100);
const meaning = z.string().max(1000);
const few = (table: object): boolean => Object.keys(table).length <= 100;

/** What coders may mark. docs/recordings.md explains each key. */
export const SCHEME = z.strictObject({
  version: z.literal(1).optional(),
  name,
  codes: z.record(name, meaning).refine(few, "A scheme may have 100 codes").default({}),
  scales: z
    .record(name, z.strictObject({ points: z.int().min(2).max(11).default(5), about: meaning.default("") }))
    .refine(few, "A scheme may have 100 scales")
    .default({}),
  /** Coders may add others as they go. */
  themes: z.array(name).max(1000).default([]),
});
export type Scheme = z.output<typeof SCHEME>;

/** The categories of the CRIE paper, which names them and does not define them. */
const FAILURES = [
  "passive-wait",
  "redundant-retrieval",
  "missed-grab",
  "slippage",
  "task-model-uncertainty",
  "capability-miscalibration",
  "safety-avoidance",
  "safety-conflict",
];
const SCALES = ["clear", "timely", "useful"];

export function coordinationScheme(phrases: PhraseTable): Scheme {
  return {
    name: "coordination",
    codes: Object.fromEntries(FAILURES.map((code) => [code, phrase(phrases, `code.${code}`)])),
    scales: Object.fromEntries(
      SCALES.map((scale) => [scale, { points: 5, about: phrase(phrases, `scale.${scale}`) }]),
    ),
    themes: [],
  };
}
