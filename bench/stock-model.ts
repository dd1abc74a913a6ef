import type { ChatHistoryItem, ChatModelFunctions, ChatModelResponse, GbnfJsonSchema } from "node-llama-cpp";
import type { Briefing, LanguageModel, ModelOutput, ModelRequest } from "../src/contracts/language-model.ts";
import { createQueue } from "../src/core/queue.ts";
import { ggufOf } from "../src/models/llama/model-file.ts";
import { planFor } from "../src/setup/profile.ts";
import type { BenchScope } from "./benchmark.ts";

const MOST_TOKENS = 200;
/** The library's description of the tools is longer than ours. */
const CONTEXT_TOKENS = 8192;

/** The library's grammar requires every property, so an optional one may be null, as its guide advises. */
function functionsOf({ tools }: Briefing): ChatModelFunctions {
  return Object.fromEntries(
    tools.map(({ name, description, parameters: { properties = {}, required = [] } }) => {
      const fields = Object.entries(properties).map(([key, schema]) => [
        key,
        required.includes(key)
          ? schema
          : { oneOf: [{ type: "null" }, schema], description: schema.description },
      ]);
      const params: GbnfJsonSchema = { type: "object", properties: Object.fromEntries(fields) };
      return [name, { description, params: fields.length > 0 ? params : undefined }];
    }),
  );
}

/** The scene comes before the talk, so that the library's cache holds for as long as nothing in it changes. */
export function chatOf({ briefing, history, context, text }: ModelRequest): ChatHistoryItem[] {
  const system = [briefing.persona, briefing.toolRules].join("\n");
  const chat: ChatHistoryItem[] = [{ type: "system", text: system }];
  function tell(words: string): void {
    const last = chat.at(-1);
    if (last?.type === "user") last.text += `\n${words}`;
    else chat.push({ type: "user", text: words });
  }
  function answer(...response: ChatModelResponse["response"]): void {
    const last = chat.at(-1);
    if (last?.type === "model") last.response.push(...response);
    else chat.push({ type: "model", response });
  }
  if (context.length > 0) tell(context.join("\n"));
  for (const message of history) {
    if (message.role === "robot") answer(message.text);
    else if (message.role !== "calls") tell(message.text);
    else
      for (const { tool, args, outcome } of message.calls)
        answer({ type: "functionCall", name: tool, params: args, result: outcome ?? "running" });
  }
  if (text !== undefined) tell(text);
  answer();
  return chat;
}

/**
 * The agent's baseline: the embedded model's GGUF with node-llama-cpp's own function calling, and thinking off.
 * `LlamaChat` is what `LlamaChatSession` runs on. It hands the calls back, which lets the robot run them.
 */
export async function loadStockModel({ config, models }: BenchScope): Promise<LanguageModel> {
  const { hub, threads } = models.setup;
  // This settles which of the profile's models is in use, and starts no process.
  await models.language({ ...config, brain: { ...config.brain, server: undefined } });
  const modelPath = await ggufOf(models.chosen.language ?? planFor(config).models.language[0] ?? "", hub);
  const { getLlama, LlamaChat, LlamaLogLevel, resolveChatWrapper } = await import("node-llama-cpp");
  const llama = await getLlama({ build: "never", logLevel: LlamaLogLevel.error, maxThreads: threads });
  const model = await llama.loadModel({ modelPath });
  const context = await model.createContext({ contextSize: CONTEXT_TOKENS, threads });
  const chat = new LlamaChat({
    contextSequence: context.getSequence(),
    chatWrapper: resolveChatWrapper(model, {
      customWrapperSettings: {
        jinjaTemplate: { additionalRenderParameters: { enable_thinking: false } },
        qwen: { thoughts: "discourage" },
      },
    }),
  });
  let known = "";

  return {
    /** It reads only the fixed prompt ahead. */
    async prepare({ briefing }, signal) {
      if (known === JSON.stringify(briefing)) return;
      const fixed = chatOf({ briefing, history: [], context: [] }).slice(0, 1);
      await chat.loadChatAndCompleteUserMessage(fixed, {
        functions: functionsOf(briefing),
        maxTokens: 0,
        signal,
      });
      known = JSON.stringify(briefing);
    },
    reply(request, signal) {
      const outputs = createQueue<ModelOutput>();
      chat
        .generateResponse(chatOf(request), {
          functions: functionsOf(request.briefing),
          temperature: config.brain.temperature ?? 0,
          maxTokens: MOST_TOKENS,
          budgets: { thoughtTokens: 0 },
          onTextChunk: (text) => outputs.push({ type: "text", text }),
          signal,
        })
        .then(({ functionCalls = [] }) => {
          for (const { functionName, params } of functionCalls) {
            const given = Object.entries(params ?? {}).filter(([, value]) => value !== null && value !== "");
            outputs.push({ type: "call", tool: functionName, args: Object.fromEntries(given) });
          }
        })
        .then(() => outputs.close(), outputs.close);
      return outputs;
    },
  };
}
