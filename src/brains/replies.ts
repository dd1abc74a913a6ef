import type { BrainInput, BrainOutput, BrainSetup } from "../contracts/brain.ts";
import { ModelCrashed, ModelUnreachable } from "../contracts/models.ts";
import type { ReplyKind } from "../contracts/topics.ts";
import { held } from "../core/clock.ts";
import { messageOf } from "../core/errors.ts";
import { createQueue } from "../core/queue.ts";
import type { Call } from "../core/tool.ts";

export type Said =
  | { type: "decided"; kind: ReplyKind; via: string; doubtful?: boolean }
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
