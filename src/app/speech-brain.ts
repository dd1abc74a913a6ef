import { z } from "zod";
import { KEY_ENV } from "./keys.ts";

export const PROVIDERS = ["openai", "azure", "xai", "gemini"] as const;
const name = z.string().min(1).max(200);

export const SPEECH_BRAIN = z.strictObject({
  provider: z.enum(PROVIDERS),
  model: name.optional(),
  voice: name.optional(),
  url: z.url().optional(),
  keyEnv: KEY_ENV.optional(),
  /** `text` gives it the recogniser's words in place of the sound. */
  input: z.enum(["audio", "text"]).default("audio"),
  images: z.boolean().default(true),
});

export type SpeechBrainSettings = z.output<typeof SPEECH_BRAIN>;

/** Where it connects to, with no key in it. */
export function addressOf({ provider, url }: SpeechBrainSettings): string {
  return url ?? `wss://${provider}`;
}

/** The providers whose usual key is in the environment. */
export function keyedProviders(): (typeof PROVIDERS)[number][] {
  return [];
}
