// Where a camera stands, from where it saw an arm's tip in several postures.

import type { CameraPose, Lens, PixelPoint } from "../../contracts/vision.ts";
import { solved } from "../../math/linear.ts";
import { dot } from "../../math/numbers.ts";
import {
  apart,
  cross,
  lengthOf,
  minus,
  plus,
  product,
  type Quat,
  rotated,
  rotationBy,
  rotationOf,
  type Transform,
  times,
  type Vec3,
  vec3,
} from "../../math/space.ts";
import { project, turnToRoom, unproject } from "../../world/optics.ts";

export interface Spot {
  tip: Vec3;
  pixel: PixelPoint;
}

/** The camera's own axes are x right, y down and z ahead. */
type View = Transform & { lens: Lens };

export interface CameraFit {
  pose: CameraPose;
  lens: Lens;
  /** For each spot, how far its line of sight passes from its tip, by a fit that had only the others. */
  missesM: number[];
}

const ROUNDS = 60;
const NUDGE = 1e-6;
const QUARTERS = [0, 1, 2, 3].map((count) => (count * Math.PI) / 2);
/** The 24 ways to turn a cube, some of them twice. One is near enough to any camera's. */
const STARTS = QUARTERS.flatMap((roll) =>
  [-1, 0, 1].flatMap((pitch) => QUARTERS.map((yaw) => rotationOf([roll, (pitch * Math.PI) / 2, yaw]))),
);
const START_M = 0.8;

const inverse = ([x, y, z, w]: Quat): Quat => [-x, -y, -z, w];
const seenFrom = ({ position, rotation }: View, tip: Vec3): Vec3 =>
  rotated(inverse(rotation), minus(tip, position));

function errorsOf(view: View, spots: readonly Spot[]): number[] {
  return spots.flatMap(({ tip, pixel }) => {
    const seen = seenFrom(view, tip);
    return seen[2] > 0
      ? project(view.lens, seen).map((at, axis) => (pixel[axis] as number) - at)
      : [NaN, NaN];
  });
}

/** A change is a shift, a turn, and perhaps the logarithm of a zoom. */
function changed({ position, rotation, lens }: View, change: readonly number[]): View {
  const zoom = Math.exp(change[6] ?? 0);
  return {
    position: plus(position, vec3(change)),
    rotation: product(rotationBy(vec3(change.slice(3))), rotation),
    lens: { ...lens, focalPx: [zoom * lens.focalPx[0], zoom * lens.focalPx[1]] },
  };
}

/** Levenberg-Marquardt. A view with a spot behind it costs NaN, and so is never taken. */
function refined(start: View, spots: readonly Spot[], unknowns: number): { view: View; cost: number } {
  function judged(view: View) {
    const errors = errorsOf(view, spots);
    return { view, errors, cost: dot(errors, errors) };
  }
  let best = judged(start);
  for (let round = 0, damping = 0.1; round < ROUNDS && damping < 1e6; round++) {
    const { view, errors, cost } = best;
    const columns = Array.from({ length: unknowns }, (_, index) => {
      const nudged = changed(view, new Array(unknowns).fill(0).with(index, NUDGE));
      return errorsOf(nudged, spots).map((error, row) => ((errors[row] as number) - error) / NUDGE);
    });
    const rows = columns.map((column, row) => [
      ...columns.map((other, index) => dot(column, other) * (index === row ? 1 + damping : 1)),
      dot(column, errors),
    ]);
    const next = judged(changed(view, solved(rows)));
    damping *= next.cost < cost ? 0.2 : 5;
    if (next.cost < cost) best = next;
  }
  return best;
}

function poseOf({ position: [x, y, z], rotation }: View): CameraPose {
  const [ahead, right] = [rotated(rotation, [0, 0, 1]), rotated(rotation, [1, 0, 0])];
  const yawRad = Math.atan2(ahead[1], ahead[0]);
  const pitchRad = Math.atan2(ahead[2], Math.hypot(ahead[0], ahead[1]));
  const upright = { x, y, z, yawRad, pitchRad, rollRad: 0 };
  function along(axis: Vec3): number {
    const turned = turnToRoom(upright, axis);
    return dot(right, [turned.x, turned.y, turned.z]);
  }
  return { ...upright, rollRad: Math.atan2(along([0, 1, 0]), along([1, 0, 0])) };
}

/** How far the spots reach out of one plane. Flat ones cannot tell a near camera from a far one with a longer lens. */
export function depthOf(spots: readonly Spot[]): number {
  const tips = spots.map(({ tip }) => tip);
  let least = Infinity;
  for (const [index, a] of tips.entries())
    for (const [offset, b] of tips.slice(index + 1).entries())
      for (const c of tips.slice(index + offset + 2)) {
        const normal = cross(minus(b, a), minus(c, a));
        const heights = tips.map((tip) => dot(normal, tip) / (lengthOf(normal) || 1));
        least = Math.min(least, Math.max(...heights) - Math.min(...heights));
      }
  return least;
}

/** With `isLensKnown` false, the focal length is found too. */
export function fitCamera(spots: readonly Spot[], lens: Lens, isLensKnown: boolean): CameraFit {
  const unknowns = isLensKnown ? 6 : 7;
  const middle = times(spots.map(({ tip }) => tip).reduce(plus), 1 / spots.length);
  const awayM = START_M + Math.max(...spots.map(({ tip }) => apart(tip, middle)));
  const rough = STARTS.map((rotation) => {
    const position = minus(middle, rotated(rotation, [0, 0, awayM]));
    return refined({ position, rotation, lens }, spots, 6);
  }).reduce((best, one) => (one.cost < best.cost ? one : best));
  const { view } = refined(rough.view, spots, unknowns);

  const missesM = spots.map(({ tip, pixel }, index) => {
    const without = refined(view, spots.toSpliced(index, 1), unknowns).view;
    const sight = unproject(without.lens, pixel);
    return lengthOf(cross(seenFrom(without, tip), sight)) / lengthOf(sight);
  });
  return { pose: poseOf(view), lens: view.lens, missesM };
}
