import { z } from "zod";

export const TESTS = [
  "describe",
  "welch",
  "paired-t",
  "pairwise",
  "cohen-d",
  "mann-whitney",
  "wilcoxon",
  "games-howell",
  "manova",
  "rm-anova",
  "mixed-anova",
  "bayes-rm-anova",
] as const;

/** The factor whose levels are a trial's dialogue and its execution. */
export const PHASE = "phase";

const word = z.string().trim().min(1).max(200);

const ANALYSIS = z.strictObject({
  title: word.optional(),
  test: z.enum(TESTS),
  /** A recording's measures, such as durationS, and scores and answers, such as usability.overall. */
  measures: z.array(word).min(1).max(50),
  /** A factor of the study, one of `measures.groups`, or a choice in a questionnaire. */
  between: word.optional(),
  /** Factors of the study, or `phase`. */
  within: z.array(word).max(4).default([]),
  /** Keeps only these levels of factors, groups or `phase`. */
  where: z.record(word, z.union([word, z.array(word).min(1).max(50)])).default({}),
  sums: z.literal([2, 3]).default(2),
});

/** The study file's `analyses`. */
export const PLANNED_ANALYSES = z.array(ANALYSIS).max(100).default([]);

export type Analysis = z.output<typeof ANALYSIS>;
