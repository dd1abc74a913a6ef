/** Quartz clocks differ by less than this, so evidence about an offset loses this much worth as it ages. */
const MOST_DRIFT = 200e-6;
/** Arrivals that are all this much later than before, for this long, mean that the device's clock was set back. */
const STEP_MS = 1000;
const STEP_LASTS_MS = 3000;
/** A reading that a device's answers date later than its arrival, or this much earlier, is on another clock. */
const MOST_DELAY_MS = 5000;
const SLACK_MS = 50;

/** Follows a device's clock, drift and steps included, by always trusting the best recent evidence. */
export interface ClockAlignment {
  /** The device was asked the time between these two moments of the session's clock. */
  answered(deviceMs: number, askedAt: number, answeredAt: number): void;
  /** Something that the device stamped has arrived. Without answers, the least delayed arrival sets the offset. */
  arrived(deviceMs: number, at: number): void;
  /** What is added to the device's time to give the session's. It is 0 until there is evidence. */
  offsetMs(): number;
}

export function createClockAlignment(): ClockAlignment {
  let answer: { offsetMs: number; errorMs: number; at: number } | undefined;
  let arrival: { offsetMs: number; at: number } | undefined;
  let lateSince: number | undefined;

  return {
    answered(deviceMs, askedAt, at) {
      const next = { offsetMs: (askedAt + at) / 2 - deviceMs, errorMs: (at - askedAt) / 2, at };
      const agedErrorMs = answer ? answer.errorMs + (at - answer.at) * MOST_DRIFT : Infinity;
      const stepped = answer && Math.abs(next.offsetMs - answer.offsetMs) > next.errorMs + agedErrorMs + 1;
      if (stepped || next.errorMs <= agedErrorMs) answer = next;
    },

    arrived(deviceMs, at) {
      const offsetMs = at - deviceMs;
      const lateMs = arrival ? offsetMs - arrival.offsetMs - (at - arrival.at) * MOST_DRIFT : 0;
      lateSince = lateMs > STEP_MS ? (lateSince ?? at) : undefined;
      if (lateMs <= 0 || at - (lateSince ?? at) >= STEP_LASTS_MS) arrival = { offsetMs, at };
    },

    offsetMs() {
      if (!answer || !arrival) return (answer ?? arrival)?.offsetMs ?? 0;
      const delayMs = arrival.offsetMs - answer.offsetMs;
      const agree = delayMs > -answer.errorMs - SLACK_MS && delayMs < MOST_DELAY_MS;
      // Nothing arrives before it is stamped, which bounds an answer that was slow.
      return agree ? Math.min(answer.offsetMs, arrival.offsetMs) : arrival.offsetMs;
    },
  };
}
