import { held } from "../core/clock.ts";
import { messageOf } from "../core/errors.ts";
import { createQueue } from "../core/queue.ts";
import type { Call, Tool } from "../core/tool.ts";
import type { BrainInput, BrainOutput, BrainSetup, CallRecord } from "../vocabulary/brain.ts";
import { ModelCrashed, ModelUnreachable } from "../vocabulary/models.ts";
import type { ReplyKind } from "../vocabulary/topics.ts";

export type Said =
  | { type: "decided"; kind: ReplyKind; via: string }
  | { type: "speech"; text: string; atOnce?: boolean }
  | { type: "cancel" }
  | { type: "read" | "goal"; text: string }
  | { type: "warning"; message: string }
  | ({ type: "call" } & Call);

/**
 * The loop of a brain that answers each input by itself. Answers run side by side, each until it is
 * dropped, and each ends in "done" or "error".
 */
export function answerEach(
  { clock }: BrainSetup,
  input: AsyncIterable<BrainInput>,
  signal: AbortSignal,
  answer: (input: BrainInput, signal: AbortSignal) => AsyncIterable<Said> | undefined,
): AsyncIterable<BrainOutput> {
  const outputs = createQueue<BrainOutput>();
  const running = new Map<string, AbortController>();

  async function relay(id: string, said: AsyncIterable<Said>, abort: AbortSignal): Promise<void> {
    try {
      for await (const output of held(clock, said)) outputs.push({ id, ...output });
      outputs.push({ id, type: "done" });
    } catch (error) {
      const crashed = error instanceof ModelCrashed;
      if (!abort.aborted)
        outputs.push({
          id,
          type: "error",
          message: messageOf(error),
          crashed,
          unreachable: error instanceof ModelUnreachable,
        });
    } finally {
      running.delete(id);
    }
  }

  void (async () => {
    for await (const message of input) {
      if (message.type === "drop") running.get(message.id)?.abort();
      const controller = new AbortController();
      const abort = AbortSignal.any([signal, controller.signal]);
      const said = answer(message, abort);
      if (!said || !("id" in message)) continue;
      running.set(message.id, controller);
      void relay(message.id, said, abort);
    }
  })().then(() => outputs.close(), outputs.close);
  return outputs;
}

/**
 * What to say about calls that all succeeded, from their own reports. It is undefined if one gave a value
 * that only a language model can put into words.
 */
export function reportOf(
  calls: readonly CallRecord[],
  tools: readonly Tool[],
  name: (id: string) => string,
): string | undefined {
  const lines: string[] = [];
  for (const [index, { tool: toolName, args, outcome }] of calls.entries()) {
    const tool = tools.find((candidate) => candidate.name === toolName);
    const value = outcome?.status === "succeeded" ? outcome.value : undefined;
    // The steps on the way were announced, and seen to happen; only the last needs its ending said.
    const isStep = index < calls.length - 1 && tool?.intent !== undefined;
    if (tool?.report) lines.push((!isStep && tool.report(value, tool.input.parse(args), name)) || "");
    else if (typeof value === "string") lines.push(value);
    else if (value !== undefined && !tool?.intent) return undefined;
  }
  return lines.filter(Boolean).join(" ");
}
