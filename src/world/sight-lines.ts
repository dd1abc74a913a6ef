import type { Position, Ray } from "../math/geometry.ts";
import { solved } from "../math/linear.ts";
import { dot, sum } from "../math/numbers.ts";
import { cross, lengthOf, minus, type Vec3 } from "../math/space.ts";

export const vectorOf = ({ x, y, z }: Position): Vec3 => [x, y, z];
export const positionOf = ([x = 0, y = 0, z = 0]: readonly number[]): Position => ({ x, y, z });

/** How far along a ray a point lies, and how far off it. A point behind its origin is missed altogether. */
export function passing({ origin, direction }: Ray, point: Position): { alongM: number; missM: number } {
  const [to, way] = [minus(vectorOf(point), vectorOf(origin)), vectorOf(direction)];
  const alongM = dot(to, way);
  return { alongM, missM: alongM > 0 ? lengthOf(cross(to, way)) : Infinity };
}

/** The sine of the angle between two rays. The nearer to 0, the less their crossing can be trusted. */
export const parallax = (a: Ray, b: Ray): number =>
  lengthOf(cross(vectorOf(a.direction), vectorOf(b.direction)));

/** The point that is nearest to all the rays' lines, by least squares. They must not all be parallel. */
export function crossing(rays: readonly Ray[]): Position {
  const rows = ([0, 1, 2] as const).map((row) => {
    const terms = rays.map(({ origin, direction }) => {
      const way = vectorOf(direction);
      const across = way.map((part, column) => Number(row === column) - part * way[row]);
      return [...across, dot(across, vectorOf(origin))];
    });
    return [0, 1, 2, 3].map((column) => sum(terms.map((term) => term[column] as number)));
  });
  return positionOf(solved(rows));
}
