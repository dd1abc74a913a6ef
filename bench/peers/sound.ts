import { HEARING_RATE, wholeSample } from "../../src/contracts/audio.ts";

export const PER_MS = HEARING_RATE / 1000;
const FRAME_MS = 10;
const FRAME = FRAME_MS * PER_MS;
const TONE_MS = 200;
/** Long enough not to click, and shorter than any sound of speech. */
export const FADE_MS = 10;
/** Speech is this far above the room, and at most this far under its own peak. */
const OVER_ROOM_DB = 10;
const UNDER_PEAK_DB = 35;
/** From voicing to an "s". */
const BANDS_HZ = [300, 800, 2000, 4500];
/** Longer than the closure of a consonant. */
const GAP_MS = 150;
const SHORTEST_MS = 30;
/** About a short word. */
const DIP_SPACING_MS = 180;

export type Span = [fromMs: number, toMs: number];

export const lengthMs = (samples: Float32Array): number => samples.length / PER_MS;
export const cut = (samples: Float32Array, [fromMs, toMs]: Span): Float32Array =>
  samples.subarray(Math.max(0, Math.round(fromMs * PER_MS)), Math.round(toMs * PER_MS));

/** The level of each frame, in dB, within about an octave of `centreHz`. */
function bandLevels(samples: Float32Array, centreHz: number): number[] {
  const angle = (2 * Math.PI * centreHz) / HEARING_RATE;
  const width = Math.sin(angle) / 2;
  const sums = new Float64Array(Math.floor(samples.length / FRAME)).fill(1e-10);
  let [last, beforeLast] = [0, 0];
  for (let i = 2; i < sums.length * FRAME; i++) {
    const fed = width * ((samples[i] as number) - (samples[i - 2] as number));
    [last, beforeLast] = [(fed + 2 * Math.cos(angle) * last - (1 - width) * beforeLast) / (1 + width), last];
    (sums[Math.floor(i / FRAME)] as number) += last ** 2;
  }
  return Array.from(sums, (sum) => 10 * Math.log10(sum / FRAME));
}

/** How far each frame is above the threshold of speech, in dB, in the band where it stands out most. */
function levelsOf(samples: Float32Array): number[] {
  const bands = BANDS_HZ.map((centreHz) => bandLevels(samples, centreHz));
  const peak = Math.max(...bands.flat());
  const over = bands.map((levels) => {
    const room = levels.toSorted((a, b) => a - b)[Math.floor(levels.length / 10)] ?? 0;
    return levels.map((level) => level - Math.max(room + OVER_ROOM_DB, peak - UNDER_PEAK_DB));
  });
  return (over[0] ?? []).map((_, frame) => Math.max(...over.map((band) => band[frame] as number)));
}

/** The quietest part of a recording. */
export function roomToneOf(samples: Float32Array): Float32Array {
  const levels = levelsOf(samples);
  const frames = TONE_MS / FRAME_MS;
  const loudest = levels.slice(frames).map((_, i) => Math.max(...levels.slice(i, i + frames)));
  const fromMs = loudest.indexOf(Math.min(...loudest)) * FRAME_MS;
  return cut(samples, [fromMs, fromMs + TONE_MS]);
}

/** Room tone without end: forwards and backwards in turn, so that it has no seam. */
export function toneAt(tone: Float32Array, index: number): number {
  const place = index % (2 * tone.length);
  return tone[Math.min(place, 2 * tone.length - 1 - place)] ?? 0;
}

export const toneFor = (tone: Float32Array, ms: number): Float32Array =>
  Float32Array.from({ length: Math.round(ms * PER_MS) }, (_, i) => toneAt(tone, i));

/** Lays a sound into `bed`, in place of what was there, with a fade at each end. */
export function lay(bed: Float32Array, sound: Float32Array, atMs: number): void {
  const at = Math.round(atMs * PER_MS);
  sound.forEach((sample, i) => {
    const gain = Math.min(1, Math.min(i + 1, sound.length - i) / (FADE_MS * PER_MS));
    bed[at + i] = gain * sample + (1 - gain) * (bed[at + i] ?? 0);
  });
}

/** The stretches that stand out from the room, found from levels alone and not by any detector under test. */
export function stretchesOf(samples: Float32Array): Span[] {
  const levels = levelsOf(samples);
  const frames = SHORTEST_MS / FRAME_MS;
  const stretches: Span[] = [];
  for (let i = 0; i + frames <= levels.length; i++) {
    if (levels.slice(i, i + frames).some((level) => level < 0)) continue;
    const last = stretches.at(-1);
    if (last && i * FRAME_MS - last[1] < GAP_MS) last[1] = (i + frames) * FRAME_MS;
    else stretches.push([i * FRAME_MS, (i + frames) * FRAME_MS]);
  }
  return stretches;
}

/** The quietest moments inside a stretch of speech, where one word may end and the next begin. */
export function dipsIn(samples: Float32Array, [fromMs, toMs]: Span): number[] {
  const levels = levelsOf(samples);
  const around = (i: number): number => levels.slice(i - 1, i + 2).reduce((sum, level) => sum + level, 0);
  const dips: number[] = [];
  const minima = [...levels.keys()].filter((i) => around(i) <= around(i - 1) && around(i) <= around(i + 1));
  for (const i of minima.toSorted((a, b) => around(a) - around(b))) {
    const ms = i * FRAME_MS + FRAME_MS / 2;
    const isApart = [fromMs, toMs, ...dips].every((other) => Math.abs(other - ms) >= DIP_SPACING_MS);
    if (ms > fromMs && ms < toMs && isApart) dips.push(ms);
  }
  return dips.toSorted((a, b) => a - b);
}

export const toPcm = (samples: Float32Array): Int16Array => Int16Array.from(samples, wholeSample);
