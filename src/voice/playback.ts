import { type Audio, durationMs } from "../contracts/audio.ts";
import type { Scope } from "../core/tool.ts";
import "../contracts/topics.ts";

/** One utterance on its way to the speaker. It can be paused, and goes on from the sample where it was. */
export interface Playback {
  /** Sends a sound, or a silence of that many ms, once at most `leadMs` is left to play. Gives when it will start. */
  send(sound: Audio | number, leadMs: number): Promise<number>;
  /** Resolves when all that was sent has been played. */
  drain(): Promise<void>;
  pause(paused: boolean): void;
  readonly sentMs: number;
  readonly playedMs: number;
}

/** When the signal aborts, the speaker is flushed and every wait rejects. */
export function createPlayback(
  { clock, timeline, signal }: Omit<Scope, "call">,
  startsPaused: boolean,
): Playback {
  /** The sounds that have not been played to their end, and where each starts. */
  let unplayed: { audio: Audio; fromMs: number }[] = [];
  let sentMs = 0;
  let endAt = clock.now();
  /** How much was left to play when it was paused. */
  let pausedLeftMs = startsPaused ? 0 : undefined;
  let change = new AbortController();
  const leftMs = (): number => pausedLeftMs ?? Math.max(0, endAt - clock.now());

  function wake(): void {
    change.abort("changed");
    change = new AbortController();
  }

  async function until(leadMs: number): Promise<void> {
    // A timer can wake a hair early, and a shorter wait than this would never end on the virtual clock.
    while (!signal.aborted && (pausedLeftMs !== undefined || leftMs() > leadMs + 0.01)) {
      const { signal: changed } = change;
      if (pausedLeftMs === undefined) await clock.sleep(leftMs() - leadMs, changed).catch(() => {});
      else await new Promise((resolve) => changed.addEventListener("abort", resolve));
    }
    signal.throwIfAborted();
  }

  signal.addEventListener(
    "abort",
    () => {
      pausedLeftMs = leftMs();
      timeline.publish("audio.flush", {});
      wake();
    },
    { once: true },
  );

  return {
    get sentMs() {
      return sentMs;
    },
    get playedMs() {
      return sentMs - leftMs();
    },
    drain: async () => (pausedLeftMs === 0 ? undefined : until(0)),
    async send(sound, leadMs) {
      await until(leadMs);
      const playedMs = sentMs - leftMs();
      const startAt = clock.now() + leftMs();
      const ms = typeof sound === "number" ? sound : durationMs(sound);
      unplayed = unplayed.filter(({ audio, fromMs }) => fromMs + durationMs(audio) > playedMs);
      if (typeof sound !== "number") {
        unplayed.push({ audio: sound, fromMs: sentMs });
        timeline.publish("audio.play", sound);
      }
      sentMs += ms;
      endAt = startAt + ms;
      return startAt;
    },
    pause(paused) {
      if (signal.aborted || paused === (pausedLeftMs !== undefined)) return;
      const left = leftMs();
      pausedLeftMs = paused ? left : undefined;
      endAt = clock.now() + left;
      if (paused && left > 0) timeline.publish("audio.flush", {});
      for (const { audio, fromMs } of paused ? [] : unplayed) {
        const samples = audio.samples.subarray(
          Math.max(0, Math.round(((sentMs - left - fromMs) * audio.rate) / 1000)),
        );
        if (samples.length > 0) timeline.publish("audio.play", { ...audio, samples });
      }
      wake();
    },
  };
}
