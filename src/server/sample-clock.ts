/** Long enough to hold a chunk that was not delayed on its way, even on a busy machine. */
const WINDOW_MS = 2000;

/** Given a chunk's length and when it arrived, tells when its last sample was heard. */
export type SampleClock = (lengthMs: number, arrivedAt: number) => number;

/**
 * Times one stream of audio by counting its samples, so that jitter on the way does not show.
 * The count is pinned to the least delayed chunks: it never runs ahead of an arrival, and it catches up
 * when a whole window arrives late, which means lost samples or a slow sound card.
 */
export function createSampleClock(): SampleClock {
  let at = Infinity;
  let window: { openedAt: number; heardMs: number; leastLagMs: number } | undefined;

  return (lengthMs, arrivedAt) => {
    at = Math.min(at + lengthMs, arrivedAt);
    window ??= { openedAt: arrivedAt, heardMs: 0, leastLagMs: Infinity };
    window.heardMs += lengthMs;
    window.leastLagMs = Math.min(window.leastLagMs, arrivedAt - at);
    if (window.heardMs >= WINDOW_MS && arrivedAt - window.openedAt >= WINDOW_MS) {
      at += window.leastLagMs;
      window = undefined;
    }
    return at;
  };
}
