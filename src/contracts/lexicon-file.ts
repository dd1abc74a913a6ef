import { z } from "zod";

const words = z.array(z.string().min(1));
const table = <T extends z.ZodType>(value: T) => z.record(z.string(), value).default({});
const noun = z
  .string()
  .regex(/^[^/]+\/[^/]+(\/[^/]+)?$/, 'Write a noun as "word/gender" or "word/gender/plural".');

/** languages/en/lexicon.yaml explains each key. */
export const LEXICON = z.strictObject({
  nouns: table(z.array(noun).min(1)),
  colours: table(words.min(1)),
  inside: words.default([]),
  forms: table(z.record(z.string(), z.tuple([z.string(), z.string()], z.string()))),
  unchanged: words.default([]),
  genderByEnding: table(z.string()),
  agreement: table(z.record(z.string(), z.string())),
  pronouns: table(z.record(z.string(), z.string())),
  contractions: table(z.string()),
  capitalNouns: z.boolean().default(false),
});
export type Lexicon = z.infer<typeof LEXICON>;
