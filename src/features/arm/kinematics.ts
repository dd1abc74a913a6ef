import type { Chain } from "../../contracts/arm.ts";
import { createChance } from "../../math/chance.ts";
import { solved } from "../../math/linear.ts";
import { clamp, dot } from "../../math/numbers.ts";
import {
  cross,
  IDENTITY,
  lengthOf,
  minus,
  rotated,
  rotationBy,
  type Transform,
  times,
  turnBetween,
  within,
} from "../../math/space.ts";

export const REACHED_M = 0.001;
const REACHED_RAD = 0.01;
const MOST_ITERATIONS = 60;
/** A radian of error counts as this many metres. */
const TURN_WEIGHT = { full: 0.15, yielding: 0.002 };
const STARTS = 100;

/** Each joint's frame after its own movement, and then the tool's. */
function framesOf(chain: Chain, angles: readonly number[]): Transform[] {
  let frame = IDENTITY;
  const frames = chain.joints.map(({ origin, axis, slides }, index) => {
    const along = times(axis, angles[index] ?? 0);
    const moved = slides ? { ...IDENTITY, position: along } : { ...IDENTITY, rotation: rotationBy(along) };
    frame = within(within(frame, origin), moved);
    return frame;
  });
  return [...frames, within(frame, chain.tip)];
}

export const toolOf = (chain: Chain, angles: readonly number[]): Transform =>
  framesOf(chain, angles).at(-1) as Transform;

export const withinLimits = ({ joints }: Chain, angles: readonly number[]): number[] =>
  joints.map(({ lower, upper }, index) => clamp(angles[index] ?? 0, lower, upper));

/** Levenberg-Marquardt, from `start` to the nearest posture that fits best. */
function descend(chain: Chain, target: Transform, start: readonly number[], weight: number) {
  function judged(angles: number[]) {
    const frames = framesOf(chain, angles);
    const tool = frames.at(-1) as Transform;
    const [shift, turn] = [
      minus(target.position, tool.position),
      turnBetween(tool.rotation, target.rotation),
    ];
    const error = [...shift, ...times(turn, weight)];
    return {
      angles,
      frames,
      tool,
      error,
      cost: dot(error, error),
      offM: lengthOf(shift),
      offRad: lengthOf(turn),
    };
  }

  let best = judged(withinLimits(chain, start));
  let damping = 1e-3;
  for (let round = 0; round < MOST_ITERATIONS && best.cost > 1e-12 && damping < 1; round++) {
    const { angles, frames, tool, error, cost } = best;
    const columns = chain.joints.map(({ axis, slides, lower, upper }, index) => {
      const { position, rotation } = frames[index] as Transform;
      const about = rotated(rotation, axis);
      const column = slides
        ? [...about, 0, 0, 0]
        : [...cross(about, minus(tool.position, position)), ...times(about, weight)];
      // A joint that is pressed against its limit leaves the work to the others.
      return angles[index] === (dot(column, error) > 0 ? upper : lower) ? column.fill(0) : column;
    });
    const change = solved(
      columns.map((column, row) => [
        ...columns.map((other, index) => dot(column, other) + (index === row ? damping : 0)),
        dot(column, error),
      ]),
    );
    const next = judged(
      withinLimits(
        chain,
        angles.map((angle, index) => angle + (change[index] as number)),
      ),
    );
    damping = next.cost < cost ? Math.max(damping / 5, 1e-9) : damping * 5;
    if (next.cost < cost) best = next;
    if (next.cost < cost && next.cost > 0.999 * cost) break;
  }
  return best;
}

/** Any posture within the limits that puts the tool in this pose, or nothing if there is none. */
export function reach(chain: Chain, target: Transform): number[] | undefined {
  const chance = createChance(1);
  for (let attempt = 0; attempt < STARTS; attempt++) {
    const start = chain.joints.map(({ lower, upper }) => chance.between(lower, upper));
    const { angles, offM, offRad } = descend(chain, target, start, TURN_WEIGHT.full);
    if (offM <= REACHED_M && offRad <= REACHED_RAD) return angles;
  }
  return undefined;
}

/**
 * The posture near `from` that puts the tool at the target's position, turned as nearly as the arm can, since
 * one of five joints cannot take every pose. It never flips to another branch.
 */
export function follow(chain: Chain, target: Transform, from: readonly number[]): number[] | undefined {
  const exact = descend(chain, target, from, TURN_WEIGHT.full);
  const best = exact.offM <= REACHED_M ? exact : descend(chain, target, exact.angles, TURN_WEIGHT.yielding);
  return best.offM <= REACHED_M ? best.angles : undefined;
}
