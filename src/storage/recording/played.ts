import { type Audio, durationMs } from "../../contracts/audio.ts";

/** Turns what was sent to the speaker into what came out of it: later than it was sent, and only up to a flush. */
export function createPlayed(keep: (audio: Audio, startMs: number) => void) {
  let queue: { audio: Audio; startMs: number }[] = [];

  function advance(nowMs: number): void {
    queue = queue.flatMap(({ audio: { samples, rate }, startMs }) => {
      const due = Math.max(0, Math.floor(((nowMs - startMs) * rate) / 1000));
      if (due > 0) keep({ samples: samples.subarray(0, due), rate }, startMs);
      const rest = {
        audio: { samples: samples.subarray(due), rate },
        startMs: startMs + (1000 * due) / rate,
      };
      return due < samples.length ? [rest] : [];
    });
  }

  return {
    advance,
    play(audio: Audio, nowMs: number): void {
      const last = queue.at(-1);
      queue.push({ audio, startMs: Math.max(nowMs, last ? last.startMs + durationMs(last.audio) : 0) });
    },
    flush(nowMs: number): void {
      advance(nowMs);
      queue = [];
    },
  };
}
