import type { Mask, Picture, PixelBox, Segmenter } from "../../vocabulary/vision.ts";
import { pixelAt, type Rgb } from "./masks.ts";

/** Cells along each side of a box, and in the ring around it from which the background is learnt. */
const SIDE = 32;
const RING = 6;
const FULL = SIDE + 2 * RING;
/** Bins along each axis of a colour histogram. */
const LEVELS = 10;
const ROUNDS = 3;
/** Neighbours whose colours are this far apart, of 255, hardly pull on each other. */
const EDGE = 24;
/** Colour alone never makes a cell certain: an object may match the wall behind it. */
const MOST_LOG_ODDS = 2.5;

const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** Brightness, and two opposing hues stretched because most real colours are dull. */
function binOf([red, green, blue]: Rgb): number {
  const level = (share: number): number => Math.min(LEVELS - 1, Math.max(0, Math.floor(share * LEVELS)));
  const [light, warm, cool] = [
    (red + green + blue) / 768,
    (red - green) / 200,
    (blue - (red + green) / 2) / 200,
  ];
  return (level(light) * LEVELS + level(warm + 0.55)) * LEVELS + level(cool + 0.55);
}

/** The share of the weight in each bin, spread a little to its neighbours. */
function histogram(bins: Int16Array, weightOf: (cell: number) => number): Float32Array {
  let shares = new Float32Array(LEVELS ** 3);
  let total = 1e-6;
  for (let cell = 0; cell < bins.length; cell++) {
    const bin = bins[cell] as number;
    if (bin < 0) continue;
    const weight = weightOf(cell);
    shares[bin] = (shares[bin] as number) + weight;
    total += weight;
  }
  for (const stride of [1, LEVELS, LEVELS ** 2]) {
    const spread = shares.map((share) => 0.8 * share);
    for (let bin = stride; bin < shares.length; bin++) {
      if (Math.floor(bin / stride) % LEVELS === 0) continue;
      spread[bin] = (spread[bin] as number) + 0.1 * (shares[bin - stride] as number);
      spread[bin - stride] = (spread[bin - stride] as number) + 0.1 * (shares[bin] as number);
    }
    shares = spread;
  }
  return shares.map((share) => share / total + 1e-4);
}

/** Before its colour is known, a cell is likely the object's in the middle of the box and not in a corner. */
function priorLogOdds(column: number, row: number): number {
  const fromMiddle = (place: number): number => (2 * (place - RING + 0.5)) / SIDE - 1;
  return 1.8 - 1.6 * (fromMiddle(column) ** 2 + fromMiddle(row) ** 2);
}

/**
 * Tells an object from its background as GrabCut does, on a coarse grid and without the cut: it learns the
 * colours of each, relabels the cells, lets neighbours of like colour agree, and repeats.
 */
export function maskFromPixels(picture: Picture, box: PixelBox): Mask {
  const colours: Rgb[] = [];
  /** -1 outside the picture. */
  const bins = new Int16Array(FULL * FULL);
  const inside: number[] = [];
  for (let cell = 0; cell < bins.length; cell++) {
    const [column, row] = [(cell % FULL) - RING, Math.floor(cell / FULL) - RING];
    const [x, y] = [box[0] + ((column + 0.5) * box[2]) / SIDE, box[1] + ((row + 0.5) * box[3]) / SIDE];
    const colour = pixelAt(picture, x, y);
    colours.push(colour);
    bins[cell] = x < 0 || y < 0 || x >= picture.width || y >= picture.height ? -1 : binOf(colour);
    if (column >= 0 && row >= 0 && column < SIDE && row < SIDE) inside.push(cell);
  }
  const likeness = (a: number, b: number): number => {
    const [p, q] = [colours[a] as Rgb, colours[b] as Rgb];
    const squared = (p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2 + (p[2] - q[2]) ** 2;
    return bins[b] === -1 ? 0 : 1 / (1 + squared / EDGE ** 2);
  };
  const steps = [-1, 1, -FULL, FULL];
  const pulls = inside.map((cell) => steps.map((step) => likeness(cell, cell + step)));
  const priors = inside.map((cell) => priorLogOdds(cell % FULL, Math.floor(cell / FULL)));
  const chances = new Float32Array(bins.length);
  for (const [i, cell] of inside.entries()) chances[cell] = sigmoid(priors[i] as number);

  for (let round = 0; round < ROUNDS; round++) {
    const object = histogram(bins, (cell) => chances[cell] as number);
    const background = histogram(bins, (cell) => 1 - (chances[cell] as number));
    for (let i = 0; i < inside.length; i++) {
      const cell = inside[i] as number;
      const bin = bins[cell] as number;
      const byColour = Math.log((object[bin] ?? 1) / (background[bin] ?? 1));
      let logOdds = (priors[i] as number) + Math.max(-MOST_LOG_ODDS, Math.min(MOST_LOG_ODDS, byColour));
      for (let side = 0; side < steps.length; side++) {
        logOdds += (pulls[i]?.[side] as number) * ((chances[cell + (steps[side] as number)] as number) - 0.5);
      }
      chances[cell] = sigmoid(logOdds);
    }
  }
  return {
    box,
    columns: SIDE,
    rows: SIDE,
    cells: Float32Array.from(inside, (cell) => chances[cell] as number),
  };
}

/** The segmenter that needs no model. */
export const pixelSegmenter: Segmenter = {
  segment: async (picture, detections) =>
    detections.map((detection) => ({ ...detection, mask: maskFromPixels(picture, detection.box) })),
};
