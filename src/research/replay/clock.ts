import { setImmediate as settle } from "node:timers/promises";
import { type Clock, createVirtualClock } from "../../core/clock.ts";

export interface ReplayClock extends Clock {
  /** Sleeps until this time, or until the signal aborts, and never rejects. */
  until(ms: number, signal?: AbortSignal): Promise<void>;
  /** As `until`, from inside work that the clock is holding for: a recorded model takes as long as the real one did. */
  lapse(ms: number, signal: AbortSignal): Promise<void>;
}

export function createReplayClock(): ReplayClock {
  const clock = createVirtualClock();
  /** Each piece of unfinished work, and what lets the clock go on without it. */
  const holding = new Map<Promise<unknown>, () => void>();
  const lapses = new Set<Set<Promise<unknown>>>();

  function grip(work: Promise<unknown>): void {
    const { promise, resolve } = Promise.withResolvers<void>();
    holding.get(work)?.();
    holding.set(work, resolve);
    void clock.hold(promise);
  }

  async function until(ms: number, signal?: AbortSignal): Promise<void> {
    // Rounding can wake it a hair early.
    while (clock.now() < ms && !signal?.aborted) await clock.sleep(ms - clock.now(), signal).catch(() => {});
  }

  return {
    now: clock.now,
    sleep: clock.sleep,
    until,
    async hold(work) {
      const own = Promise.resolve(work).then((value) => value);
      grip(own);
      try {
        return await own;
      } finally {
        holding.get(own)?.();
        holding.delete(own);
      }
    },
    async lapse(ms, signal) {
      if (ms <= clock.now()) return;
      // The caller's caller takes its hold only after this has begun.
      await clock.hold(settle());
      const released = new Set(holding.keys());
      for (const release of holding.values()) release();
      lapses.add(released);
      await until(ms, signal);
      lapses.delete(released);
      // Any of it may be what another lapse is inside, and holding for that would stop the clock for good.
      for (const work of released)
        if (holding.has(work) && ![...lapses].some((other) => other.has(work))) grip(work);
    },
  };
}
