import { z } from "zod";
import type { Recogniser, Synthesiser } from "../contracts/models.ts";
import { connectAzureSpeech } from "../models/azure/recogniser.ts";
import { createPost } from "../models/openai/post.ts";
import { connectTranscriptions } from "../models/openai/recogniser.ts";
import { connectSpeech } from "../models/openai/voice.ts";
import { HTTP_URL, KEY_ENV, keyIn } from "./keys.ts";

const name = z.string().min(1).max(200);

export const RECOGNISER_SERVER = z.strictObject({
  kind: z.enum(["openai", "azure"]).default("openai"),
  url: HTTP_URL,
  model: name.optional(),
  keyEnv: KEY_ENV.optional(),
  locale: z
    .string()
    .regex(/^[a-z]{2,3}(-[A-Za-z]{2,10})+$/, "must be a language and a region, such as de-CH")
    .optional(),
});

export const VOICE_SERVER = z.strictObject({
  url: HTTP_URL,
  model: name,
  voice: name,
  keyEnv: KEY_ENV.optional(),
  rate: z.int().min(8000).max(96_000).optional(),
});

const DEFAULT_MODEL = "whisper-1";
const AZURE_KEY_ENV = "AZURE_SPEECH_KEY";
const OPENAI_RATE = 24_000;

/** A language with its likeliest region: de-DE for de. */
function localeOf(code = "en"): string {
  const { language, region } = new Intl.Locale(code).maximize();
  return `${language}-${region}`;
}

/** `languages` are the session's codes, its own first. */
export function connectRecogniser(
  { kind, url, model = DEFAULT_MODEL, keyEnv, locale }: z.output<typeof RECOGNISER_SERVER>,
  languages: readonly string[],
): Recogniser {
  const key = keyIn(keyEnv ?? (kind === "azure" ? AZURE_KEY_ENV : undefined), "hearing.server.keyEnv");
  const post = createPost({ setting: "hearing.server", key });
  return kind === "azure"
    ? connectAzureSpeech({ url, key: key ?? "", locale: locale ?? localeOf(languages[0]), post })
    : connectTranscriptions({ url, model, key, languages: [...new Set(languages)], post });
}

export function connectVoice(
  { keyEnv, rate = OPENAI_RATE, ...server }: z.output<typeof VOICE_SERVER>,
  speed: number,
): Synthesiser {
  const key = keyIn(keyEnv, "voice.server.keyEnv");
  return connectSpeech({ ...server, key, speed, rate, post: createPost({ setting: "voice.server", key }) });
}
