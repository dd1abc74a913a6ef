// Pictures of a known room. The geometry is written out here, so that it shares no mistake with the code under test.
import type { Detection, Lens, Picture, PixelPoint } from "../../src/contracts/vision.ts";
import type { Vec3 } from "../../src/math/space.ts";
import type { Rgb } from "../../src/world/masks.ts";

/** Metres; degrees left, up and clockwise. */
export interface Stance {
  x: number;
  y: number;
  z: number;
  yawDeg?: number;
  pitchDeg?: number;
  rollDeg?: number;
}

/** About a Neon's scene camera, with its barrel distortion. */
export const sceneLens = (width: number): Lens => ({
  width,
  height: 0.75 * width,
  focalPx: [0.556 * width, 0.556 * width],
  centrePx: [0.51 * width, 0.37 * width],
  distortion: [-0.13, 0.03],
});

/** The first of the family 36h11 as AprilTag's makers publish them: row by row from the top left, and 1 is white. */
const CODES = [
  0xd5d628584n,
  0xd97f18b49n,
  0xdd280910en,
  0xe479e9c98n,
  0xebcbca822n,
  0xf31dab3acn,
  0x056a5d085n,
  0x10652e1d4n,
];

/** The black square is 8 cells across. */
export function isWhite(id: number, column: number, row: number): boolean {
  if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return true;
  if (Math.min(column, row) < 1 || Math.max(column, row) > 6) return false;
  return (((CODES[id] ?? 0n) >> BigInt(35 - 6 * (row - 1) - (column - 1))) & 1n) === 1n;
}

const mixed = (a: Vec3, ofA: number, b: Vec3, ofB: number): Vec3 => [
  a[0] * ofA + b[0] * ofB,
  a[1] * ofA + b[1] * ofB,
  a[2] * ofA + b[2] * ofB,
];

export function axesOf({ yawDeg = 0, pitchDeg = 0, rollDeg = 0 }: Stance) {
  const [yaw, pitch, roll] = [yawDeg, pitchDeg, rollDeg].map((degrees) => (degrees * Math.PI) / 180) as Vec3;
  const level: Vec3 = [Math.cos(yaw), Math.sin(yaw), 0];
  const right: Vec3 = [Math.sin(yaw), -Math.cos(yaw), 0];
  const down = mixed(level, Math.sin(pitch), [0, 0, 1], -Math.cos(pitch));
  return {
    ahead: mixed(level, Math.cos(pitch), [0, 0, 1], Math.sin(pitch)),
    right: mixed(right, Math.cos(roll), down, Math.sin(roll)),
    down: mixed(right, -Math.sin(roll), down, Math.cos(roll)),
  };
}

/** Gives where each point of the room appears. One that is behind, or far to the side, is NaN. */
export function viewFrom(eye: Stance, { focalPx, centrePx, distortion: [k1 = 0, k2 = 0] }: Lens) {
  const { ahead, right, down } = axesOf(eye);
  return ([x, y, z]: Vec3): PixelPoint => {
    const along = (axis: Vec3): number =>
      axis[0] * (x - eye.x) + axis[1] * (y - eye.y) + axis[2] * (z - eye.z);
    const [u, v] = [along(right) / along(ahead), along(down) / along(ahead)];
    const r2 = u * u + v * v;
    const bent = along(ahead) > 0 && r2 < 3 ? 1 + k1 * r2 + k2 * r2 * r2 : Number.NaN;
    return [centrePx[0] + focalPx[0] * u * bent, centrePx[1] + focalPx[1] * v * bent];
  };
}

export const lookingAt = (from: Stance, { x, y, z }: Stance): Stance => ({
  ...from,
  yawDeg: (Math.atan2(y - from.y, x - from.x) * 180) / Math.PI,
  pitchDeg: (Math.atan2(z - from.z, Math.hypot(x - from.x, y - from.y)) * 180) / Math.PI,
});

export type Hung = Stance & { id: number; sizeM: number };

const SHADES = { wall: 150, paper: 225, ink: 35 };

