import { z } from "zod";
import { HEARING_WORDS } from "./hearing-words.ts";
import { LEXICON } from "./lexicon-file.ts";

const words = z.array(z.string());
export const PHRASES = z.record(z.string(), z.string());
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

/** The shape of a file that words some tools, and has phrases. */
export const WORDED = z.strictObject({ wording, phrases: PHRASES });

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

/** A language is a folder with one YAML file for each of these, and for each of the features'. The English files explain every key. */
export const LANGUAGE_FILES = {
  conversation: z.strictObject({
    instructions: z.object({
      persona: z.string(),
      presets: PHRASES,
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
      askingPast: words,
      having: words.default([]),
      pastVerbs: words.default([]),
      you: words.default([]),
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
    phrases: PHRASES,
  }),
  tools: z.object({ wording }),
  examples: z.object({ chat: words, tasks: words, dangerous: words, claims: words, remarks: words }),
  agent: z.strictObject({
    lesson: z.strictObject({
      rules: z.string(),
      scene: z.string(),
      turns: z.array(z.tuple([z.string(), z.string()])),
      arrival: z.string(),
    }),
    kinds: z.strictObject({ rules: z.string(), members: words, others: words }),
    danger: z.strictObject({ rules: z.string(), safe: words, dangerous: words }),
    alarm: z.strictObject({ rules: z.string(), harmless: words, warning: words }),
  }),
  alarms: z.strictObject({ alarming: words, harmless: words }),
  addressee: z.strictObject({ addressed: words, overheard: words }),
  code: CODE_PROMPT,
  realtime: z.strictObject({ rules: z.string(), cancel: z.string(), detecting: z.string() }),
  lexicon: LEXICON,
  models: z.object({
    voice: z.string().optional(),
    otherVoices: z.array(z.string()).optional(),
    recogniserPrompt: z.string().max(200).default(""),
  }),
  hearing: HEARING_WORDS,
  looking: PHRASES,
  body: PHRASES,
  measures: z.strictObject({ questions: words }),
  simulator: PHRASES,
  console: PHRASES,
  review: PHRASES,
  study: PHRASES,
};

type Read<Files> = { [File in keyof Files]: z.output<Files[File]> };
type AllOf<Union> = (Union extends unknown ? (one: Read<Union>) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

/** Each feature merges in the schemas of its files, under its own name. */
export interface FeatureWords {
  base: typeof LANGUAGE_FILES;
}

/** `tag` is its code, such as "de". `inflected` names the features' files whose phrases follow its grammar. */
export type BaseLanguage = { tag: string; inflected: string[] } & Read<typeof LANGUAGE_FILES>;
export type Language = BaseLanguage & AllOf<FeatureWords[keyof FeatureWords]>;
export type Words = Language["conversation"]["words"];

/** The wording of every built-in tool, whichever file has it. */
export const wordingOf = (language: Language): Language["tools"]["wording"] =>
  Object.assign(
    {},
    ...Object.values<unknown>(language).map((file) => Object(file).wording),
    language.tools.wording,
  );
