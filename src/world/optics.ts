import type { RobotState } from "../contracts/scene.ts";
import type { CameraPose, Frame, Lens, PixelPoint } from "../contracts/vision.ts";
import type { Position, Ray } from "../math/geometry.ts";
import { rotated, rotationOf, type Transform } from "../math/space.ts";

/** From the camera: x to the right of the picture, y down it, z along the optical axis. */
export type CameraVector = [x: number, y: number, z: number];

/** A usual webcam's, across. */
const DEFAULT_FIELD_DEG = 65;
/** Where a camera is taken to be until it is measured: at the robot's eye height, looking ahead. */
export const DEFAULT_POSE: CameraPose = { x: 0, y: 0, z: 1.2, yawRad: 0, pitchRad: 0, rollRad: 0 };

const UNDISTORT_STEPS = 20;
const CLOSE_PX = 1e-4;
const NUDGE = 1e-6;

export function idealLens(width: number, height: number, fieldDeg = DEFAULT_FIELD_DEG): Lens {
  const focal = width / 2 / Math.tan((fieldDeg * Math.PI) / 360);
  return { width, height, focalPx: [focal, focal], centrePx: [width / 2, height / 2], distortion: [] };
}

/** The same lens, for the same view at another size. */
export function scaleLens(lens: Lens, width: number, height: number): Lens {
  const scaled = ([x, y]: PixelPoint): PixelPoint => [(x * width) / lens.width, (y * height) / lens.height];
  return { ...lens, width, height, focalPx: scaled(lens.focalPx), centrePx: scaled(lens.centrePx) };
}

function bend({ distortion }: Lens, x: number, y: number): { radial: number; dx: number; dy: number } {
  const [k1 = 0, k2 = 0, p1 = 0, p2 = 0, k3 = 0, k4 = 0, k5 = 0, k6 = 0] = distortion;
  const r2 = x * x + y * y;
  return {
    radial: (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6))),
    dx: 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
    dy: p1 * (r2 + 2 * y * y) + 2 * p2 * x * y,
  };
}

/** Where a point in front of the camera appears. */
export function project(lens: Lens, [cx, cy, cz]: CameraVector): PixelPoint {
  const [x, y] = [cx / cz, cy / cz];
  const { radial, dx, dy } = bend(lens, x, y);
  return [
    (x * radial + dx) * lens.focalPx[0] + lens.centrePx[0],
    (y * radial + dy) * lens.focalPx[1] + lens.centrePx[1],
  ];
}

/** The point at a depth of 1 that appears at this pixel. */
export function unproject(lens: Lens, [u, v]: PixelPoint): CameraVector {
  let x = (u - lens.centrePx[0]) / lens.focalPx[0];
  let y = (v - lens.centrePx[1]) / lens.focalPx[1];
  let best = { x, y, offPx: Infinity };
  // Newton's method, since plain iteration swings ever wider in the corners of a wide lens.
  for (let step = 0; step < UNDISTORT_STEPS; step++) {
    const [atU, atV] = project(lens, [x, y, 1]);
    const offPx = Math.hypot(u - atU, v - atV);
    // Beyond the edge of its calibration, a lens's formula folds back on itself.
    if (!(offPx < best.offPx)) break;
    best = { x, y, offPx };
    if (offPx < CLOSE_PX) break;
    const slopes = (dx: number, dy: number): PixelPoint => {
      const [nextU, nextV] = project(lens, [x + dx * NUDGE, y + dy * NUDGE, 1]);
      return [(nextU - atU) / NUDGE, (nextV - atV) / NUDGE];
    };
    const [[a, c], [b, d]] = [slopes(1, 0), slopes(0, 1)];
    const determinant = a * d - b * c;
    x += (d * (u - atU) - b * (v - atV)) / determinant;
    y += (a * (v - atV) - c * (u - atU)) / determinant;
  }
  return [best.x, best.y, 1];
}

/** A camera's vector along the room's axes, with its length kept. */
export function turnToRoom({ yawRad, pitchRad, rollRad }: CameraPose, [x, y, z]: CameraVector): Position {
  const right = x * Math.cos(rollRad) - y * Math.sin(rollRad);
  const down = x * Math.sin(rollRad) + y * Math.cos(rollRad);
  const ahead = z * Math.cos(pitchRad) + down * Math.sin(pitchRad);
  return {
    x: ahead * Math.cos(yawRad) + right * Math.sin(yawRad),
    y: ahead * Math.sin(yawRad) - right * Math.cos(yawRad),
    z: z * Math.sin(pitchRad) - down * Math.cos(pitchRad),
  };
}

/** The frame of a camera as a body has one: x ahead, y to its left and z up. */
export const transformOf = ({ x, y, z, yawRad, pitchRad, rollRad }: CameraPose): Transform => ({
  position: [x, y, z],
  rotation: rotationOf([rollRad, -pitchRad, yawRad]),
});

export function poseOf({ position: [x, y, z], rotation }: Transform): CameraPose {
  const [ahead, left] = [rotated(rotation, [1, 0, 0]), rotated(rotation, [0, 1, 0])];
  const yawRad = Math.atan2(ahead[1], ahead[0]);
  const pitchRad = Math.atan2(ahead[2], Math.hypot(ahead[0], ahead[1]));
  const level = { x, y, z, yawRad, pitchRad, rollRad: 0 };
  function leftAlong(axis: CameraVector): number {
    const turned = turnToRoom(level, axis);
    return left[0] * turned.x + left[1] * turned.y + left[2] * turned.z;
  }
  return { ...level, rollRad: Math.atan2(leftAlong([0, -1, 0]), leftAlong([-1, 0, 0])) };
}

export function rayAlong(pose: CameraPose, vector: CameraVector): Ray {
  const length = Math.hypot(...vector);
  const direction = turnToRoom(pose, vector.map((part) => part / length) as CameraVector);
  return { origin: { x: pose.x, y: pose.y, z: pose.z }, direction };
}

export function pointOn({ origin, direction }: Ray, distanceM: number): Position {
  const along = (axis: keyof Position): number => origin[axis] + direction[axis] * distanceM;
  return { x: along("x"), y: along("y"), z: along("z") };
}

/**
 * Where a camera was in the room, given the robot's state at the capture time. A robot that reports none
 * stands at the origin. A camera that a person wears is located by `fixAt` instead.
 */
export function poseInRoom(
  { mount, pose }: Pick<Frame, "mount" | "pose">,
  robot: RobotState | undefined,
): CameraPose | undefined {
  if (mount === "person") return undefined;
  if (mount === "room" || !robot) return pose;
  const { panRad, tiltRad } = mount === "head" ? robot.head : { panRad: 0, tiltRad: 0 };
  const { x, y, yawRad } = robot.pose;
  return {
    ...pose,
    x: x + pose.x * Math.cos(yawRad) - pose.y * Math.sin(yawRad),
    y: y + pose.x * Math.sin(yawRad) + pose.y * Math.cos(yawRad),
    yawRad: yawRad + panRad + pose.yawRad,
    pitchRad: tiltRad + pose.pitchRad,
  };
}
