import type { Recogniser, Synthesiser, VoiceDetector } from "../../src/contracts/models.ts";
import { after } from "../../src/core/clock.ts";
import { joinSamples } from "../../src/math/numbers.ts";
import type { Session } from "../../src/setup/session.ts";

// A word is a square wave whose height says which word it is, so that the stand-ins can read samples alone.
const PER_MS = 16;
const NOISE = 0.5;
const STEP = 1 / 1024;
const spelled = [""];

const wave = (height: number, ms: number) =>
  Float32Array.from({ length: ms * PER_MS }, (_, i) => (i % 2 ? height : -height));

export const silence = (ms: number) => wave(0, ms);
export const noise = (ms: number) => wave(NOISE, ms);

export function speech(text: string, msPerWord = 200): Float32Array {
  const heightOf = (word: string) =>
    NOISE + STEP * (spelled.includes(word) ? spelled.indexOf(word) : spelled.push(word) - 1);
  return joinSamples(text.split(" ").map((word) => wave(heightOf(word), msPerWord)));
}

export function wordsIn(samples: Float32Array): string {
  const heights = samples.filter((x, i) => x > NOISE && x !== samples[i - 2]);
  return [...heights].map((height) => spelled[(height - NOISE) / STEP]).join(" ");
}

export const detector: VoiceDetector = {
  frameSamples: 160,
  score: async (frame) => (Math.max(...frame) >= NOISE ? 0.9 : 0),
  reset() {},
};

export const recogniser: Recogniser = {
  transcribe: async (samples) => ({ text: wordsIn(samples), confidence: wordsIn(samples) ? 0.9 : 0 }),
};

/** A voice of one sample a millisecond, each with a number of its own, in the order in which they were made. */
export function countingVoice(): Synthesiser & { readonly made: number } {
  let made = 0;
  return {
    get made() {
      return made;
    },
    synthesise: async (text) => ({
      rate: 1000,
      samples: Float32Array.from({ length: 60 * text.length }, () => made++),
    }),
  };
}

/** A microphone that is always on, and a speaker that keeps what it has really played. */
export function enterRoom({ clock, timeline }: Pick<Session, "clock" | "timeline">, signal: AbortSignal) {
  let coming: Float32Array = new Float32Array();
  const sent: { value: number; at: number }[] = [];
  let endAt = 0;
  const listen = () => {
    const samples = new Float32Array(20 * PER_MS);
    samples.set(coming.subarray(0, samples.length));
    coming = coming.subarray(samples.length);
    timeline.publish("audio.heard", { samples });
    after(clock, 20, listen, signal);
  };
  listen();
  timeline.on(
    ["audio.play", "audio.flush"],
    (event) => {
      if (event.topic === "audio.flush") {
        sent.length = sent.findLastIndex(({ at }) => at < clock.now() - 1e-6) + 1;
        endAt = 0;
        return;
      }
      const { samples, rate } = event.data;
      const startAt = Math.max(endAt, clock.now());
      for (const [index, value] of samples.entries())
        sent.push({ value, at: startAt + (1000 * index) / rate });
      endAt = startAt + (1000 * samples.length) / rate;
    },
    signal,
  );
  return {
    /** Resolves when the last of the sounds has reached the microphone. */
    async make(...sounds: Float32Array[]) {
      coming = joinSamples([coming, ...sounds]);
      await clock.sleep(coming.length / PER_MS);
    },
    played: () => sent.filter(({ at }) => at <= clock.now()).map(({ value }) => value),
    /** When the speaker last sounded. */
    lastSoundMs: () => sent.findLast(({ at }) => at <= clock.now())?.at ?? -Infinity,
  };
}
