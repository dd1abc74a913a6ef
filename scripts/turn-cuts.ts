import { HEARING_RATE } from "../src/contracts/audio.ts";
import { joinSamples } from "../src/math/numbers.ts";

export const PER_MS = HEARING_RATE / 1000;
const STEP_MS = 10;
/** Speech is what comes within this of the loudest moment, and stands this far over the room. */
const RANGE_DB = 35;
const OVER_ROOM_DB = 10;
/** A dip lies this far under the syllables on both sides of it. */
const DIP_DB = 6;
const SYLLABLE_STEPS = 12;
/** No cut leaves less speech than this on either side. */
const LEAST_MS = 300;
/** Long enough to leave no click. */
const FADE_MS = 20;
const ROOM_MS = 120;

function levelsOf(samples: Float32Array): number[] {
  const step = STEP_MS * PER_MS;
  return Array.from({ length: Math.floor(samples.length / step) }, (_, index) => {
    const part = samples.subarray(Math.max(0, (index - 0.5) * step), (index + 1.5) * step);
    const mean = part.reduce((sum, x) => sum + x, 0) / part.length;
    return 10 * Math.log10(1e-10 + part.reduce((sum, x) => sum + (x - mean) ** 2, 0) / part.length);
  });
}

/** Where a clip's speech starts and ends, from its level alone and not by the hearing under test. */
export function spanOf(samples: Float32Array): { startMs: number; endMs: number } {
  const levels = levelsOf(samples);
  const room = levels.toSorted((a, b) => a - b)[Math.floor(levels.length / 10)] as number;
  const least = Math.max(Math.max(...levels) - RANGE_DB, room + OVER_ROOM_DB);
  // A click is shorter than five steps.
  const lasts = (from: number) => levels.slice(from, from + 5).filter((level) => level > least).length === 5;
  return {
    startMs: STEP_MS * levels.findIndex((_, index) => lasts(index)),
    endMs: STEP_MS * (levels.findLastIndex((_, index) => lasts(index)) + 5),
  };
}

/** Up to `count` dips between syllables, spread over the speech. Some fall inside a word. */
export function dipsOf(samples: Float32Array, count: number): number[] {
  const levels = levelsOf(samples);
  const { startMs, endMs } = spanOf(samples);
  const dips = levels.flatMap((level, index) => {
    const ms = STEP_MS * (index + 0.5);
    if (ms < startMs + LEAST_MS || ms > endMs - LEAST_MS) return [];
    const before = levels.slice(index - SYLLABLE_STEPS, index);
    const after = levels.slice(index + 1, index + 1 + SYLLABLE_STEPS);
    const isLowest = level < Math.min(...before.slice(-8), ...after.slice(0, 8));
    return isLowest && level + DIP_DB < Math.min(Math.max(...before), Math.max(...after)) ? ms : [];
  });
  const chosen = Array.from({ length: count }, (_, i) => dips[Math.floor(((i + 0.5) * dips.length) / count)]);
  return [...new Set(chosen)].filter((ms) => ms !== undefined);
}

/** The clip's own quietest stretch, played to and fro. */
export function roomTone(samples: Float32Array, ms: number): Float32Array {
  const levels = levelsOf(samples);
  const steps = ROOM_MS / STEP_MS;
  const loudest = levels.slice(0, -steps).map((_, index) => {
    const stretch = levels.slice(index, index + steps);
    // Digital silence is padding, and not the room.
    return Math.min(...stretch) < -99 ? Infinity : Math.max(...stretch);
  });
  const from = loudest.indexOf(Math.min(...loudest)) * STEP_MS * PER_MS;
  const size = ROOM_MS * PER_MS;
  return Float32Array.from({ length: Math.round(ms * PER_MS) }, (_, i) => {
    const place = i % (2 * size);
    return samples[from + Math.min(place, 2 * size - 1 - place)] ?? 0;
  });
}

/** The clip up to `ms`, fading into `afterMs` of its room. */
export function cutAt(samples: Float32Array, ms: number, afterMs: number): Float32Array {
  const kept = samples.slice(0, Math.round(ms * PER_MS));
  const room = roomTone(samples, FADE_MS + afterMs);
  const fade = FADE_MS * PER_MS;
  for (let i = 0; i < fade; i++) {
    const at = kept.length - fade + i;
    kept[at] = (kept[at] as number) * (1 - i / fade) + (room[i] as number) * (i / fade);
  }
  return joinSamples([kept, room.subarray(fade)]);
}
