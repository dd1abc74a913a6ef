import { expect, it } from "vitest";
import type { Usage } from "../../contracts/metering.ts";
import { createVirtualClock } from "../../core/clock.ts";
import { createRealtimeModel } from "./providers.ts";
import type { Dial } from "./socket.ts";

const COUNTS = {
  input_tokens: 50,
  input_token_details: { audio_tokens: 20 },
  output_tokens: 9,
  output_token_details: { audio_tokens: 6 },
};
const sound = (tokenCount: number) => [
  { modality: "TEXT", tokenCount: 1 },
  { modality: "AUDIO", tokenCount },
];
const usageMetadata = {
  promptTokenCount: 50,
  responseTokenCount: 7,
  thoughtsTokenCount: 2,
  promptTokensDetails: sound(20),
  responseTokensDetails: sound(6),
};

it.each([
  ["openai", { type: "session.updated" }, { type: "response.done", response: { usage: COUNTS } }],
  ["xai", { type: "session.updated" }, { type: "response.done", response: { usage: {} }, usage: COUNTS }],
  ["gemini", { setupComplete: {} }, { usageMetadata }],
] as const)("passes on the tokens that %s counts", async (provider, ...messages) => {
  const used: Usage[] = [];
  const dial: Dial = (_, { message }) => {
    queueMicrotask(() => messages.forEach((one) => void message(one)));
    return { send() {}, close() {} };
  };
  const options = { clock: createVirtualClock(), dial, url: "ws://127.0.0.1", model: "any" };
  const model = createRealtimeModel(provider, { ...options, onUsage: (usage) => used.push(usage) });
  (await model.connect({ instructions: "", tools: [] }, new AbortController().signal)).close();
  expect(used).toEqual([
    {
      model: "any",
      hosted: true,
      inputTokens: 50,
      outputTokens: 9,
      audioInputTokens: 20,
      audioOutputTokens: 6,
    },
  ]);
});
