// Solids as a camera sees them. Each is convex, so its outline is the hull of its corners.

import type { Solid } from "../../contracts/boards.ts";
import type { Point } from "../../math/geometry.ts";
import { minus, plus, times, type Vec3, vec3 } from "../../math/space.ts";
import { VIEW } from "../kit/drawing.ts";

export interface Lens {
  project(point: Vec3): Point;
  /** How far in front of the camera a point is. */
  depthOf(point: Vec3): number;
  /** In pixels. */
  focal: number;
}

export interface Outlines {
  whole: Point[];
  /** Of the nearer end, where that is flat. */
  end: Point[];
}

const SIDES = 20;
const MARGIN = 20;
const NEAREST_M = 0.1;
const TURN = Array.from({ length: SIDES }, (_, at) => (2 * Math.PI * at) / SIDES);

/** A camera at `eye` that looks along y and down, with all of `shown` in view. */
export function lensAt(eye: Vec3, shown: readonly Vec3[]): Lens {
  const pitches = shown.map(([, y, z]) => Math.atan2(eye[2] - z, y - eye[1]));
  const pitch = (Math.min(...pitches) + Math.max(...pitches)) / 2;
  const [cos, sin] = [Math.cos(pitch), Math.sin(pitch)];
  const depthOf = ([, y, z]: Vec3): number => (y - eye[1]) * cos - (z - eye[2]) * sin;
  function slopes(point: Vec3): Point {
    const [x, y, z] = minus(point, eye);
    return { x: x / depthOf(point), y: -(y * sin + z * cos) / depthOf(point) };
  }
  const focal = Math.min(
    ...shown
      .map(slopes)
      .flatMap(({ x, y }) => [
        (VIEW.width / 2 - MARGIN) / Math.abs(x),
        (VIEW.height / 2 - MARGIN) / Math.abs(y),
      ]),
  );
  return {
    depthOf,
    focal,
    project(point) {
      const { x, y } = slopes(point);
      return { x: VIEW.width / 2 + focal * x, y: VIEW.height / 2 + focal * y };
    },
  };
}

/** Andrew's monotone chain. */
function hullOf(points: readonly Point[]): Point[] {
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  return [sorted, sorted.toReversed()].flatMap((run) => {
    const chain: Point[] = [];
    for (const next of run) {
      for (let [a, b] = chain.slice(-2); a && b; [a, b] = chain.slice(-2)) {
        if ((b.x - a.x) * (next.y - a.y) > (b.y - a.y) * (next.x - a.x)) break;
        chain.pop();
      }
      chain.push(next);
    }
    return chain.slice(0, -1);
  });
}

/** The middles of a solid's two ends, along its own z. */
export function endsOf({ shape, size, position, axes }: Solid): Vec3[] {
  const half = shape === "sphere" ? 0 : (size[shape === "box" ? 2 : 1] ?? 0);
  const axis = vec3(axes.filter((_, at) => at % 3 === 2));
  return [-half, half].map((along) => plus(vec3(position), times(axis, along)));
}

/** The nearer first. A link that passes the camera is cut off in front of it. */
function endsInView(solid: Solid, { depthOf }: Lens): Vec3[] {
  const [near, far] = endsOf(solid).sort((a, b) => depthOf(a) - depthOf(b));
  if (!near || !far || depthOf(far) <= NEAREST_M) return [];
  const cut = Math.max(0, (NEAREST_M - depthOf(near)) / (depthOf(far) - depthOf(near)));
  return [plus(near, times(minus(far, near), cut)), far];
}

export function outlinesOf(solid: Solid, lens: Lens): Outlines {
  const { shape, size, axes } = solid;
  const [wide = 0, deep = 0] = size;
  const isRound = shape === "sphere" || shape === "capsule";
  const rim =
    shape === "box"
      ? [-wide, wide].flatMap((x) => [-deep, deep].map((y) => [x, y]))
      : TURN.map((angle) => [wide * Math.cos(angle), wide * Math.sin(angle)]);
  const turned = ([x = 0, y = 0]: number[]): Vec3 =>
    vec3([0, 3, 6].map((row) => x * (axes[row] ?? 0) + y * (axes[row + 1] ?? 0)));
  const ends = endsInView(solid, lens).map((middle) => {
    if (!isRound) return rim.map((offset) => lens.project(plus(middle, turned(offset))));
    const [{ x, y }, scale] = [lens.project(middle), lens.focal / lens.depthOf(middle)];
    return rim.map(([across = 0, down = 0]) => ({ x: x + scale * across, y: y + scale * down }));
  });
  return { whole: hullOf(ends.flat()), end: isRound ? [] : hullOf(ends[0] ?? []) };
}
