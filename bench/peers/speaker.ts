import type { Clock } from "../../src/core/clock.ts";

export const VOICE_RATE = 24_000;
const PER_MS = VOICE_RATE / 1000;
const LEVEL = 4000;
/** Far more than rounding changes a sample. */
const LEVEL_STEP = 8;
/** 40 dB below full scale. */
const AUDIBLE = 328;
const HALF_WAVE = 60;

/** A stretch of sound that came out of the speaker. */
export interface Played {
  /** 0 for words that are in no reply of the model, such as a runtime's own "Stopped". */
  reply: number;
  fromMs: number;
  toMs: number;
}

/** The voice is a square wave, audible from its first sample, whose level tells which reply it belongs to. */
export function voiceOf(reply: number, ms: number): Int16Array {
  const level = LEVEL + LEVEL_STEP * reply;
  return Int16Array.from({ length: ms * PER_MS }, (_, i) => (Math.floor(i / HALF_WAVE) % 2 ? -level : level));
}

export interface Speaker {
  /** Plays it after what is queued. */
  play(pcm: Int16Array): void;
  flush(): void;
  /** All that has been played or is queued. */
  readonly played: readonly Played[];
}

/** A speaker with no delay of its own. */
export function createSpeaker(clock: Clock): Speaker {
  let played: Played[] = [];
  let endMs = 0;
  return {
    get played() {
      return played;
    },
    play(pcm) {
      const startMs = Math.max(endMs, clock.now());
      endMs = startMs + pcm.length / PER_MS;
      for (let ms = 0; ms * PER_MS < pcm.length; ms++) {
        const level = Math.abs(pcm[ms * PER_MS] ?? 0);
        if (level < AUDIBLE) continue;
        const reply = Math.max(0, Math.round((level - LEVEL) / LEVEL_STEP));
        const [fromMs, toMs] = [startMs + ms, Math.min(endMs, startMs + ms + 1)];
        const last = played.at(-1);
        if (last?.reply === reply && fromMs - last.toMs < 1) last.toMs = toMs;
        else played.push({ reply, fromMs, toMs });
      }
    },
    flush() {
      const now = clock.now();
      endMs = Math.min(endMs, now);
      played = played
        .filter(({ fromMs }) => fromMs < now)
        .map((one) => ({ ...one, toMs: Math.min(one.toMs, now) }));
    },
  };
}
