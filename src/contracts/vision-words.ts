import { z } from "zod";
import { COLOURS } from "./vision.ts";

const words = z.array(z.string());

/** languages/en/vision.yaml explains each key. */
export const VISION_WORDS = z.strictObject({
  colours: z.record(z.enum(COLOURS), words.min(1)),
  names: z.record(z.string(), z.tuple([z.string(), z.string()])),
  otherNames: z.record(z.string(), words),
  articles: words,
  colourless: words,
  counts: words.min(1),
  vowels: words,
  phrases: z.record(z.string(), z.string()),
});

export type VisionWords = z.infer<typeof VISION_WORDS>;
