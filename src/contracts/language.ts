import { z } from "zod";
import { HEARING_WORDS } from "./hearing-words.ts";
import { LEXICON } from "./lexicon-file.ts";
import { OFFER } from "./offers.ts";
import { RULE } from "./rules.ts";
import { VISION_WORDS } from "./vision-words.ts";

const words = z.array(z.string());
const phrases = z.record(z.string(), z.string());
const args = z.record(z.string(), z.unknown());

/** The first template is used whose `when` matches and whose placeholders all have values. */
const templates = z.array(z.union([z.string(), z.strictObject({ when: args, say: z.string() })]));
export type Templates = z.infer<typeof templates>;

const wording = z.record(
  z.string(),
  z.strictObject({
    examples: z.array(z.union([z.string(), z.strictObject({ say: z.string(), args })])).optional(),
    intent: templates.optional(),
    report: templates.optional(),
  }),
);

const part = z.string().max(20_000);
export const CODE_PROMPT = z.strictObject({
  setup: part,
  input: part,
  reasoning: part,
  api: part,
  examples: part,
  output: part,
});
export type CodePrompt = z.infer<typeof CODE_PROMPT>;

/** What tells two things of one kind and colour apart. */
export const DISTINCTIONS = ["left", "middle", "right", "small", "large", "near", "far"] as const;
export type Distinction = (typeof DISTINCTIONS)[number];

/** A language is a folder with one YAML file for each of these. The English files explain every key. */
export const LANGUAGE_FILES = {
  conversation: z.strictObject({
    instructions: z.object({
      persona: z.string(),
      presets: phrases,
      tools: z.string(),
    }),
    words: z.object({
      stop: words,
      hush: words,
      backchannel: words,
      correction: words,
      negation: words,
      denial: words,
      promises: words,
      claims: words,
      self: words,
      condition: words,
      affirmation: words,
      resume: words,
      repeat: words,
      also: words,
      ownNames: words,
      leadIn: words,
      fillers: words,
      tail: words,
      definite: words,
      indefinite: words,
      every: words,
      pointing: words,
      anaphor: words,
      placeholder: words,
      other: words,
      speaker: words,
      here: words,
      locative: words,
      grammar: words,
      plurals: words,
      singulars: words,
      colours: words,
      ordinals: words,
      distinctions: z.record(z.enum(DISTINCTIONS), words),
      numbers: z.record(z.string(), z.number()),
    }),
    phrases,
  }),
  tools: z.object({ wording }),
  examples: z.object({ chat: words, tasks: words, dangerous: words, claims: words, remarks: words }),
  agent: z.strictObject({
    lesson: z.strictObject({
      rules: z.string(),
      scene: z.string(),
      turns: z.array(z.tuple([z.string(), z.string()])),
      cues: z.record(z.string(), z.string()).default({}),
      arrival: z.string(),
    }),
    kinds: z.strictObject({ rules: z.string(), members: words, others: words }),
    danger: z.strictObject({ rules: z.string(), safe: words, dangerous: words }),
    alarm: z.strictObject({ rules: z.string(), harmless: words, warning: words }),
  }),
  alarms: z.strictObject({ alarming: words, harmless: words }),
  code: CODE_PROMPT,
  realtime: z.strictObject({ rules: z.string(), cancel: z.string(), detecting: z.string() }),
  lexicon: LEXICON,
  models: z.object({
    voice: z.string().optional(),
    recogniserPrompt: z.string().max(200).default(""),
  }),
  hearing: HEARING_WORDS,
  vision: VISION_WORDS,
  looking: phrases,
  people: phrases,
  teamwork: phrases,
  arm: phrases,
  body: phrases,
  offers: z.strictObject({ offers: z.array(OFFER) }),
  toolbox: z.strictObject({
    wording,
    phrases,
    jokes: words,
    rules: z.array(RULE),
    /** The right answer comes first. */
    quiz: z.array(z.tuple([z.string(), z.string(), z.string(), z.string(), z.string()])),
  }),
  memory: z.strictObject({ wording, phrases }),
  later: z.strictObject({ wording, phrases }),
  web: z.strictObject({ wording, phrases }),
  measures: z.strictObject({ questions: words }),
  simulator: phrases,
  console: phrases,
  review: phrases,
  study: phrases,
};

export type Language = { /** Its code, such as "de". */ tag: string } & {
  [File in keyof typeof LANGUAGE_FILES]: z.infer<(typeof LANGUAGE_FILES)[File]>;
};
export type Words = Language["conversation"]["words"];
