import type { RobotState } from "../../../contracts/scene.ts";
import type { CameraPose, Lens, PixelBox, PixelPoint } from "../../../contracts/vision.ts";
import type { Timeline } from "../../../core/timeline.ts";
import { type Position, wrapAngle } from "../../../math/geometry.ts";
import { centreOf } from "../../../world/boxes.ts";
import { type CameraVector, turnToRoom, unproject } from "../../../world/optics.ts";

/** Radians to the right of a camera's axis, and below it. Unlike pixels, they go on past the edge of the view. */
export type Bearing = [across: number, down: number];
/** A box in bearings. */
export type Span = PixelBox;

/** A robot reports often while it moves, so a longer gap was a rest, and is not bridged. */
const LONGEST_STEP_MS = 300;
/** A picture may be this much older than its stamp says, and a servo this much behind its orders. */
const SETTLE_MS = 400;
const STILL_RAD = 0.02;

const bearingAlong = ([x, y, z]: CameraVector): Bearing => [
  Math.atan2(x, z),
  Math.atan2(y, Math.hypot(x, z)),
];

export const bearingOf = (lens: Lens, pixel: PixelPoint): Bearing => bearingAlong(unproject(lens, pixel));

export function vectorAt([across, down]: Bearing): CameraVector {
  return [Math.cos(down) * Math.sin(across), Math.sin(down), Math.cos(down) * Math.cos(across)];
}

export function spanOf(lens: Lens, box: PixelBox): Span {
  const [x, y] = centreOf(box);
  const [left, top] = [bearingOf(lens, [box[0], y])[0], bearingOf(lens, [x, box[1]])[1]];
  return [
    left,
    top,
    bearingOf(lens, [box[0] + box[2], y])[0] - left,
    bearingOf(lens, [x, box[1] + box[3]])[1] - top,
  ];
}

/** The turn that moves the scene by `shift`, in shares of the view. A degree is more pixels towards the edges. */
export function turnOf(lens: Lens, shift: PixelPoint): Bearing {
  const samples = [0.1, 0.3, 0.5, 0.7, 0.9];
  const along = (axis: 0 | 1): number => {
    const at = (share: number): number =>
      bearingOf(lens, lens.centrePx.with(axis, share * (axis ? lens.height : lens.width)) as PixelPoint)[
        axis
      ];
    const by = Math.abs(shift[axis]);
    const turns = samples.map((share) => at(share * (1 - by) + by) - at(share * (1 - by)));
    return (Math.sign(shift[axis]) * turns.reduce((sum, turn) => sum + turn)) / samples.length;
  };
  return [along(0), along(1)];
}

export const apartM = (a: Position, b: Position): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

export function bearingTo(pose: CameraPose, point: Position): Bearing {
  const along = (axis: CameraVector): number => {
    const { x, y, z } = turnToRoom(pose, axis);
    return x * (point.x - pose.x) + y * (point.y - pose.y) + z * (point.z - pose.z);
  };
  return bearingAlong([along([1, 0, 0]), along([0, 1, 0]), along([0, 0, 1])]);
}

/** The robot's state at a frame's capture time, which may lie between two of its reports. */
export function robotAt(timeline: Timeline, atMs: number): RobotState | undefined {
  const before = timeline.between("robot.moved", -Infinity, atMs).at(-1);
  const [after] = timeline.between("robot.moved", atMs, Infinity);
  if (!before || !after || after.at === before.at || after.at - before.at > LONGEST_STEP_MS)
    return (before ?? after)?.data;
  const share = (atMs - before.at) / (after.at - before.at);
  const mix = (a: number, b: number): number => a + share * (b - a);
  const [{ pose, head }, next] = [before.data, after.data];
  return {
    ...before.data,
    pose: {
      x: mix(pose.x, next.pose.x),
      y: mix(pose.y, next.pose.y),
      yawRad: pose.yawRad + share * wrapAngle(next.pose.yawRad - pose.yawRad),
    },
    head: { panRad: mix(head.panRad, next.head.panRad), tiltRad: mix(head.tiltRad, next.head.tiltRad) },
  };
}

/** Whether neither the base nor the head has turned for a moment, so that a frame and its pose agree. */
export function isSteadyAt(timeline: Timeline, atMs: number): boolean {
  const facing = (ms: number): Bearing => {
    const robot = robotAt(timeline, ms);
    return robot ? [robot.pose.yawRad + robot.head.panRad, robot.head.tiltRad] : [0, 0];
  };
  const [across, down] = facing(atMs);
  return [-1, -0.5, 0.25]
    .map((share) => facing(atMs + share * SETTLE_MS))
    .every((other) => Math.hypot(wrapAngle(other[0] - across), other[1] - down) < STILL_RAD);
}
