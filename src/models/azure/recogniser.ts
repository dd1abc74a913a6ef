import { z } from "zod";
import { HEARING_RATE } from "../../contracts/audio.ts";
import type { Recogniser } from "../../contracts/models.ts";
import { encodeWav } from "../../io/wav.ts";

export interface AzureOptions {
  /** The region's or the resource's address. One with a path is used as it is. */
  url: string;
  key: string;
  /** Such as de-CH. */
  locale: string;
  post(
    url: URL,
    headers: Record<string, string>,
    body: Uint8Array,
    signal: AbortSignal,
  ): Promise<{ json(): Promise<unknown> }>;
}

const PATH = "/speech/recognition/conversation/cognitiveservices/v1";
const MOST_SAMPLES = 60 * HEARING_RATE;
const SURE_FROM = 0.7;

const RESULT = z.object({
  RecognitionStatus: z.enum(["Success", "NoMatch", "InitialSilenceTimeout", "BabbleTimeout"]),
  NBest: z.array(z.object({ Confidence: z.number(), Display: z.string() })).default([]),
});

/** Azure Speech's REST service for short audio. It hears one locale, and takes no names. */
export function connectAzureSpeech({ url, key, locale, post }: AzureOptions): Recogniser {
  const route = new URL(url);
  if (route.pathname === "/")
    route.pathname = route.hostname.endsWith(".cognitiveservices.azure.com") ? `/stt${PATH}` : PATH;
  // Only the detailed format has a confidence.
  for (const [name, value] of Object.entries({ language: locale, format: "detailed", profanity: "raw" }))
    route.searchParams.set(name, value);
  const headers = {
    "Ocp-Apim-Subscription-Key": key,
    "Content-Type": `audio/wav; codecs=audio/pcm; samplerate=${HEARING_RATE}`,
    Accept: "application/json",
  };

  return {
    remote: true,
    sureFrom: SURE_FROM,
    async transcribe(samples, _names, signal) {
      if (samples.length > MOST_SAMPLES)
        throw new Error("Azure Speech takes at most 60 s at a time. Say it in shorter turns.");
      const answer = await post(route, headers, encodeWav({ samples, rate: HEARING_RATE }), signal);
      const { data } = RESULT.safeParse(await answer.json());
      if (!data) throw new Error(`Azure Speech at ${route.origin} failed to read the sound. Try again.`);
      // The list is not sorted.
      const [best] = data.NBest.toSorted((a, b) => b.Confidence - a.Confidence);
      const text = (data.RecognitionStatus === "Success" && best?.Display.trim()) || "";
      return { text, confidence: text && best ? best.Confidence : 0 };
    },
  };
}
