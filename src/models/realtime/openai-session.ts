import type { Entry, RealtimeSetup } from "../../contracts/realtime.ts";
import type { ProviderOptions, Turns } from "./channel.ts";
import { VOICE_RATE } from "./pcm.ts";
import type { Address } from "./socket.ts";

/** The providers that speak OpenAI's Realtime protocol, each with an accent. */
export type Dialect = "openai" | "azure" | "xai";

export function addressFor(dialect: Dialect, { url, key, model }: ProviderOptions): Address {
  const address = new URL(url);
  if (!address.searchParams.has("model")) address.searchParams.set("model", model);
  const header: Address["headers"] =
    dialect === "azure" ? { "api-key": `${key}` } : { authorization: `Bearer ${key}` };
  return { url: address.href, headers: key ? header : {} };
}

function detectionOf({ kind, eagerness, threshold, prefixMs, silenceMs }: Turns = {}): object {
  const passive = { create_response: false, interrupt_response: false };
  if (kind === "meaning") return { type: "semantic_vad", eagerness, ...passive };
  return {
    type: "server_vad",
    threshold,
    prefix_padding_ms: prefixMs,
    silence_duration_ms: silenceMs,
    ...passive,
  };
}

export function sessionFor(dialect: Dialect, options: ProviderOptions, setup: RealtimeSetup): object {
  const { voice, speed = 1, transcriber, noiseReduction } = options;
  const { instructions, onBoundary } = setup;
  const format = { type: "audio/pcm", rate: VOICE_RATE };
  const tools = setup.tools.map((tool) => ({ type: "function", ...tool }));
  const turn_detection = onBoundary ? detectionOf(options.turns) : null;
  const input = { format, ...(transcriber && !onBoundary && { transcription: { model: transcriber } }) };

  if (dialect === "xai")
    return { instructions, voice, turn_detection, tools, audio: { input, output: { format } } };
  const noise_reduction = noiseReduction && { type: `${noiseReduction}_field` };
  return {
    type: "realtime",
    instructions,
    tools,
    output_modalities: ["audio"],
    audio: {
      input: { ...input, turn_detection, noise_reduction },
      output: { format, voice, speed: Math.min(1.5, speed) },
    },
  };
}

export function itemFor(entry: Entry): object {
  if (entry.role === "result")
    return { type: "function_call_output", call_id: entry.callId, output: JSON.stringify(entry.result) };
  if (entry.role === "robot")
    return { type: "message", role: "assistant", content: [{ type: "output_text", text: entry.text }] };
  const part =
    entry.role === "picture"
      ? { type: "input_image", image_url: entry.url }
      : { type: "input_text", text: entry.text };
  return { type: "message", role: "user", content: [part] };
}
