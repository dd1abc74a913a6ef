import type { Mask, Picture, PixelPoint } from "../contracts/vision.ts";
import { clamp } from "../math/numbers.ts";
import { areaOf } from "./boxes.ts";

export type Rgb = [red: number, green: number, blue: number];

/** The pixel at a point, or the nearest one if the point is outside. */
export function pixelAt({ width, height, rgb }: Picture, x: number, y: number): Rgb {
  const column = clamp(Math.floor(x), 0, width - 1);
  const at = 3 * (clamp(Math.floor(y), 0, height - 1) * width + column);
  return [rgb[at] as number, rgb[at + 1] as number, rgb[at + 2] as number];
}

/** The chance that a point shows the mask's object. */
export function maskAt({ box, columns, rows, cells }: Mask, x: number, y: number): number {
  const column = Math.floor(((x - box[0]) / box[2]) * columns);
  const row = Math.floor(((y - box[1]) / box[3]) * rows);
  return column < 0 || column >= columns ? 0 : (cells[row * columns + column] ?? 0);
}

export function cellCentre({ box, columns, rows }: Mask, cell: number): PixelPoint {
  return [
    box[0] + (((cell % columns) + 0.5) * box[2]) / columns,
    box[1] + ((Math.floor(cell / columns) + 0.5) * box[3]) / rows,
  ];
}

/** In square pixels. */
export function maskArea({ box, cells }: Mask): number {
  return (cells.reduce((sum, chance) => sum + chance, 0) / cells.length) * areaOf(box);
}
