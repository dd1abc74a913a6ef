import { z } from "zod";
import { MARKER_COLOURS } from "../../../contracts/metering.ts";
import { NAME } from "../questionnaires/schema.ts";

export const PHASES = ["dialogue", "execution"] as const;
export type Phase = "whole" | (typeof PHASES)[number];

const word = z.string().trim().min(1).max(200);
const perMillion = z.number().min(0).max(1e6);
const watts = z.number().min(0).max(1e5);

const AREA = z.union([
  /** The ids, labels or taught names of tracked things. */
  z.array(word).min(1).max(100),
  /** A circle round a coloured marker. Its radius is a share of the scene camera's width. */
  z.strictObject({ marker: z.enum(MARKER_COLOURS), radius: z.number().positive().max(0.5).default(0.08) }),
]);

/** For a million tokens. Sound and cached input cost as other tokens do, unless they have a price. */
const PRICE = z.strictObject({
  input: perMillion,
  output: perMillion,
  cachedInput: perMillion.optional(),
  audioInput: perMillion.optional(),
  audioOutput: perMillion.optional(),
});

/** Two groups of participants, by the sum of a measure over their trials. */
const GROUP = z.strictObject({
  measure: word,
  atLeast: z.number().default(1),
  did: word.default("yes"),
  didNot: word.default("no"),
  /** Those who did are grouped by this factor, beside one group of those who did not. */
  splitBy: word.optional(),
});

/** The study file's `measures`. Everything that a recording allows is measured; these only say how. */
export const MEASURES = z
  .strictObject({
    gazeFilter: z.enum(["attention", "fixation"]).default("attention"),
    areas: z.record(NAME, AREA).default({}),
    /** By the model's name. */
    prices: z.record(word, PRICE).default({}),
    currency: word.default("USD"),
    /** For the estimates, where nothing is measured. */
    energy: z
      .strictObject({
        idleWatts: watts.default(10),
        wattsPerCore: watts.default(8),
        hostedWhPerThousandTokens: z.number().min(0).max(1000).default(0.3),
      })
      .prefault({}),
    groups: z.record(NAME, GROUP).default({}),
    /** Whether trials that deviated from the study file are left out of the analyses. */
    excludeDeviated: z.boolean().default(false),
    /** Participants who are left out, each with the reason. */
    exclude: z.record(word, word).default({}),
  })
  .prefault({});

export type MeasureSettings = z.output<typeof MEASURES>;
