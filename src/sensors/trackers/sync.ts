import { messageOf } from "../../core/errors.ts";
import { createQueue } from "../../core/queue.ts";
import type { Scope } from "../../core/tool.ts";
import type { Mark, Recorder } from "./device.ts";

const SYNC_EVERY_MS = 10_000;
const MOST_WAITING = 256;

/**
 * Writes the session's moments into a device's recording until the scope's signal aborts. The names hold ids
 * and the names of tools, and nothing that anybody said.
 */
export function sendSyncEvents(
  scope: Scope,
  tracker: string,
  recorder: Recorder,
  offsetMs: () => number,
): void {
  const { clock, timeline, signal } = scope;
  const marks = createQueue<Mark>(MOST_WAITING);
  const mark = (name: string, at: number): void =>
    void marks.push({ name: `rapport.${name}`, at: Math.round(at), deviceMs: at - offsetMs() });

  timeline.on(
    ["turn.committed", "run.started", "run.ended"],
    ({ topic, data, at }) => {
      if (topic === "run.started") return mark(`run.start ${data.id} ${data.tool}`, at);
      // A refused call never started, and its tool's name is whatever a model wrote.
      if (topic === "run.ended")
        return data.outcome.status === "refused"
          ? undefined
          : mark(`run.end ${data.id} ${data.outcome.status}`, at);
      mark(`turn.start ${data.id}`, data.startMs);
      mark(`turn.end ${data.id}`, data.endMs);
    },
    signal,
  );

  async function tick(): Promise<void> {
    for (let name = "start"; ; name = "sync") {
      mark(name, clock.now());
      await clock.sleep(SYNC_EVERY_MS, signal);
    }
  }

  async function send(): Promise<void> {
    let failing = false;
    for await (const next of marks) {
      try {
        await recorder.mark(next, signal);
        failing = false;
      } catch (error) {
        if (signal.aborted) return;
        const message = `A sync event did not reach the recording on ${tracker}. ${messageOf(error)}`;
        if (!failing) timeline.publish("fault", { part: tracker, message }, { source: tracker });
        failing = true;
      }
    }
  }

  tick().catch(() => marks.close());
  void send();
}
