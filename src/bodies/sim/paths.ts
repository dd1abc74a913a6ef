import { distance, type Point } from "../../vocabulary/geometry.ts";
import type { Layout } from "../../vocabulary/scene.ts";
import { distanceToBox, type Footprint, passesWithin } from "./shapes.ts";

const CELL_M = 0.1;
/** Kept beyond the robot's radius, so that a step between two free cells cannot clip a corner. */
export const MARGIN_M = 0.03;
const PERSON_WIDTH_M = 0.45;
const STEPS = [-1, 0, 1].flatMap((east) =>
  [-1, 0, 1]
    .filter((north) => east || north)
    .map((north) => ({ east, north, lengthM: CELL_M * Math.hypot(east, north) })),
);

/** A point where the robot can stand, and how far it must drive to get there. */
export interface Spot extends Point {
  travelM: number;
}

/** Every way that leads from one point. */
export interface Routes {
  spotsIn(area: Footprint): Spot[];
  /** The corners of the way to a spot, the spot itself last. */
  pathTo(spot: Spot): Point[];
}

export interface Floor {
  /** From a point to the nearest obstacle or outer wall. */
  clearanceM(point: Point): number;
  routesFrom(start: Point): Routes;
}

export function createFloor(layout: Layout): Floor {
  const { radiusM } = layout.robot;
  const person = { ...layout.person, widthM: PERSON_WIDTH_M, depthM: PERSON_WIDTH_M };
  const obstacles: Footprint[] = [...layout.walls, ...layout.furniture, person];
  const columns = Math.ceil(layout.widthM / CELL_M) + 1;
  const rows = Math.ceil(layout.depthM / CELL_M) + 1;

  const centreOf = (cell: number): Point => ({
    x: (cell % columns) * CELL_M,
    y: Math.floor(cell / columns) * CELL_M,
  });
  const toEdgeM = ({ x, y }: Point): number => Math.min(x, y, layout.widthM - x, layout.depthM - y);
  const isClear = (a: Point, b: Point, gapM: number): boolean =>
    !obstacles.some((box) => passesWithin(a, b, box, gapM));

  function* cellsIn({ x, y, widthM, depthM }: Footprint, paddingM = 0): Generator<number> {
    const range = (middle: number, lengthM: number, count: number): [number, number] => [
      Math.max(0, Math.ceil((middle - lengthM / 2 - paddingM) / CELL_M)),
      Math.min(count - 1, Math.floor((middle + lengthM / 2 + paddingM) / CELL_M)),
    ];
    const [[west, east], [south, north]] = [range(x, widthM, columns), range(y, depthM, rows)];
    for (let row = south; row <= north; row++) {
      for (let column = west; column <= east; column++) yield row * columns + column;
    }
  }

  // The border is never free, so a free cell's neighbours are always on the grid.
  const gapM = radiusM + MARGIN_M;
  const free = new Uint8Array(columns * rows).map((_, cell) => Number(toEdgeM(centreOf(cell)) >= gapM));
  for (const box of obstacles) {
    for (const cell of cellsIn(box, gapM)) if (distanceToBox(centreOf(cell), box) < gapM) free[cell] = 0;
  }

  /** Drops every point that can be driven past in a straight line. */
  function straightened(start: Point, points: Point[]): Point[] {
    let from = start;
    return points.filter((point, index) => {
      const next = points[index + 1];
      if (next && isClear(from, next, radiusM + MARGIN_M / 2)) return false;
      from = point;
      return true;
    });
  }

  function routesFrom(start: Point): Routes {
    const travelM = new Float64Array(free.length).fill(Infinity);
    const previous = new Int32Array(free.length).fill(-1);
    // Dijkstra's search. No step is shorter than a cell, so buckets a cell wide can stand in for a heap.
    const buckets: number[][] = [];
    const reach = (cell: number, from: number, lengthM: number): void => {
      if (!free[cell] || lengthM >= (travelM[cell] as number) - 1e-9) return;
      travelM[cell] = lengthM;
      previous[cell] = from;
      const bucket = Math.floor(lengthM / CELL_M);
      buckets[bucket] ??= [];
      buckets[bucket].push(cell);
    };

    for (const cell of cellsIn({ ...start, widthM: 1, depthM: 1 })) {
      if (isClear(start, centreOf(cell), radiusM)) reach(cell, -1, distance(start, centreOf(cell)));
    }
    for (const bucket of buckets) {
      for (const cell of bucket ?? []) {
        for (const { east, north, lengthM } of STEPS) {
          reach(cell + north * columns + east, cell, (travelM[cell] as number) + lengthM);
        }
      }
    }

    return {
      spotsIn: (area) =>
        [...cellsIn(area)]
          .filter((cell) => travelM[cell] !== Infinity)
          .map((cell) => ({ ...centreOf(cell), travelM: travelM[cell] as number })),
      pathTo(spot) {
        const points: Point[] = [];
        const last = Math.round(spot.y / CELL_M) * columns + Math.round(spot.x / CELL_M);
        for (let cell = last; cell >= 0; cell = previous[cell] as number) points.push(centreOf(cell));
        return straightened(start, points.reverse());
      },
    };
  }

  return {
    clearanceM: (point) => Math.min(toEdgeM(point), ...obstacles.map((box) => distanceToBox(point, box))),
    routesFrom,
  };
}
