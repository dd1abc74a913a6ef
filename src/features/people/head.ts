import type { Face } from "../../contracts/people.ts";
import type { PresentPerson } from "../../contracts/sight-topics.ts";
import type { CameraPose, Frame, PixelPoint } from "../../contracts/vision.ts";
import type { Ray } from "../../math/geometry.ts";
import { type CameraVector, pointOn, rayAlong, unproject } from "../../world/optics.ts";

/** A head as one frame shows it. */
export interface Head extends Readonly<PresentPerson["head"]> {
  /** From the camera towards the point between the eyes, with unit length. */
  towards: CameraVector;
  distanceM: number;
}

/**
 * An average adult's face. The eyes are 63 mm apart. The mouth's drop, and the share of it at which the tip of
 * the nose appears, are the means of frontal portraits. The tip stands out from the plane of eyes and mouth.
 */
export const FACE = { eyesM: 0.063, dropM: 0.067, noseShare: 0.57, noseM: 0.03 };

const mix = (a: PixelPoint, b: PixelPoint, share: number): PixelPoint => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];
const axis = (from: PixelPoint, to: PixelPoint, lengthM: number): PixelPoint => [
  (to[0] - from[0]) / lengthM,
  (to[1] - from[1]) / lengthM,
];

/** The median over the landmarks, since a depth map has holes and bleeds at edges. */
function measuredDepthM({ depth, picture }: Frame, { landmarks }: Face): number | undefined {
  if (!depth) return undefined;
  const known = landmarks
    .map(([x, y]): PixelPoint => [(x * depth.width) / picture.width, (y * depth.height) / picture.height])
    .filter(([x]) => x >= 0 && x < depth.width)
    .map(([x, y]) => depth.metres[Math.floor(y) * depth.width + Math.floor(x)] ?? 0)
    .filter((metres) => metres > 0 && Number.isFinite(metres))
    .sort((a, b) => a - b);
  return known[known.length >> 1];
}

/**
 * The face's three axes, as they appear, are two rows of its rotation divided by its depth. So one fit gives
 * both, and a turned head does not seem further away. Gives nothing for landmarks that are no face's.
 */
export function headOf(frame: Frame, face: Face): Head | undefined {
  const flat = (index: 0 | 1 | 2 | 3 | 4): PixelPoint => {
    const [x, y] = unproject(frame.lens, face.landmarks[index]);
    return [x, y];
  };
  const [eyes, mouth] = [mix(flat(0), flat(1), 0.5), mix(flat(3), flat(4), 0.5)];
  const across = axis(flat(0), flat(1), FACE.eyesM);
  const down = axis(eyes, mouth, FACE.dropM);
  const out = axis(mix(eyes, mouth, FACE.noseShare), flat(2), FACE.noseM);
  const scale = Math.hypot(...across, ...down, ...out) / Math.SQRT2;
  if (!(scale > 0)) return undefined;
  const ahead = (across[0] * down[1] - across[1] * down[0]) / scale;
  const length = Math.hypot(...eyes, 1);
  return {
    towards: [eyes[0] / length, eyes[1] / length, 1 / length],
    distanceM: (measuredDepthM(frame, face) ?? 1 / scale) * length,
    yawRad: Math.atan2(out[0], ahead),
    pitchRad: Math.atan2(-out[1], Math.hypot(out[0], ahead)),
  };
}

export function facingOf({ towards, distanceM, yawRad, pitchRad }: Head, camera: CameraPose): Ray {
  const [x, y, z] = towards;
  const level = Math.hypot(x, z);
  const right: CameraVector = [z / level, 0, -x / level];
  const up: CameraVector = [(x * y) / level, -level, (z * y) / level];
  const along = (part: 0 | 1 | 2): number =>
    Math.cos(pitchRad) * (Math.sin(yawRad) * right[part] - Math.cos(yawRad) * towards[part]) +
    Math.sin(pitchRad) * up[part];
  return {
    origin: pointOn(rayAlong(camera, towards), distanceM),
    direction: rayAlong(camera, [along(0), along(1), along(2)]).direction,
  };
}
