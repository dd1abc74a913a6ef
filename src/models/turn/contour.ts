import { HEARING_RATE } from "../../contracts/audio.ts";

export const STEP_MS = 10;
const STEP = (HEARING_RATE * STEP_MS) / 1000;
/** Pitch is sought in every fourth sample, which keeps a voice's first harmonics at a sixteenth of the work. */
const THINNING = 4;
const RATE = HEARING_RATE / THINNING;
const WINDOW = 0.025 * RATE;
const SHORTEST = Math.floor(RATE / 500);
const LONGEST = Math.ceil(RATE / 60);
/** A sound also repeats at twice its period, so the shortest period that is nearly the best wins. */
const NEARLY = 0.9;
/** Each pass takes away what is under about 170 Hz. A room's rumble can be as loud as the voice. */
const LEAK = 0.935;
const PASSES = 3;

/** The voice at one step. */
export interface Moment {
  db: number;
  /** The level under about 1.5 kHz, where vowels are. */
  lowDb: number;
  /** Near 1 for a clear vowel, and lower for creak, breath and hiss. */
  periodicity: number;
  semitones: number;
}

function decibels(samples: Float32Array, from: number, count: number): number {
  let sum = 0;
  for (let i = from; i < from + count; i++) sum += (samples[i] as number) ** 2;
  return 10 * Math.log10(1e-12 + sum / count);
}

function pitchAt(low: Float32Array, from: number): Pick<Moment, "periodicity" | "semitones"> {
  const likeness = new Float32Array(LONGEST + 2);
  let own = 0;
  for (let i = from; i < from + WINDOW; i++) own += (low[i] as number) ** 2;
  for (let lag = 1, other = own; lag <= LONGEST + 1; lag++) {
    other += (low[from + WINDOW + lag - 1] as number) ** 2 - (low[from + lag - 1] as number) ** 2;
    let sum = 0;
    for (let i = from; i < from + WINDOW; i++) sum += (low[i] as number) * (low[i + lag] as number);
    likeness[lag] = sum / Math.sqrt(Math.max(1e-20, own * other));
  }
  let best = { periodicity: 0, semitones: 0 };
  for (let lag = SHORTEST; lag <= LONGEST; lag++) {
    const before = likeness[lag - 1] as number;
    const peak = likeness[lag] as number;
    const after = likeness[lag + 1] as number;
    if (peak <= before || peak < after) continue;
    const shift = (before - after) / (2 * (before - 2 * peak + after));
    const periodicity = peak - ((before - after) * shift) / 4;
    if (periodicity * NEARLY > best.periodicity)
      best = { periodicity, semitones: 12 * Math.log2(RATE / (lag + shift)) };
  }
  return best;
}

/** Level and pitch at every step of the sound. */
export function contourOf(samples: Float32Array): Moment[] {
  const clean = new Float32Array(samples.length + THINNING * (LONGEST + 4));
  clean.set(samples);
  for (let pass = 0; pass < PASSES; pass++) {
    for (let i = 0, before = clean[0] as number, kept = 0; i < samples.length; i++) {
      kept = LEAK * (kept + (clean[i] as number) - before);
      before = clean[i] as number;
      clean[i] = kept;
    }
  }
  const low = new Float32Array(Math.floor(clean.length / THINNING) - 1);
  for (let i = 0; i < low.length; i++) {
    let sum = 0;
    for (let tap = 0; tap < 2 * THINNING - 1; tap++)
      sum += (clean[i * THINNING + tap] as number) * (THINNING - Math.abs(tap + 1 - THINNING));
    low[i] = sum / THINNING ** 2;
  }
  const moments: Moment[] = [];
  for (let at = 0; at + THINNING * WINDOW <= samples.length; at += STEP) {
    moments.push({
      db: decibels(clean, at, THINNING * WINDOW),
      lowDb: decibels(low, at / THINNING, WINDOW),
      ...pitchAt(low, at / THINNING),
    });
  }
  return moments;
}
