import { shifted } from "../../vocabulary/boxes.ts";
import type { Picture, PixelBox, PixelPoint } from "../../vocabulary/vision.ts";

/** The mean red, green and blue of each cell of a grid over a box. It is cheap enough for the main loop. */
export type Swatch = Float32Array;

export const SWATCH_SIDE = 8;
const SAMPLES = 3;
/** A swatch is found again while it differs by less than this much of its own contrast, and a camera's noise. */
const MOST_CHANGE = 0.4;
const NOISE = 2;
/** Each round of the search: its step as a share of the box, and how many steps it goes each way. */
const SEARCH = [
  [1 / 8, 2],
  [1 / 24, 1],
] as const;

export function swatchOf(
  { width, height, rgb }: Picture,
  box: PixelBox,
  columns = SWATCH_SIDE,
  rows = columns,
): Swatch {
  const along = (start: number, length: number, cells: number, limit: number): Int32Array =>
    new Int32Array(cells * SAMPLES).map((_, i) =>
      Math.min(limit - 1, Math.max(0, start + ((i + 0.5) * length) / (cells * SAMPLES))),
    );
  const [xs, ys] = [along(box[0], box[2], columns, width), along(box[1], box[3], rows, height)];
  const swatch = new Float32Array(3 * columns * rows);
  for (let j = 0; j < ys.length; j++) {
    for (let i = 0; i < xs.length; i++) {
      const from = 3 * ((ys[j] as number) * width + (xs[i] as number));
      const to = 3 * (Math.floor(j / SAMPLES) * columns + Math.floor(i / SAMPLES));
      for (let c = 0; c < 3; c++)
        swatch[to + c] = (swatch[to + c] as number) + (rgb[from + c] as number) / SAMPLES ** 2;
    }
  }
  return swatch;
}

function difference(a: Swatch, b: Swatch): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += Math.abs((a[i] as number) - (b[i] as number));
  return sum / a.length;
}

function contrastOf(swatch: Swatch): number {
  const means = [0, 1, 2].map((c) =>
    swatch.reduce((sum, value, i) => sum + (i % 3 === c ? (3 * value) / swatch.length : 0), 0),
  );
  return difference(
    swatch,
    swatch.map((_, i) => means[i % 3] as number),
  );
}

/** Where, at or near `expected`, the picture still looks like the swatch. */
export function findSwatch(picture: Picture, swatch: Swatch, expected: PixelBox): PixelBox | undefined {
  let best = { box: expected, change: difference(swatch, swatchOf(picture, expected)) };
  for (const [step, reach] of SEARCH) {
    if (best.change <= NOISE) break;
    const from = best.box;
    for (let down = -reach; down <= reach; down++) {
      for (let across = -reach; across <= reach; across++) {
        const box = shifted(from, [across * step * from[2], down * step * from[3]] satisfies PixelPoint);
        const change = difference(swatch, swatchOf(picture, box));
        if (change < best.change) best = { box, change };
      }
    }
  }
  return best.change <= NOISE + MOST_CHANGE * contrastOf(swatch) ? best.box : undefined;
}

const LEVELS = 4;

/** The colours of a swatch, mostly of its middle. The dot product of two is their likeness, from 0 to 1. */
export function coloursOf(swatch: Swatch): Float32Array {
  const shares = new Float32Array(LEVELS ** 3);
  let total = 0;
  for (let cell = 0; cell < SWATCH_SIDE ** 2; cell++) {
    const fromMiddle = (index: number): number => (index + 0.5) / SWATCH_SIDE - 0.5;
    const weight = Math.exp(
      -8 * (fromMiddle(cell % SWATCH_SIDE) ** 2 + fromMiddle(Math.floor(cell / SWATCH_SIDE)) ** 2),
    );
    total += weight;
    // A colour is shared among the eight bins around it, so that a change of light moves it smoothly.
    for (let corner = 0; corner < 8; corner++) {
      let [bin, part] = [0, weight];
      for (let c = 0; c < 3; c++) {
        const level = ((swatch[3 * cell + c] as number) / 256) * (LEVELS - 1);
        const above = (corner >> c) & 1;
        bin = bin * LEVELS + Math.floor(level) + above;
        part *= above ? level % 1 : 1 - (level % 1);
      }
      shares[bin] = (shares[bin] as number) + part;
    }
  }
  return shares.map((share) => Math.sqrt(share / total));
}
