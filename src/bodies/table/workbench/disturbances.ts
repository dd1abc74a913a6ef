// Each changes the world and nothing else. Whether the robot then fails, or doubts, is up to physics and its policy.

import type { Disturbance } from "../../../contracts/arm.ts";
import type { Chance } from "../../../math/chance.ts";
import { apart, minus, plus, rotationBy, times, type Vec3 } from "../../../math/space.ts";
import type { Prop } from "./mjcf.ts";
import type { Physics } from "./physics.ts";

/** How much of the way from a thing to the head the card is held. */
export const CARD_SHARE = 0.55;

/** The bottles that the built-in policy was shown. */
export function ordinaryProp(chance: Chance): Prop {
  const widthM = chance.between(0.036, 0.05);
  const [heightM, massKg] = [chance.between(0.07, 0.1), chance.between(0.05, 0.12)];
  return { shape: "cylinder", widthM, depthM: widthM, heightM, massKg, friction: chance.between(0.6, 1) };
}

/** Gives what is still to happen, as a function to call at each tick until it says that it has. */
export function disturb(
  kind: Disturbance,
  thing: number,
  physics: Physics,
  chance: Chance,
): (() => boolean) | undefined {
  const { position, rotation } = physics.poseOf(thing);
  const replace = (changes: Partial<Prop>): void =>
    physics.rebuild(physics.props.map((prop, index) => (index === thing ? { ...prop, ...changes } : prop)));
  function sideways(leastM: number, mostM: number): Vec3 {
    const angle = chance.between(0, 2 * Math.PI);
    return times([Math.cos(angle), Math.sin(angle), 0], chance.between(leastM, mostM));
  }

  if (kind === "slippery") replace({ friction: chance.between(0.02, 0.2) });
  if (kind === "unfamiliar") {
    const heightM = chance.between(0.03, 0.14);
    const [widthM, depthM] = [chance.between(0.025, 0.085), chance.between(0.025, 0.085)];
    replace({ shape: "box", widthM, depthM, heightM, massKg: chance.between(0.03, 0.3) });
    const turned = rotationBy([0, 0, chance.between(-0.8, 0.8)]);
    physics.setPose(thing, { position: [position[0], position[1], heightM / 2], rotation: turned });
  }
  if (kind === "hidden") {
    const halfway = plus(position, times(minus(physics.layout.head, position), CARD_SHARE));
    physics.holdCard(plus(halfway, sideways(0, 0.04)));
    physics.setPose(thing, { position: plus(position, sideways(0, 0.05)), rotation });
  }
  if (kind !== "moved") return undefined;
  const [withinM, by] = [chance.between(0.04, 0.2), sideways(0.03, 0.09)];
  return () => {
    const isDue = physics.layout.arms.some((_, arm) => apart(physics.toolOf(arm), position) < withinM);
    if (isDue) physics.push(thing, by, 200);
    return isDue;
  };
}
