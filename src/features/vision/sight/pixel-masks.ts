import type { Mask, Picture, PixelBox } from "../../../contracts/vision.ts";
import { clamp, sigmoid } from "../../../math/numbers.ts";
import { pixelAt, type Rgb } from "../../../world/masks.ts";
import { binOf, colourLogOdds } from "./palette.ts";

/** Cells along each side of a mask: one for every two pixels, within these bounds. */
const CELLS = { least: 8, most: 32 };
/** The width of the ring around a box from which the background is learnt, as a share of the box. */
const RING = 0.2;
const ROUNDS = 3;
/** Neighbours whose colours are this far apart, of 255, pull on each other half as much. */
const EDGE = 24;
/** Colour alone never makes a cell certain: an object may match the wall behind it. */
const MOST_LOG_ODDS = 2.5;

/** A colour that is all round the box may still be the object's. */
const LEAST_START = 0.05;

const cellsAlong = (pixels: number): number => clamp(Math.round(pixels / 2), CELLS.least, CELLS.most);

function likeness(a: Rgb, b: Rgb): number {
  return 1 / (1 + ((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2) / EDGE ** 2);
}

/**
 * Tells an object from its background as GrabCut does, on a coarse grid and without the cut: it learns the
 * colours of each, relabels the cells, lets neighbours of like colour agree, and repeats.
 */
export function maskFromPixels(picture: Picture, box: PixelBox): Mask {
  const [columns, rows] = [cellsAlong(box[2]), cellsAlong(box[3])];
  const [left, top] = [Math.round(RING * columns), Math.round(RING * rows)];
  const stride = columns + 2 * left;
  const count = stride * (rows + 2 * top);

  const colours: Rgb[] = [];
  const bins = new Uint16Array(count);
  const chances = new Float32Array(count);
  const inside: { cell: number; prior: number }[] = [];
  for (let cell = 0; cell < count; cell++) {
    const across = ((cell % stride) - left + 0.5) / columns;
    const down = (Math.floor(cell / stride) - top + 0.5) / rows;
    const x = box[0] + across * box[2];
    const y = box[1] + down * box[3];
    const colour = pixelAt(picture, x, y);
    colours.push(colour);
    if (x >= 0 && y >= 0 && x < picture.width && y < picture.height) bins[cell] = binOf(colour);
    if (across < 0 || down < 0 || across > 1 || down > 1) continue;
    // Before its colour is known, a cell is likely the object's in the middle of the box and not in a corner.
    const prior = 1.8 - 6.4 * ((across - 0.5) ** 2 + (down - 0.5) ** 2);
    inside.push({ cell, prior });
    chances[cell] = 1;
  }

  // A thin thing leaves its box mostly background, so start from the colours that the ring does not explain.
  const overRing = colourLogOdds(bins, chances);
  for (const { cell, prior } of inside) {
    const unexplained = 1 - Math.exp(-(overRing[bins[cell] as number] as number));
    chances[cell] = sigmoid(prior) * Math.max(LEAST_START, unexplained);
  }

  const steps = [-1, 1, -stride, stride];
  for (let round = 0; round < ROUNDS; round++) {
    const byColour = colourLogOdds(bins, chances);
    for (const { cell, prior } of inside) {
      const own = byColour[bins[cell] as number] as number;
      let logOdds = prior + clamp(own, -MOST_LOG_ODDS, MOST_LOG_ODDS);
      for (const step of steps) {
        if (bins[cell + step] === 0) continue;
        const pull = likeness(colours[cell] as Rgb, colours[cell + step] as Rgb);
        logOdds += pull * ((chances[cell + step] as number) - 0.5);
      }
      chances[cell] = sigmoid(logOdds);
    }
  }
  return { box, columns, rows, cells: new Float32Array(inside.map(({ cell }) => chances[cell] as number)) };
}
