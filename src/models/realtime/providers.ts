import type { RealtimeModel } from "../../contracts/realtime.ts";
import type { ProviderOptions } from "./channel.ts";
import { createGeminiLive } from "./gemini.ts";
import { createOpenAiRealtime } from "./openai.ts";

export const PROVIDERS = ["openai", "azure", "xai", "gemini"] as const;
export type Provider = (typeof PROVIDERS)[number];

/** Azure's address is this path at the user's own endpoint. */
export const AZURE_PATH = "/openai/v1/realtime";

export const USUAL: Record<Provider, { keys: string[]; url?: string; model: string; transcriber?: string }> =
  {
    openai: {
      keys: ["OPENAI_API_KEY"],
      url: "wss://api.openai.com/v1/realtime",
      model: "gpt-realtime-2.1",
      transcriber: "gpt-realtime-whisper",
    },
    // A transcriber would have to name a deployment of the user's own.
    azure: { keys: ["AZURE_OPENAI_API_KEY"], model: "gpt-realtime-2.1" },
    xai: {
      keys: ["XAI_API_KEY"],
      url: "wss://api.x.ai/v1/realtime",
      model: "grok-voice-latest",
      transcriber: "grok-transcribe",
    },
    gemini: {
      keys: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
      url: "wss://generativelanguage.googleapis.com/ws/google.ai.generativelanguage.v1beta.GenerativeService.BidiGenerateContent",
      model: "gemini-3.8-live",
    },
  };

export function createRealtimeModel(provider: Provider, options: ProviderOptions): RealtimeModel {
  return provider === "gemini" ? createGeminiLive(options) : createOpenAiRealtime(provider, options);
}
