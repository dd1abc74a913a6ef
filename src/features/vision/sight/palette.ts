import type { Rgb } from "../../../world/masks.ts";

/** Bins along each axis of the colour space. */
const LEVELS = 10;
/** The part of a bin's weight that goes to each of its six neighbours. */
const SPREAD = 0.08;
/** An empty bin lies on every side, so that every real one has all its neighbours. */
const ROW = LEVELS + 2;
const STRIDES = [1, ROW, ROW ** 2];
/** The share of a colour that was never seen. */
const UNSEEN = 1e-4;

const level = (share: number): number => 1 + Math.min(LEVELS - 1, Math.max(0, Math.floor(share * LEVELS)));

/** By brightness and two opposing hues, which are stretched because most real colours are dull. Never 0. */
export function binOf(colour: Rgb): number {
  const light = (colour[0] + colour[1] + colour[2]) / 768;
  const warm = (colour[0] - colour[1]) / 200;
  const cool = (colour[2] - (colour[0] + colour[1]) / 2) / 200;
  return (level(light) * ROW + level(warm + 0.55)) * ROW + level(cool + 0.55);
}

/**
 * For each bin that occurs, the log of how much likelier its colour is on the object than on the
 * background. `chances` says how much each cell belongs to the object. Cells of bin 0 are ignored.
 */
export function colourLogOdds(bins: Uint16Array, chances: Float32Array): Float32Array {
  const object = new Float32Array(ROW ** 3);
  const background = new Float32Array(ROW ** 3);
  const used: number[] = [];
  let objectTotal = UNSEEN;
  let backgroundTotal = UNSEEN;
  for (let cell = 0; cell < bins.length; cell++) {
    const bin = bins[cell] as number;
    if (bin === 0) continue;
    const chance = chances[cell] as number;
    if (object[bin] === 0 && background[bin] === 0) used.push(bin);
    object[bin] = (object[bin] as number) + chance;
    background[bin] = (background[bin] as number) + 1 - chance;
    objectTotal += chance;
    backgroundTotal += 1 - chance;
  }
  function shareOf(weights: Float32Array, total: number, bin: number): number {
    let weight = (1 - 6 * SPREAD) * (weights[bin] as number);
    for (const stride of STRIDES) {
      weight += SPREAD * ((weights[bin - stride] as number) + (weights[bin + stride] as number));
    }
    return weight / total + UNSEEN;
  }
  const logOdds = new Float32Array(ROW ** 3);
  for (const bin of used) {
    logOdds[bin] = Math.log(shareOf(object, objectTotal, bin) / shareOf(background, backgroundTotal, bin));
  }
  return logOdds;
}
