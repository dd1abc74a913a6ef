import OpenAI from "openai";
import type { ChatCompletionChunk } from "openai/resources/chat/completions";
import { messageOf } from "../../core/errors.ts";
import type { LanguageModel, ModelOutput } from "../../vocabulary/language-model.ts";
import { messagesFor } from "./messages.ts";

export interface ServerOptions {
  /** Ends in /v1 as a rule. */
  url: string;
  model: string;
  key?: string;
  /** Null leaves it out, for the models that refuse it. */
  temperature: number | null;
  /** Whether the model takes pictures. */
  images?: boolean;
}

interface PartialCall {
  id?: string;
  index?: number;
  name: string;
  json: string;
}

/** Servers differ in which of `id` and `index` they send, so a new id starts a call and anything else merges by index. */
function merge(calls: PartialCall[], delta: ChatCompletionChunk.Choice.Delta.ToolCall): void {
  const { id, index, function: part } = delta;
  let call = id ? calls.find((known) => known.id === id) : calls.findLast((known) => known.index === index);
  if (!call || (!id && part?.name && call.name)) {
    call = { id, index, name: "", json: "" };
    calls.push(call);
  }
  call.name ||= part?.name ?? "";
  const fragment: unknown = part?.arguments ?? "";
  call.json += typeof fragment === "string" ? fragment : JSON.stringify(fragment);
}

function finished({ name, json }: PartialCall): ModelOutput {
  try {
    // Models write null or "" for an optional argument that they mean to leave out.
    const given = Object.entries(JSON.parse(json.trim() || "{}")).filter(
      ([, value]) => value !== null && value !== "",
    );
    return { type: "call", tool: name, args: Object.fromEntries(given) };
  } catch {
    throw new Error(`the arguments that it gave for ${name} are not a JSON object`);
  }
}

/** Some servers leave a model's thinking in its text, where it must not be spoken. */
function withoutThinking(text: string): string {
  const opening = text.trimStart();
  if ("<think>".startsWith(opening)) return "";
  return opening.startsWith("<think>") ? (opening.split("</think>")[1] ?? "") : text;
}

/** Any server of OpenAI's Chat Completions: Ollama, llama.cpp, vLLM or a hosted one. */
export function connectChatServer({ url, model, key, temperature, images }: ServerOptions): LanguageModel {
  const client = new OpenAI({ baseURL: url, apiKey: key ?? "none", maxRetries: 1, timeout: 50_000 });
  return {
    reasons: true,
    sees: images,
    async *reply(request, signal) {
      const calls: PartialCall[] = [];
      const tools = request.briefing.tools.map(({ name, description, parameters }) => ({
        type: "function" as const,
        function: {
          name,
          description,
          parameters: JSON.parse(
            JSON.stringify(parameters, (field, value) =>
              field === "refers" && typeof value === "string" ? undefined : value,
            ),
          ),
        },
      }));
      let text = "";
      try {
        const stream = await client.chat.completions.create(
          {
            model,
            stream: true,
            ...(temperature !== null && { temperature }),
            messages: messagesFor(request),
            ...(tools.length > 0 && { tools }),
          },
          { signal },
        );
        for await (const chunk of stream) {
          const delta = chunk.choices[0]?.delta;
          const spoken = withoutThinking(text).length;
          text += delta?.content ?? "";
          const fresh = withoutThinking(text).slice(spoken);
          if (fresh) yield { type: "text", text: fresh };
          for (const part of delta?.tool_calls ?? []) merge(calls, part);
        }
        signal.throwIfAborted();
        // All are parsed before any is given, so that a broken one cannot leave a plan half made.
        yield* calls.map(finished);
      } catch (error) {
        signal.throwIfAborted();
        const why = key ? messageOf(error).replaceAll(key, "[key]") : messageOf(error);
        throw new Error(`The model server at ${url} failed: ${why}. Run "rapport doctor" to check it.`);
      }
    },
  };
}
