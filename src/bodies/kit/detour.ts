import { ahead, distance, type Point } from "../../math/geometry.ts";

export interface Disc extends Point {
  radiusM: number;
}

const CORNERS = 12;
/** So that a leg between two corners clears the disc. */
const SLACK_M = 0.05;

/** The corners of the shortest way whose every leg is clear, with the goal last. It turns only beside the discs. */
export function detour(
  from: Point,
  goal: Point,
  discs: readonly Disc[],
  isClear: (a: Point, b: Point) => boolean,
): Point[] | undefined {
  const corners = discs.flatMap((disc) =>
    Array.from({ length: CORNERS }, (_, index) =>
      ahead(disc, (2 * Math.PI * index) / CORNERS, (disc.radiusM + SLACK_M) / Math.cos(Math.PI / CORNERS)),
    ),
  );
  const free = corners.filter((corner) => discs.every((disc) => distance(corner, disc) > disc.radiusM));
  // Dijkstra's search.
  let waiting = [goal, ...free].map((at) => ({ at, metres: Infinity, way: [] as Point[] }));
  let here = { at: from, metres: 0, way: [] as Point[] };
  while (here.at !== goal) {
    for (const next of waiting) {
      const metres = here.metres + distance(here.at, next.at);
      if (metres < next.metres && isClear(here.at, next.at))
        Object.assign(next, { metres, way: [...here.way, next.at] });
    }
    const [nearest, ...others] = waiting.toSorted((a, b) => a.metres - b.metres);
    if (!nearest || nearest.metres === Infinity) return undefined;
    [here, waiting] = [nearest, others];
  }
  return here.way;
}
