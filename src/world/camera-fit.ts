// Where a camera is, from where it sees points whose places are known.

import type { CameraPose, Lens, PixelPoint } from "../contracts/vision.ts";
import { solved } from "../math/linear.ts";
import { dot, mean } from "../math/numbers.ts";
import {
  apart,
  cross,
  inverse,
  minus,
  plus,
  product,
  radians,
  rotated,
  rotationBy,
  type Transform,
  times,
  type Vec3,
  vec3,
} from "../math/space.ts";
import { poseOf, project, rayAlong, transformOf, unproject } from "./optics.ts";
import { crossing, positionOf, vectorOf } from "./sight-lines.ts";

/** Something rigid, at a known place. Errors are standard deviations along each axis. */
export interface Landmark {
  spots: { point: Vec3; pixel: PixelPoint }[];
  /** Of each pixel by itself. */
  errorPx: number;
  /** Of all of them together, since its place is known only so well. */
  slipPx: number;
}

export interface Fit {
  pose: CameraPose;
  /** How far a line of sight may be off, within `REACH_M` of the camera. */
  errorM: number;
  /** The root mean square of the landmarks' misses, each in its own deviations. Near 1 or less if they agree. */
  misfit: number;
}

interface Trial {
  camera: Transform;
  errors: number[];
  cost: number;
}

const REACH_M = 2;
const UNKNOWNS = [0, 1, 2, 3, 4, 5];
const NUDGE = 1e-6;
const ROUNDS = 25;
/** A head faces any way, and is about upright. */
const STARTS = [-80, -50, -20, 10, 40].flatMap((pitchDeg) =>
  Array.from({ length: 12 }, (_, step): CameraPose => {
    return { x: 0, y: 0, z: 0, yawRad: radians(30 * step), pitchRad: radians(pitchDeg), rollRad: 0 };
  }),
);
const STARTS_TRIED = 6;
/** Another pose that fits within three deviations may be the true one, as a flat marker's mirror image may. */
const RIVAL_COST = 9;

/** A change is a shift and a turn. */
const changed = ({ position, rotation }: Transform, change: readonly number[]): Transform => ({
  position: plus(position, vec3(change)),
  rotation: product(rotationBy(vec3(change.slice(3))), rotation),
});

const aheadOf = ({ rotation }: Transform): Vec3 => rotated(rotation, [REACH_M, 0, 0]);

/** A camera with a landmark behind it costs NaN, and so is never taken. */
function judged(camera: Transform, landmarks: readonly Landmark[], lens: Lens): Trial {
  const fromRoom = inverse(camera);
  const errors: number[] = [];
  for (const { spots, errorPx, slipPx } of landmarks) {
    const misses = spots.map(({ point, pixel }) => {
      const [ahead, left, up] = plus(fromRoom.position, rotated(fromRoom.rotation, point));
      const [u, v] = ahead > 0 ? project(lens, [-left, -up, ahead]) : [Number.NaN, Number.NaN];
      return [pixel[0] - u, pixel[1] - v] as const;
    });
    const sharedPx = Math.sqrt(errorPx ** 2 + spots.length * slipPx ** 2);
    for (const axis of [0, 1] as const) {
      const shared = mean(misses.map((miss) => miss[axis]));
      for (const miss of misses) errors.push((miss[axis] - shared) / errorPx + shared / sharedPx);
    }
  }
  return { camera, errors, cost: dot(errors, errors) };
}

/** How each error falls with each unknown. */
function slopesOf({ camera, errors }: Trial, judge: (camera: Transform) => Trial): number[][] {
  return UNKNOWNS.map((unknown) => {
    const nudge = UNKNOWNS.map((other) => (other === unknown ? NUDGE : 0));
    return judge(changed(camera, nudge)).errors.map(
      (error, row) => ((errors[row] as number) - error) / NUDGE,
    );
  });
}

function normalRows(slopes: number[][], sides: readonly number[], damping = 0): number[][] {
  return slopes.map((slope, row) => [
    ...slopes.map((other, column) => dot(slope, other) * (row === column ? 1 + damping : 1)),
    sides[row] as number,
  ]);
}

/** Levenberg-Marquardt. */
function refined(start: Trial, judge: (camera: Transform) => Trial): Trial {
  let best = start;
  for (let round = 0, damping = 1e-3; round < ROUNDS; round++) {
    const { camera, errors, cost } = best;
    const slopes = slopesOf(best, judge);
    const sides = slopes.map((slope) => dot(slope, errors));
    const next = judge(changed(camera, solved(normalRows(slopes, sides, damping))));
    if (next.cost < cost) best = next;
    if (Math.abs(cost - next.cost) < 1e-4 && damping < 1e-4) break;
    damping *= next.cost < cost ? 0.1 : 10;
  }
  return best;
}

/** The standard deviation, in space, of the point at `lever` from the camera. */
function spreadAt(lever: Vec3, slopes: number[][]): number {
  const axes: Vec3[] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const variances = axes.map((axis) => {
    const effect = [...axis, ...cross(lever, axis)];
    return dot(effect, solved(normalRows(slopes, effect)));
  });
  return Math.sqrt(variances.reduce((total, one) => total + one));
}

/** It needs four spots or more. Nothing if no upright camera could see them so. */
export function fitPose(landmarks: readonly Landmark[], lens: Lens): Fit | undefined {
  const judge = (camera: Transform): Trial => judged(camera, landmarks, lens);
  const sights = landmarks
    .flatMap(({ spots }) => spots)
    .map(({ point, pixel }) => ({ point, vector: unproject(lens, pixel) }));
  // Turned one way, the camera stands where the lines back from the landmarks cross.
  const [best, ...others] = STARTS.map((start) => {
    const lines = sights.map(({ point, vector }) => rayAlong({ ...start, ...positionOf(point) }, vector));
    return judge({ position: vectorOf(crossing(lines)), rotation: transformOf(start).rotation });
  })
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost)
    .slice(0, STARTS_TRIED)
    .map((start) => refined(start, judge))
    .sort((a, b) => a.cost - b.cost);
  if (!best) return undefined;

  const { camera, cost, errors } = best;
  const misfit = Math.sqrt(cost / (errors.length - UNKNOWNS.length));
  const scale = Math.max(1, misfit);
  const slopes = slopesOf(best, judge);
  const spreads = [0, 1].map((share) => scale * spreadAt(times(aheadOf(camera), share), slopes));
  const rivals = others
    .filter((other) => other.cost < cost + RIVAL_COST * scale ** 2)
    .flatMap(({ camera: other }) => [
      apart(other.position, camera.position),
      apart(minus(other.position, camera.position), minus(aheadOf(camera), aheadOf(other))),
    ]);
  const errorM = Math.max(...spreads, ...rivals);
  return Number.isFinite(errorM) ? { pose: poseOf(camera), errorM, misfit } : undefined;
}
