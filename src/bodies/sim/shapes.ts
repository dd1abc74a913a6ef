import { type Box, distanceToSegment, type Point } from "../../math/geometry.ts";

/** A box seen from above. */
export type Footprint = Omit<Box, "heightM">;

export function mix(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

export function cornersOf({ x, y, widthM, depthM }: Footprint): Point[] {
  return [-0.5, 0.5].flatMap((east) =>
    [-0.5, 0.5].map((north) => ({ x: x + east * widthM, y: y + north * depthM })),
  );
}

/** Zero inside the box. */
export function distanceToBox(point: Point, box: Footprint): number {
  const dx = Math.max(0, Math.abs(point.x - box.x) - box.widthM / 2);
  const dy = Math.max(0, Math.abs(point.y - box.y) - box.depthM / 2);
  return Math.sqrt(dx * dx + dy * dy);
}

/** Whether the segment from `a` to `b` touches the box, by separating axes. */
export function crosses(a: Point, b: Point, box: Footprint): boolean {
  const [halfX, halfY] = [(b.x - a.x) / 2, (b.y - a.y) / 2];
  const [offX, offY] = [a.x + halfX - box.x, a.y + halfY - box.y];
  return (
    Math.abs(offX) <= box.widthM / 2 + Math.abs(halfX) &&
    Math.abs(offY) <= box.depthM / 2 + Math.abs(halfY) &&
    Math.abs(halfX * offY - halfY * offX) <= (box.widthM * Math.abs(halfY) + box.depthM * Math.abs(halfX)) / 2
  );
}

/** Whether the segment from `a` to `b` comes closer to the box than `gapM`. */
export function passesWithin(a: Point, b: Point, box: Footprint, gapM: number): boolean {
  if (!crosses(a, b, { ...box, widthM: box.widthM + 2 * gapM, depthM: box.depthM + 2 * gapM })) return false;
  return (
    crosses(a, b, box) ||
    Math.min(distanceToBox(a, box), distanceToBox(b, box)) < gapM ||
    cornersOf(box).some((corner) => distanceToSegment(corner, a, b) < gapM)
  );
}

/** The first of the items with the lowest finite cost. */
export function cheapest<T>(items: Iterable<T>, costOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  let lowest = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < lowest) [best, lowest] = [item, cost];
  }
  return best;
}
