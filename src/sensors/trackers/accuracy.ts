import { DEG_PER_RAD, type GazeVector, type Sight, sightTowards } from "../../contracts/gaze.ts";
import type { Lens, ViewPoint } from "../../contracts/vision.ts";
import { median } from "../../math/numbers.ts";
import type { Gaze } from "./device.ts";
import { directionAt, pointAlong } from "./lenses.ts";

/** To the right and upwards. */
export type Angles = [azimuthDeg: number, elevationDeg: number];

export interface Accuracy {
  /** From the median gaze to the target. */
  offsetDeg: number;
  /** The root mean square of the angles from one sample to the next. */
  precisionDeg: number;
  /** The median angle of a sample from the median gaze. */
  spreadDeg: number;
  /** What would bring the gaze onto the target. */
  correction: Angles;
}

function anglesOf({ x, y, z }: GazeVector): Angles {
  return [Math.atan2(x, z) * DEG_PER_RAD, Math.atan2(-y, Math.hypot(x, z)) * DEG_PER_RAD];
}

function apartDeg(a: Angles, b: Angles): number {
  const haversine = (deg: number): number => Math.sin(deg / DEG_PER_RAD / 2) ** 2;
  const level = Math.cos(a[1] / DEG_PER_RAD) * Math.cos(b[1] / DEG_PER_RAD);
  return 2 * Math.asin(Math.sqrt(haversine(a[1] - b[1]) + level * haversine(a[0] - b[0]))) * DEG_PER_RAD;
}

export function measureAccuracy(lens: Lens, points: readonly ViewPoint[], target: ViewPoint): Accuracy {
  const seen = points.map((point) => anglesOf(directionAt(lens, point)));
  const wanted = anglesOf(directionAt(lens, target));
  const centre: Angles = [median(seen.map(([azimuth]) => azimuth)), median(seen.map(([, up]) => up))];
  const steps = seen.slice(1).map((angles, index) => apartDeg(angles, seen[index] ?? angles));
  return {
    offsetDeg: apartDeg(centre, wanted),
    precisionDeg: Math.hypot(...steps) / Math.sqrt(steps.length),
    spreadDeg: median(seen.map((angles) => apartDeg(angles, centre))),
    correction: [wanted[0] - centre[0], wanted[1] - centre[1]],
  };
}

export function corrected(gaze: Gaze, lens: Lens, [rightDeg, upDeg]: Angles): Gaze {
  function turned(direction: GazeVector | undefined): Sight | undefined {
    if (!direction) return undefined;
    const [azimuthDeg, elevationDeg] = anglesOf(direction);
    return sightTowards(azimuthDeg + rightDeg, elevationDeg + upDeg);
  }
  const throughPoint = turned(gaze.point && directionAt(lens, gaze.point));
  return {
    left: turned(gaze.left?.targetMm),
    right: turned(gaze.right?.targetMm),
    combined: turned(gaze.combined?.targetMm),
    point: throughPoint && pointAlong(lens, throughPoint.targetMm),
  };
}
