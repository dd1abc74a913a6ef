import { durationMs } from "../contracts/audio.ts";
import type { Brain, BrainInput, BrainOutput, BrainSetup } from "../contracts/brain.ts";
import { after } from "../core/clock.ts";
import { messageOf } from "../core/errors.ts";
import { createQueue, type Queue } from "../core/queue.ts";
import type { Timeline } from "../core/timeline.ts";

export type Asked = Extract<BrainInput, { type: "turn" | "results" }>;

/** Sorts a brain's one stream of outputs into replies. Every reply ends, even if the brain never does. */
export interface BrainLink {
  readonly sees: boolean;
  readonly hears: boolean;
  readonly endsTurns: boolean;
  offers(tool: string): boolean;
  send(input: BrainInput): void;
  /** The outputs of one reply, without its "done". When the signal aborts, the reply is dropped. */
  ask(prompt: Asked, signal: AbortSignal): AsyncIterable<BrainOutput>;
}

/** Long enough for a server to load its model on the first request. */
const SILENCE_LIMIT_MS = 60_000;
/** More than the pieces of sound in the longest turn. */
const BACKLOG = 16_384;

/** What a brain says outside any reply goes to the timeline. */
export function linkBrain(
  brain: Brain,
  setup: BrainSetup,
  signal: AbortSignal,
  timeline?: Timeline,
): BrainLink {
  const input = createQueue<BrainInput>(BACKLOG);
  const replies = new Map<string, Queue<BrainOutput>>();
  let broken: string | undefined;
  signal.addEventListener("abort", () => input.close(), { once: true });

  function route(output: BrainOutput): void {
    const origin = { source: "brain" };
    const { audio, ...words } = { audio: undefined, ...output };
    timeline?.publish("brain.answered", { output: words, soundMs: audio && durationMs(audio) }, origin);
    if (output.type === "transcript")
      timeline?.publish("turn.transcribed", { id: output.id, text: output.text }, origin);
    else if (output.type === "boundary") timeline?.publish("turn.bounded", {}, origin);
    else if (output.type === "fallback")
      timeline?.publish("brain.changed", { fallback: output.active }, origin);
    else if (output.type === "warning" && !output.id)
      timeline?.publish("fault", { part: "brain", message: output.message }, origin);
    else replies.get(output.id)?.push(output);
  }

  void (async () => {
    try {
      for await (const output of brain.think(setup, input, signal)) route(output);
      broken = "The brain has ended.";
    } catch (error) {
      broken = messageOf(error);
    }
    for (const [id, outputs] of replies) outputs.push({ id, type: "error", message: broken });
  })();

  return {
    get sees() {
      return brain.sees === true;
    },
    get hears() {
      return brain.hears === "audio";
    },
    get endsTurns() {
      return brain.endsTurns === true;
    },
    offers: (tool) => setup.tools.some(({ name }) => name === tool),
    send: (message) => void input.push(message),
    async *ask(prompt, abort) {
      if (abort.aborted) return;
      const { id } = prompt;
      const outputs = createQueue<BrainOutput>(BACKLOG);
      const fail = (message: string): void => void outputs.push({ id, type: "error", message });
      const watch = (): (() => void) =>
        after(setup.clock, SILENCE_LIMIT_MS, () =>
          fail(`The brain was silent for ${SILENCE_LIMIT_MS / 1000} s.`),
        );
      const giveUp = (): void => outputs.close();
      abort.addEventListener("abort", giveUp);
      replies.set(id, outputs);
      if (broken) fail(broken);
      input.push(prompt);

      let unwatch = watch();
      let finished = false;
      try {
        for await (const output of outputs) {
          finished = output.type === "done";
          if (finished || abort.aborted) return;
          unwatch();
          unwatch = watch();
          yield output;
          if (output.type === "error") return;
        }
      } finally {
        unwatch();
        abort.removeEventListener("abort", giveUp);
        replies.delete(id);
        if (!finished) input.push({ type: "drop", id });
      }
    },
  };
}
