import type { Picture, PixelBox } from "../../../contracts/vision.ts";
import { shifted, widened } from "../../../world/boxes.ts";

/** The mean red, green and blue of each cell of a grid over a box. It is cheap enough for the main loop. */
export type Swatch = Float32Array;

const SWATCH_SIDE = 8;
const SAMPLES = 3;
/** A swatch is found again while it differs by less than this much of its own contrast, and a camera's noise. */
const MOST_CHANGE = 0.4;
const NOISE = 2;
/** Each round of the search tries one step in every direction. A step is a share of the box. */
const SEARCH_STEPS = [1 / 6, 1 / 12, 1 / 24];

export function swatchOf(
  { width, height, rgb }: Picture,
  box: PixelBox,
  columns = SWATCH_SIDE,
  rows = columns,
): Swatch {
  const swatch = new Float32Array(3 * columns * rows);
  const stepX = box[2] / (columns * SAMPLES);
  const stepY = box[3] / (rows * SAMPLES);
  for (let cell = 0; cell < columns * rows; cell++) {
    const left = box[0] + ((cell % columns) * SAMPLES + 0.5) * stepX;
    const top = box[1] + (Math.floor(cell / columns) * SAMPLES + 0.5) * stepY;
    let red = 0;
    let green = 0;
    let blue = 0;
    for (let j = 0; j < SAMPLES; j++) {
      const row = width * Math.min(height - 1, Math.max(0, (top + j * stepY) | 0));
      for (let i = 0; i < SAMPLES; i++) {
        const at = 3 * (row + Math.min(width - 1, Math.max(0, (left + i * stepX) | 0)));
        red += rgb[at] as number;
        green += rgb[at + 1] as number;
        blue += rgb[at + 2] as number;
      }
    }
    swatch[3 * cell] = red / SAMPLES ** 2;
    swatch[3 * cell + 1] = green / SAMPLES ** 2;
    swatch[3 * cell + 2] = blue / SAMPLES ** 2;
  }
  return swatch;
}

/** With a margin, so that a plain thing still has edges to be found by. */
export const outlineSwatch = (picture: Picture, box: PixelBox): Swatch =>
  swatchOf(picture, widened(box, 0.12));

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

/** Where, at or near `expected`, the picture still looks like an `outlineSwatch`. */
export function findSwatch(picture: Picture, swatch: Swatch, expected: PixelBox): PixelBox | undefined {
  const allowed = NOISE + MOST_CHANGE * contrastOf(swatch);
  let best = { box: expected, change: difference(swatch, outlineSwatch(picture, expected)) };
  for (const step of SEARCH_STEPS) {
    if (best.change <= allowed / 2) break;
    const from = best.box;
    for (let down = -1; down <= 1; down++) {
      for (let across = -1; across <= 1; across++) {
        if (across === 0 && down === 0) continue;
        const box = shifted(from, [across * step * from[2], down * step * from[3]]);
        const change = difference(swatch, outlineSwatch(picture, box));
        if (change < best.change) best = { box, change };
      }
    }
  }
  return best.change <= allowed ? best.box : undefined;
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
      let bin = 0;
      let part = weight;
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
