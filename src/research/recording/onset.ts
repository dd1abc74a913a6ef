import type { Audio } from "../../contracts/audio.ts";

/** How far on either side of a detector's guess the onset is looked for. */
export const SEARCH_MS = 500;
const FRAME_MS = 5;
/** Speech has begun once it is within 25 dB of its peak, and 10 dB over the room. */
const UNDER_PEAK = 10 ** -2.5;
const OVER_ROOM = 10;
/** Sound is speech if it fills most of this long, which a click does not. */
const SUSTAINED_FRAMES = 12;
/** A longer quiet than a stop consonant's parts the speech from whatever came before. */
const GAP_FRAMES = 16;

/**
 * Where speech starts, in ms from the middle of `audio`, at which a voice detector has placed it. Detectors work in
 * frames, miss soft openings and fire on breaths. It is 0 where the sound shows no clear start.
 */
export function onsetShiftMs({ samples, rate }: Audio): number {
  const size = (rate * FRAME_MS) / 1000;
  const powers = Array.from({ length: Math.floor(samples.length / size) }, (_, index) => {
    const frame = samples.subarray(index * size, (index + 1) * size);
    const mean = frame.reduce((sum, sample) => sum + sample, 0) / size;
    return frame.reduce((sum, sample) => sum + (sample - mean) ** 2, 0) / size;
  });
  const middle = Math.floor(powers.length / 2);
  const room = powers.slice(0, middle).sort((a, b) => a - b)[Math.floor(middle / 4)] ?? 0;
  const least = Math.max(UNDER_PEAK * Math.max(...powers.slice(middle)), OVER_ROOM * room);
  const loud = powers.map((power) => power > least);
  const isSustained = (from: number): boolean =>
    loud[from] === true &&
    loud.slice(from, from + SUSTAINED_FRAMES).filter(Boolean).length >= 0.75 * SUSTAINED_FRAMES;
  let onset = loud.findIndex((_, index) => index >= middle && isSustained(index));
  for (let index = onset - 1; index >= 0 && onset - index <= GAP_FRAMES; index--)
    if (isSustained(index)) onset = index;
  return onset < GAP_FRAMES ? 0 : (onset - middle) * FRAME_MS;
}
