import type { Picture, PixelPoint } from "../../contracts/vision.ts";
import { clamp } from "../../math/numbers.ts";

/** Where a square crop lies in a picture: its top left corner, and one step to the right along its rows. */
export interface Crop {
  /** In the crop's own pixels. */
  side: number;
  origin: PixelPoint;
  step: PixelPoint;
}

/** How a network wants its pixels: each plane is (value − mean) / spread. */
export interface Colours {
  order: "rgb" | "bgr";
  mean: readonly [number, number, number];
  spread: number;
}

/** Each way, for one pixel of a crop. It bounds the work on a very large picture. */
const MOST_SAMPLES = 4;

export function toPicture({ origin, step }: Crop, [x, y]: PixelPoint): PixelPoint {
  return [origin[0] + x * step[0] - y * step[1], origin[1] + x * step[1] + y * step[0]];
}

export function meanOf(points: readonly PixelPoint[]): PixelPoint {
  const mean = (axis: 0 | 1): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** The whole picture, in the top left of a square. */
export function wholePicture({ width, height }: Picture, side: number): Crop {
  return { side, origin: [0, 0], step: [Math.max(width, height) / side, 0] };
}

export function cropAround(centre: PixelPoint, step: PixelPoint, side: number): Crop {
  return { side, step, origin: toPicture({ side, step, origin: centre }, [-side / 2, -side / 2]) };
}

/** The crop that puts the picture's `points` nearest to their `places` in it, by least squares. */
export function alignedCrop(
  points: readonly PixelPoint[],
  places: readonly PixelPoint[],
  side: number,
): Crop {
  const [from, to] = [meanOf(places), meanOf(points)];
  let [along, across, spread] = [0, 0, 0];
  places.forEach((place, index) => {
    const point = points[index] as PixelPoint;
    const [u, v, x, y] = [place[0] - from[0], place[1] - from[1], point[0] - to[0], point[1] - to[1]];
    along += u * x + v * y;
    across += u * y - v * x;
    spread += u * u + v * v;
  });
  const step: PixelPoint = [along / spread, across / spread];
  return { side, step, origin: toPicture({ side, step, origin: to }, [-from[0], -from[1]]) };
}

/** A crop's three planes, as a network's input. Beyond the picture they are black. */
export function planesOf({ width, height, rgb }: Picture, crop: Crop, colours: Colours): Float32Array {
  const { side } = crop;
  const [[left, top], [dx, dy]] = [crop.origin, crop.step];
  // Shrinking averages several samples, or fine detail would alias.
  const samples = clamp(Math.round(Math.hypot(dx, dy)), 1, MOST_SAMPLES);
  const area = side * side;
  const planes = new Float32Array(3 * area);
  const swapped = colours.order === "bgr";
  const byte = (at: number): number => rgb[at] as number;

  for (let row = 0; row < side * samples; row++) {
    for (let column = 0; column < side * samples; column++) {
      const u = (column + 0.5) / samples;
      const v = (row + 0.5) / samples;
      const x = left + u * dx - v * dy;
      const y = top + u * dy + v * dx;
      if (!(x >= 0 && y >= 0 && x < width && y < height)) continue;
      const x0 = Math.max(0, x - 0.5);
      const y0 = Math.max(0, y - 0.5);
      const across = x0 - Math.floor(x0);
      const down = y0 - Math.floor(y0);
      const first = 3 * (Math.floor(y0) * width + Math.floor(x0));
      const right = x0 < width - 1 ? 3 : 0;
      const below = y0 < height - 1 ? 3 * width : 0;
      for (let plane = 0; plane < 3; plane++) {
        const at = first + (swapped ? 2 - plane : plane);
        const upper = byte(at) * (1 - across) + byte(at + right) * across;
        const lower = byte(at + below) * (1 - across) + byte(at + below + right) * across;
        const to = plane * area + Math.floor(v) * side + Math.floor(u);
        planes[to] = (planes[to] as number) + upper * (1 - down) + lower * down;
      }
    }
  }
  colours.mean.forEach((mean, plane) => {
    for (let at = plane * area; at < (plane + 1) * area; at++) {
      planes[at] = ((planes[at] as number) / (samples * samples) - mean) / colours.spread;
    }
  });
  return planes;
}

export function mirrored(planes: Float32Array, side: number): Float32Array {
  const copy = planes.slice();
  for (let start = 0; start < copy.length; start += side) copy.subarray(start, start + side).reverse();
  return copy;
}
