import type { Usage } from "../../contracts/metering.ts";

export type OpenAiCounts = {
  input_tokens?: number;
  output_tokens?: number;
  input_token_details?: { audio_tokens?: number; cached_tokens_details?: { text_tokens?: number } };
  output_token_details?: { audio_tokens?: number };
} | null;

type ByModality = { modality: string; tokenCount: number }[];

export interface GeminiCounts {
  promptTokenCount?: number;
  responseTokenCount?: number;
  thoughtsTokenCount?: number;
  promptTokensDetails?: ByModality;
  responseTokensDetails?: ByModality;
}

export const openAiUsage = (model: string, counts?: OpenAiCounts): Usage => ({
  model,
  hosted: true,
  inputTokens: counts?.input_tokens,
  outputTokens: counts?.output_tokens,
  cachedTokens: counts?.input_token_details?.cached_tokens_details?.text_tokens,
  audioInputTokens: counts?.input_token_details?.audio_tokens,
  audioOutputTokens: counts?.output_token_details?.audio_tokens,
});

const soundIn = (parts?: ByModality) => parts?.find(({ modality }) => modality === "AUDIO")?.tokenCount;

/** Thinking is paid for as output. */
export const geminiUsage = (model: string, counts: GeminiCounts): Usage => ({
  model,
  hosted: true,
  inputTokens: counts.promptTokenCount ?? 0,
  outputTokens: (counts.responseTokenCount ?? 0) + (counts.thoughtsTokenCount ?? 0),
  audioInputTokens: soundIn(counts.promptTokensDetails),
  audioOutputTokens: soundIn(counts.responseTokensDetails),
});
