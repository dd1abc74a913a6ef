import type { Observation } from "../../contracts/arm.ts";
import { atMost, minus, times, type Vec3 } from "../../math/space.ts";

const softened = (offset: Vec3, scaleM: number): number[] => offset.map((value) => Math.tanh(value / scaleM));

/** Where the thing's centre is, or is to be. */
export function aimOf({ object, spot }: Observation): Vec3 {
  if (!object?.position || !object.shape)
    throw new Error(
      "The built-in policy needs the thing's position and shape. Have the body's `locate` give them.",
    );
  return spot ? [spot[0], spot[1], spot[2] + object.shape.heightM / 2] : object.position;
}

/** What the built-in policy is given, each of about unit size. A change here needs a new version of its weights. */
export function featuresOf(observation: Observation): number[] {
  const { measured, commanded, object, spot } = observation;
  const way = minus(aimOf(observation), commanded.tool.position);
  const { widthM = 0, heightM = 0, tiltRad = 0 } = object?.shape ?? {};
  return [
    Number(spot !== undefined),
    ...softened(way, 0.02),
    ...times(atMost(way, 0.2), 5),
    ...softened(minus(object?.position ?? way, measured.tool.position), 0.06),
    ...softened(minus(commanded.tool.position, measured.tool.position), 0.05),
    5 * commanded.tool.position[2],
    commanded.grip,
    measured.grip,
    10 * widthM,
    10 * heightM,
    tiltRad,
    object?.visible ?? 1,
  ];
}
