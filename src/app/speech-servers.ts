import { z } from "zod";
import type { Recogniser, Synthesiser } from "../vocabulary/models.ts";
import { HTTP_URL, KEY_ENV } from "./keys.ts";

const name = z.string().min(1).max(200);

export const RECOGNISER_SERVER = z.strictObject({
  kind: z.enum(["openai", "azure"]).default("openai"),
  url: HTTP_URL,
  model: name.optional(),
  keyEnv: KEY_ENV.optional(),
});

export const VOICE_SERVER = z.strictObject({
  url: HTTP_URL,
  model: name,
  voice: name,
  keyEnv: KEY_ENV.optional(),
});

/** `languages` are the session's codes, its own first. */
export function connectRecogniser(
  _server: z.output<typeof RECOGNISER_SERVER>,
  _languages: readonly string[],
): Recogniser {
  throw new Error("Not built.");
}

export function connectVoice(_server: z.output<typeof VOICE_SERVER>, _speed: number): Synthesiser {
  throw new Error("Not built.");
}