/** Markers on a grey wall, a little blurred. `noise` gives what the sensor adds to each pixel. */
export function drawMarkers(markers: readonly Hung[], eye: Stance, lens: Lens, noise = () => 0): Picture {
  const { width, height } = lens;
  const [sums, weights] = [new Float32Array(width * height), new Float32Array(width * height)];
  const pixelOf = viewFrom(eye, lens);
  for (const marker of markers) {
    const { ahead, right, down } = axesOf(marker);
    const to: Vec3 = [eye.x - marker.x, eye.y - marker.y, eye.z - marker.z];
    const middle = pixelOf([marker.x, marker.y, marker.z]);
    const isFacing = to[0] * ahead[0] + to[1] * ahead[1] + to[2] * ahead[2] > 0;
    if (!isFacing || Number.isNaN(middle[0])) continue;
    const cellM = marker.sizeM / 8;
    const perCell = Math.ceil((3 * cellM * lens.focalPx[0]) / Math.hypot(...to));
    for (let row = -2; row < 10; row++)
      for (let column = -2; column < 10; column++) {
        const isWall = Math.min(row, column) < -1 || Math.max(row, column) > 8;
        const shade = isWall ? SHADES.wall : isWhite(marker.id, column, row) ? SHADES.paper : SHADES.ink;
        for (let sample = 0; sample < perCell * perCell; sample++) {
          const across = column - 4 + ((sample % perCell) + 0.5) / perCell;
          const below = row - 4 + (Math.floor(sample / perCell) + 0.5) / perCell;
          // Its right, for somebody who faces it, is its own left.
          const [x, y, z] = mixed(right, -across * cellM, down, below * cellM);
          const [u, v] = pixelOf([marker.x + x, marker.y + y, marker.z + z]);
          if (!(u >= 1 && v >= 1 && u < width - 1 && v < height - 1)) continue;
          for (let near = 0; near < 4; near++) {
            const [left, top] = [Math.floor(u - 0.5) + (near & 1), Math.floor(v - 0.5) + (near >> 1)];
            const weight = (1 - Math.abs(left + 0.5 - u)) * (1 - Math.abs(top + 0.5 - v));
            const at = top * width + left;
            sums[at] = (sums[at] ?? 0) + weight * shade;
            weights[at] = (weights[at] ?? 0) + weight;
          }
        }
      }
  }
  const rgb = new Uint8Array(3 * width * height);
  for (let at = 0; at < weights.length; at++) {
    const shade = (weights[at] ? (sums[at] ?? 0) / (weights[at] ?? 1) : SHADES.wall) + noise();
    rgb[3 * at] = rgb[3 * at + 1] = rgb[3 * at + 2] = shade;
  }
  return { width, height, rgb };
}

/** An upright cylinder, by the middle of its underside. */
export interface Standing extends Stance {
  label: string;
  paint: Rgb;
  widthM: number;
  heightM: number;
}

/** Each thing as a block of its paint, and the boxes of those that are wholly in view. */
export function drawThings(things: readonly Standing[], eye: Stance, lens: Lens) {
  const { width, height } = lens;
  const pixelOf = viewFrom(eye, lens);
  const rgb = new Uint8Array(3 * width * height).fill(200);
  const awayM = ({ x, y }: Stance): number => Math.hypot(x - eye.x, y - eye.y);
  const shown = things
    .toSorted((a, b) => awayM(b) - awayM(a))
    .flatMap((thing): (Detection & { thing: Standing })[] => {
      const { x, y, z, widthM, heightM, label, paint } = thing;
      const rim = Array.from({ length: 32 }, (_, step) => {
        const [cos, sin] = [Math.cos((step * Math.PI) / 8), Math.sin((step * Math.PI) / 8)];
        return pixelOf([x + (cos * widthM) / 2, y + (sin * widthM) / 2, z + (step < 16 ? 0 : heightM)]);
      });
      const [us, vs] = [rim.map(([u]) => u), rim.map(([, v]) => v)];
      const [left, top, right, bottom] = [Math.min(...us), Math.min(...vs), Math.max(...us), Math.max(...vs)];
      if (!(left >= 0 && top >= 0 && right <= width && bottom <= height)) return [];
      for (let row = Math.round(top); row < Math.round(bottom); row++)
        for (let column = Math.round(left); column < Math.round(right); column++)
          rgb.set(paint, 3 * (row * width + column));
      return [{ thing, label, score: 0.95, box: [left, top, right - left, bottom - top] }];
    });
  return { picture: { width, height, rgb }, shown };
}
