import type { Status } from "../contracts/topics.ts";
import type { Runner } from "../core/runner.ts";
import type { Timeline } from "../core/timeline.ts";
import type { Run } from "../core/tool.ts";

export interface StatusWatch {
  /** Publishes the status if it has changed. Call it after any change that is not an event. */
  refresh(): void;
  idle(signal?: AbortSignal): Promise<void>;
}

/** The status is derived, never set: from the latch, the runs and the open exchanges. A held run waits for the person. */
export function watchStatus(
  timeline: Timeline,
  runner: Runner,
  { isBusy, isHeld }: { isBusy(): boolean; isHeld(run: Run): boolean },
  signal: AbortSignal,
): StatusWatch {
  const waiting = new Set<() => void>();
  const runs = () => runner.active().filter((run) => run.actor !== "idle" && !isHeld(run));
  let current: Status | undefined;

  function derive(): Status {
    if (runner.halted) return "error";
    const speech = runs().filter(({ claims }) => claims.includes("voice"));
    const playing = timeline.latest("voice.clause")?.data.runId;
    if (speech.some(({ id }) => id === playing)) return "speaking";
    if (runs().length > speech.length) return "acting";
    return speech.length > 0 || isBusy() ? "thinking" : "listening";
  }

  const isIdle = (): boolean =>
    signal.aborted || (!isBusy() && runs().length === 0 && !timeline.latest("speech.changed")?.data.speaking);

  function refresh(): void {
    const status = derive();
    if (status !== current) {
      current = status;
      timeline.publish("status.changed", { status });
    }
    if (isIdle()) for (const wake of waiting) wake();
  }

  timeline.on(
    ["run.started", "run.ended", "voice.clause", "halt.changed", "speech.changed", "question.changed"],
    refresh,
    signal,
  );
  signal.addEventListener("abort", refresh, { once: true });
  refresh();

  return {
    refresh,
    async idle(abort) {
      while (!isIdle()) {
        abort?.throwIfAborted();
        const { promise, resolve } = Promise.withResolvers<void>();
        const wake = (): void => resolve();
        waiting.add(wake);
        abort?.addEventListener("abort", wake);
        await promise;
        waiting.delete(wake);
        abort?.removeEventListener("abort", wake);
      }
    },
  };
}
