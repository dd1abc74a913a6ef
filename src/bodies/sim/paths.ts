import type { Layout } from "../../contracts/scene.ts";
import { distance, type Point } from "../../math/geometry.ts";
import { distanceToBox, type Footprint, passesWithin } from "./shapes.ts";

const CELL_M = 0.1;
/** Kept beyond the robot's radius, so that a step between two free cells cannot clip a corner. */
export const MARGIN_M = 0.03;
const PERSON_WIDTH_M = 0.45;
/** A robot that is inside a zone drives this many metres outside to spare it one inside. */
const TRESPASS_WEIGHT = 20;
const STEPS = [-1, 0, 1].flatMap((east) =>
  [-1, 0, 1]
    .filter((north) => east || north)
    .map((north) => ({ east, north, lengthM: CELL_M * Math.hypot(east, north) })),
);

/** A point where the robot can stand, and how far it must drive to get there. */
export interface Spot extends Point {
  travelM: number;
}

/** An area that is off limits: a box, and all that is within `reachM` of it. */
export interface Zone extends Footprint {
  reachM: number;
}

/** It is zero or less inside. */
export const distanceToZone = (point: Point, zone: Zone): number => distanceToBox(point, zone) - zone.reachM;

/** Every way that leads from one point. */
export interface Routes {
  spotsIn(area: Footprint): Spot[];
  /** The corners of the way to a spot, the spot itself last. */
  pathTo(spot: Spot): Point[];
}

export interface Floor {
  /** From a point to the nearest obstacle or outer wall. */
  clearanceM(point: Point): number;
  /** No way enters a zone, and one that starts in a zone leaves it soon. */
  routesFrom(start: Point, zones?: readonly Zone[]): Routes;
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
  function straightened(start: Point, points: Point[], zones: readonly Zone[]): Point[] {
    const shortcutM = radiusM + MARGIN_M / 2;
    const keepsOut = (a: Point, b: Point, zone: Zone): boolean =>
      [start, a, b].every((point) => distanceToZone(point, zone) <= 0) ||
      !passesWithin(a, b, zone, zone.reachM + shortcutM);
    let from = start;
    return points.filter((point, index) => {
      const next = points[index + 1];
      if (next && isClear(from, next, shortcutM) && zones.every((zone) => keepsOut(from, next, zone)))
        return false;
      from = point;
      return true;
    });
  }

  function routesFrom(start: Point, zones: readonly Zone[] = []): Routes {
    const isNear = (point: Point, zone: Zone): boolean => distanceToZone(point, zone) < gapM;
    /** The cost of each metre of a step. From the edge of a zone, the robot comes no nearer than it was. */
    function weightOf(from: Point, to: Point): number {
      const near = zones.filter((zone) => isNear(to, zone));
      const isLeaving = (zone: Zone): boolean =>
        isNear(from, zone) &&
        (distanceToZone(start, zone) <= 0 || distanceToZone(to, zone) >= distanceToZone(start, zone));
      if (near.length === 0) return 1;
      return near.every(isLeaving) ? TRESPASS_WEIGHT : Infinity;
    }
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
      const to = centreOf(cell);
      const cuts = (zone: Zone): boolean => {
        const leastM = Math.min(radiusM, distanceToZone(start, zone)) - 1e-9;
        return leastM > 0 && passesWithin(start, to, zone, zone.reachM + leastM);
      };
      if (isClear(start, to, radiusM) && !zones.some(cuts))
        reach(cell, -1, distance(start, to) * weightOf(start, to));
    }
    for (const bucket of buckets) {
      for (const cell of bucket ?? []) {
        for (const { east, north, lengthM } of STEPS) {
          const next = cell + north * columns + east;
          const weight = zones.length > 0 ? weightOf(centreOf(cell), centreOf(next)) : 1;
          reach(next, cell, (travelM[cell] as number) + weight * lengthM);
        }
      }
    }

    return {
      spotsIn: (area) =>
        [...cellsIn(area)]
          .filter((cell) => travelM[cell] !== Infinity && !zones.some((zone) => isNear(centreOf(cell), zone)))
          .map((cell) => ({ ...centreOf(cell), travelM: travelM[cell] as number })),
      pathTo(spot) {
        const points: Point[] = [];
        const last = Math.round(spot.y / CELL_M) * columns + Math.round(spot.x / CELL_M);
        for (let cell = last; cell >= 0; cell = previous[cell] as number) points.push(centreOf(cell));
        return straightened(start, points.reverse(), zones);
      },
    };
  }

  return {
    clearanceM: (point) => Math.min(toEdgeM(point), ...obstacles.map((box) => distanceToBox(point, box))),
    routesFrom,
  };
}
