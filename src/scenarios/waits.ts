import { after } from "../core/clock.ts";
import type { Session } from "../setup/session.ts";
import type { Step } from "./scenario-file.ts";

export type Condition = Exclude<Step["wait"], number | undefined>;

export const PATIENCE_MS = 600_000;

export interface Waits {
  /** Whether the condition holds, or has held at some time after `sinceMs`, before patience runs out. */
  until(condition: Condition, sinceMs: number): Promise<boolean>;
}

export function watchConditions(session: Session, signal: AbortSignal): Waits {
  const { clock, timeline } = session;
  const active = { moving: new Set<number>(), speaking: new Set<number>() };
  const beganAt = { moving: -Infinity, speaking: -Infinity };

  timeline.on(
    ["run.started", "voice.clause", "run.ended"],
    ({ topic, data }) => {
      if (topic === "run.ended") {
        for (const runs of Object.values(active)) runs.delete(data.id);
      } else if (topic === "voice.clause") {
        active.speaking.add(data.runId);
        beganAt.speaking = clock.now();
      } else if (data.actor !== "idle" && data.claims.some((claim) => claim === "base" || claim === "arm")) {
        active.moving.add(data.id);
        beganAt.moving = clock.now();
      }
    },
    signal,
  );

  function occurs(condition: Exclude<Condition, "idle">, sinceMs: number, abort: AbortSignal): Promise<void> {
    const isMet = (): boolean =>
      condition === "done"
        ? timeline.latest("plan.changed")?.data.status === "done"
        : condition === "holding"
          ? timeline.latest("robot.moved")?.data.holding !== undefined
          : active[condition].size > 0 || beganAt[condition] >= sinceMs;
    return new Promise((resolve, reject) => {
      if (isMet()) return resolve();
      timeline.on(
        ["run.started", "voice.clause", "robot.moved", "plan.changed"],
        () => isMet() && resolve(),
        abort,
      );
      abort.addEventListener("abort", () => reject(abort.reason), { once: true });
    });
  }

  return {
    async until(condition, sinceMs) {
      signal.throwIfAborted();
      const patience = new AbortController();
      const abort = AbortSignal.any([signal, patience.signal]);
      after(clock, PATIENCE_MS, () => patience.abort(), abort);
      try {
        await (condition === "idle" ? session.idle(abort) : occurs(condition, sinceMs, abort));
        return true;
      } catch (error) {
        if (patience.signal.aborted) return false;
        throw error;
      } finally {
        patience.abort();
      }
    },
  };
}
