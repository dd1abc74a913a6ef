import type { Layout, RobotState } from "../../src/contracts/scene.ts";
import { distance, type Point, wrapAngle } from "../../src/math/geometry.ts";

/** Evenly spaced points along a path, counted from its end so that they stay put as it is driven. */
export function dotsAlong(path: readonly Point[], spacingM: number): Point[] {
  const dots: Point[] = [];
  let nextM = 0;
  for (let index = path.length - 1; index > 0; index--) {
    const [from, to] = [path[index] as Point, path[index - 1] as Point];
    const legM = distance(from, to);
    for (; nextM < legM; nextM += spacingM) {
      const share = nextM / legM;
      dots.push({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
    }
    nextM -= legM;
  }
  return dots;
}

/** The distances along a ray between which it is inside a slab. */
function within(start: number, step: number, middle: number, width: number): [number, number] {
  const [a, b] = [(middle - width / 2 - start) / step, (middle + width / 2 - start) / step];
  return a < b ? [a, b] : [b, a];
}

/** How far one can see from a point before a wall, inner or outer. */
export function clearDistance({ widthM, depthM, walls }: Layout, from: Point, yawRad: number): number {
  const [east, north] = [Math.cos(yawRad), Math.sin(yawRad)];
  const hits = walls.map((wall) => {
    const [x, y] = [within(from.x, east, wall.x, wall.widthM), within(from.y, north, wall.y, wall.depthM)];
    const enters = Math.max(x[0], y[0]);
    return enters >= 0 && enters <= Math.min(x[1], y[1]) ? enters : Infinity;
  });
  const [x, y] = [within(from.x, east, widthM / 2, widthM), within(from.y, north, depthM / 2, depthM)];
  return Math.min(x[1], y[1], ...hits);
}

/** The state a share of the way to `to`, or `to` itself once the difference would not show. */
export function approach(from: RobotState, to: RobotState, share: number): RobotState {
  let left = 0;
  const step = (a: number, b: number): number => {
    left = Math.max(left, Math.abs(b - a) * (1 - share));
    return a + (b - a) * share;
  };
  const point = (a: Point, b: Point): Point => ({ x: step(a.x, b.x), y: step(a.y, b.y) });
  const { yawRad } = from.pose;
  const between = {
    ...to,
    pose: { ...point(from.pose, to.pose), yawRad: step(yawRad, yawRad + wrapAngle(to.pose.yawRad - yawRad)) },
    head: {
      panRad: step(from.head.panRad, to.head.panRad),
      tiltRad: step(from.head.tiltRad, to.head.tiltRad),
    },
    gripper: { ...point(from.gripper, to.gripper), z: step(from.gripper.z, to.gripper.z) },
  };
  return left < 0.004 ? to : between;
}
