import type { Sighting } from "../../../contracts/arm.ts";
import type { Chance } from "../../../math/chance.ts";
import { clamp } from "../../../math/numbers.ts";
import { minus, plus, rotated, times, type Vec3, vec3 } from "../../../math/space.ts";
import type { Prop } from "./mjcf.ts";
import type { Physics } from "./physics.ts";

export type Glimpse = Required<Omit<Sighting, "at">>;

/** The most that a wholly visible thing's position is off, along each axis. */
const NOISE_M = 0.002;
const GRID = [-0.7, 0, 0.7];

/** What the head sees of each thing, by lines of sight that the arms and other things can block. */
export function createHeadCamera(physics: Physics, chance: Chance) {
  const known = new Map<number, { glimpse: Glimpse; tool?: Vec3 }>();

  /** `tool` is the gripper that holds it, with which it is taken to move while it is out of sight. */
  function look(thing: number, tool?: Vec3): Glimpse {
    const { position, rotation } = physics.poseOf(thing);
    const { widthM, heightM } = physics.props[thing] as Prop;
    const offsets = GRID.flatMap((across) =>
      GRID.map((up) => rotated(rotation, [(across * widthM) / 2, 0, (up * heightM) / 2])),
    );
    const seen = offsets.filter((offset) => physics.sees(thing, plus(position, offset)));
    const visible = seen.length / offsets.length;
    const before = known.get(thing);
    let glimpse: Glimpse;
    if (seen.length === 0 && before) {
      const carried = tool && before.tool ? minus(tool, before.tool) : vec3([]);
      glimpse = { ...before.glimpse, position: plus(before.glimpse.position, carried), visible };
    } else {
      // Part of a thing is placed less exactly, and off towards that part.
      const drift = times(seen.reduce(plus, [0, 0, 0]), 0.25 / (seen.length || 1));
      const error = vec3(drift.map((off) => off + chance.between(-NOISE_M, NOISE_M) * (2 - visible)));
      const tiltRad = Math.acos(clamp(rotated(rotation, [0, 0, 1])[2], -1, 1));
      glimpse = { position: plus(position, error), shape: { widthM, heightM, tiltRad }, visible };
    }
    known.set(thing, { glimpse, tool });
    return glimpse;
  }

  return { look, last: (thing: number): Glimpse | undefined => known.get(thing)?.glimpse };
}
