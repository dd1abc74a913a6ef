import type { Picture, PixelPoint } from "../../../contracts/vision.ts";
import { type Swatch, swatchOf } from "./swatch.ts";

const COLUMNS = 64;
const ROWS = 48;
/** A picture has changed once this many cells differ by this much, of 255. A camera's noise stays below it. */
const CHANGE = { cells: 2, by: 14 };
/** No cell counts for more, so that somebody who walks past does not look like the camera turning. */
const MOST_COST = 30;
/** A shift is believed when it costs less than this much of what a wrong one usually does. */
const CLEAR = 0.6;

export const thumbnailOf = (picture: Picture): Swatch =>
  swatchOf(picture, [0, 0, picture.width, picture.height], COLUMNS, ROWS);

export function hasChanged(before: Swatch, after: Swatch): boolean {
  let changed = 0;
  for (let cell = 0; cell < before.length && changed < CHANGE.cells; cell += 3) {
    const differs = (c: number): boolean =>
      Math.abs((before[cell + c] as number) - (after[cell + c] as number)) > CHANGE.by;
    if (differs(0) || differs(1) || differs(2)) changed++;
  }
  return changed >= CHANGE.cells;
}

/** Brightness, with `scale` cells each way in one. */
function greyOf(thumbnail: Swatch, scale: number): Float32Array {
  const grey = new Float32Array((COLUMNS * ROWS) / scale ** 2);
  for (let cell = 0; cell < COLUMNS * ROWS; cell++) {
    const at = Math.floor(cell / COLUMNS / scale) * (COLUMNS / scale) + Math.floor((cell % COLUMNS) / scale);
    const light =
      (thumbnail[3 * cell] as number) +
      (thumbnail[3 * cell + 1] as number) +
      (thumbnail[3 * cell + 2] as number);
    grey[at] = (grey[at] as number) + light / (3 * scale ** 2);
  }
  return grey;
}

/** What each shift within `reach` cells of `around` costs, the least first. */
function search(thumbnails: [Swatch, Swatch], scale: number, around: PixelPoint, reach: PixelPoint) {
  const before = greyOf(thumbnails[0], scale);
  const after = greyOf(thumbnails[1], scale);
  const columns = COLUMNS / scale;
  const rows = ROWS / scale;
  const tried: { shift: PixelPoint; cost: number }[] = [];
  for (let dy = around[1] - reach[1]; dy <= around[1] + reach[1]; dy++) {
    for (let dx = around[0] - reach[0]; dx <= around[0] + reach[0]; dx++) {
      const end = Math.min(columns, columns + dx);
      const back = dy * columns + dx;
      let sum = 0;
      let count = 0;
      for (let y = Math.max(0, dy); y < Math.min(rows, rows + dy); y++) {
        // Half of the cells, as on a chessboard.
        for (let at = y * columns + Math.max(0, dx) + (y & 1); at < y * columns + end; at += 2) {
          const change = Math.abs((after[at] as number) - (before[at - back] as number));
          sum += Math.min(change, MOST_COST);
          count++;
        }
      }
      tried.push({ shift: [dx, dy], cost: sum / count });
    }
  }
  return tried.sort((a, b) => a.cost - b.cost);
}

/** How far the whole scene has moved, as shares of the view. Nothing if it is blank, or moved over half the view. */
export function shiftBetween(before: Swatch, after: Swatch): PixelPoint | undefined {
  const coarse = search([before, after], 2, [0, 0], [COLUMNS / 4, ROWS / 6]);
  const [best, usual] = [coarse[0], coarse[coarse.length >> 1]];
  if (!best || !usual || best.cost >= CLEAR * usual.cost - 1) return undefined;
  const [dx = 0, dy = 0] =
    search([before, after], 1, [2 * best.shift[0], 2 * best.shift[1]], [1, 1])[0]?.shift ?? [];
  return [dx / COLUMNS, dy / ROWS];
}
