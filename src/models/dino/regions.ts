import { dot } from "../../vocabulary/vectors.ts";
import type { PixelBox } from "../../vocabulary/vision.ts";

interface Region {
  /** The sum of its patches' vectors, and that at unit length. */
  sum: Float32Array;
  mean: Float32Array;
  count: number;
  edges: [left: number, top: number, right: number, bottom: number];
  /** Each neighbour, and its cosine with this one. */
  beside: Map<Region, number>;
}

/** Neighbours join while they are this alike. */
const ALIKE = 0.6;
const LEAST_PATCHES = 4;
/** A region that runs into more of the picture's edges, or spans more of it, is background. */
const MOST_EDGES = 1;
const MOST_SHARE = 0.6;

export function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

function link(a: Region, b: Region): void {
  const cosine = dot(a.mean, b.mean);
  a.beside.set(b, cosine);
  b.beside.set(a, cosine);
}

function absorb(into: Region, other: Region): void {
  into.sum = into.sum.map((value, i) => value + (other.sum[i] as number));
  into.mean = unit(into.sum);
  into.count += other.count;
  into.edges = into.edges.map((edge, i) =>
    (i < 2 ? Math.min : Math.max)(edge, other.edges[i] as number),
  ) as Region["edges"];
  for (const neighbour of new Set([...into.beside.keys(), ...other.beside.keys()])) {
    neighbour.beside.delete(other);
    if (neighbour !== into && neighbour !== other) link(into, neighbour);
  }
}

/**
 * Joins the most alike neighbours again and again, since DINOv2 gives the patches of one thing like vectors.
 * The boxes are shares of the picture, the largest region first.
 */
export function regionsOf(patches: readonly Float32Array[], columns: number): PixelBox[] {
  const rows = patches.length / columns;
  const grid = patches.map((patch, i): Region => {
    const [x, y] = [i % columns, Math.floor(i / columns)];
    return { sum: unit(patch), mean: unit(patch), count: 1, edges: [x, y, x + 1, y + 1], beside: new Map() };
  });
  for (const [i, region] of grid.entries()) {
    if (i % columns > 0) link(region, grid[i - 1] as Region);
    if (i >= columns) link(region, grid[i - columns] as Region);
  }
  const regions = new Set(grid);
  for (;;) {
    let [best, pair]: [number, [Region, Region] | undefined] = [ALIKE, undefined];
    for (const region of regions) {
      for (const [other, cosine] of region.beside)
        if (cosine > best) [best, pair] = [cosine, [region, other]];
    }
    if (!pair) break;
    absorb(...pair);
    regions.delete(pair[1]);
  }
  return [...regions]
    .filter(({ count }) => count >= LEAST_PATCHES)
    .filter(({ edges }) => edges.filter((edge, i) => edge === [0, 0, columns, rows][i]).length <= MOST_EDGES)
    .sort((a, b) => b.count - a.count)
    .map(
      ({ edges: [left, top, right, bottom] }): PixelBox => [
        left / columns,
        top / rows,
        (right - left) / columns,
        (bottom - top) / rows,
      ],
    )
    .filter(([, , width, height]) => width * height <= MOST_SHARE);
}
