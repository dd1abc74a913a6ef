import { DEG_PER_RAD, type GazeVector, type Sight } from "../../../contracts/gaze.ts";

/** The sight whose every coordinate is `reduce` of that coordinate in `sights`. */
export function combine(sights: readonly Sight[], reduce: (values: number[]) => number): Sight {
  const vector = (end: keyof Sight): GazeVector => ({
    x: reduce(sights.map((sight) => sight[end].x)),
    y: reduce(sights.map((sight) => sight[end].y)),
    z: reduce(sights.map((sight) => sight[end].z)),
  });
  return { eyeMm: vector("eyeMm"), targetMm: vector("targetMm") };
}

/** The sight that lies `share` of the way from one to the other. */
export function blend(from: Sight, to: Sight, share: number): Sight {
  const vector = (a: GazeVector, b: GazeVector): GazeVector => ({
    x: a.x + (b.x - a.x) * share,
    y: a.y + (b.y - a.y) * share,
    z: a.z + (b.z - a.z) * share,
  });
  return { eyeMm: vector(from.eyeMm, to.eyeMm), targetMm: vector(from.targetMm, to.targetMm) };
}

function minus(a: GazeVector, b: GazeVector): GazeVector {
  return { x: a.x - b.x, y: a.y - b.y, z: a.z - b.z };
}

/** The angle between two targets as seen from one place, so that moving the head adds nothing to it. */
export function angleDeg(from: Sight, to: Sight, eyeMm: GazeVector = to.eyeMm): number {
  const [a, b] = [minus(from.targetMm, eyeMm), minus(to.targetMm, eyeMm)];
  const cross = Math.hypot(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  return Math.atan2(cross, a.x * b.x + a.y * b.y + a.z * b.z) * DEG_PER_RAD;
}

export function directionOf({ eyeMm, targetMm }: Sight): { azimuthDeg: number; elevationDeg: number } {
  const { x, y, z } = minus(targetMm, eyeMm);
  return {
    azimuthDeg: Math.atan2(x, z) * DEG_PER_RAD,
    elevationDeg: Math.atan2(-y, Math.hypot(x, z)) * DEG_PER_RAD,
  };
}
