import type { PixelBox } from "../../contracts/vision.ts";
import { clamp, sigmoid } from "../../math/numbers.ts";

/** Along each side of a mask. Masks go onto the timeline with every frame, so they stay coarse. */
const CELLS = { least: 8, most: 32 };

/** The part within `box` of a square of logits over the whole picture. The box is in shares of the picture. */
export function cellsWithin(logits: Float32Array, [x, y, width, height]: PixelBox) {
  const side = Math.sqrt(logits.length);
  const along = (share: number): number => clamp(Math.round(2 * share * side), CELLS.least, CELLS.most);
  const [columns, rows] = [along(width), along(height)];

  /** The two nearest lines of logits, and the second's weight. */
  function around(share: number): [number, number, number] {
    const at = clamp(share * side - 0.5, 0, side - 1);
    return [Math.floor(at), Math.ceil(at), at % 1];
  }

  const cells = Float32Array.from({ length: columns * rows }, (_, cell) => {
    const [left, right, across] = around(x + (((cell % columns) + 0.5) * width) / columns);
    const [top, bottom, down] = around(y + ((Math.floor(cell / columns) + 0.5) * height) / rows);
    const inRow = (row: number): number =>
      (1 - across) * (logits[row * side + left] as number) + across * (logits[row * side + right] as number);
    return sigmoid((1 - down) * inRow(top) + down * inRow(bottom));
  });
  return { columns, rows, cells };
}
