import { z } from "zod";
import { COLOURS } from "../../contracts/vision.ts";

const words = z.array(z.string());

export const SIDES = ["left", "right", "above", "below"] as const;
export type Side = (typeof SIDES)[number];
const CUES = [
  "count",
  "colour",
  "presence",
  "obstacle",
  "what",
  "pointing",
  "or",
  "somebody",
  "definite",
  "indefinite",
  "light",
  "plain",
] as const;
export type Cue = (typeof CUES)[number];

/** words/en/vision.yaml explains each key. */
const VISION_WORDS = z.strictObject({
  colours: z.record(z.enum(COLOURS), words.min(1)),
  names: z.record(z.string(), z.tuple([z.string(), z.string()])),
  otherNames: z.record(z.string(), words),
  articles: words,
  colourless: words,
  counts: words.min(1),
  vowels: words,
  cues: z.record(z.enum([...CUES, ...SIDES]), words),
  openings: words,
  states: words,
  phrases: z.record(z.string(), z.string()),
});

export type VisionWords = z.infer<typeof VISION_WORDS>;

export const WORDS = { folder: import.meta.dirname, files: { vision: VISION_WORDS }, inflected: ["vision"] };

declare module "../../contracts/language.ts" {
  interface FeatureWords {
    vision: typeof WORDS.files;
  }
}
