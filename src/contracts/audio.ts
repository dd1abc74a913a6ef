import { clamp } from "../math/numbers.ts";

/** Mono samples from -1 to 1. */
export interface Audio {
  samples: Float32Array;
  rate: number;
}

/** The rate of everything on `audio.heard`. */
export const HEARING_RATE = 16_000;

export function durationMs({ samples, rate }: Audio): number {
  return (1000 * samples.length) / rate;
}

/** A sample as 16-bit PCM. */
export const wholeSample = (sample: number): number => clamp(Math.round(sample * 32_768), -32_768, 32_767);

/** The source of sound that the robot plays and that is not its voice. */
export const MUSIC = "music";

/** The rate at which the machine's own speaker is driven. */
export const SPEAKER_RATE = 48_000;

export interface EchoCanceller {
  /**
   * Takes the robot's own voice out of a microphone's stream. `heard` is a whole number of 10 ms at
   * HEARING_RATE, and `played` is what went to the speaker in the same time, at SPEAKER_RATE.
   */
  cancel(heard: Float32Array, played: Float32Array): Promise<Float32Array>;
}
