import type { Entity, World } from "../contracts/world.ts";
import { type Phrases, phrase } from "../language/phrases.ts";
import { bearing, distance, type Pose, wrapAngle } from "../math/geometry.ts";

const AT_ORIGIN: Pose = { x: 0, y: 0, yawRad: 0 };
/** A direction alone holds only near the spot from which it was seen. */
const SAME_SPOT_M = 0.5;
/** Up to this many degrees from straight ahead. */
const SECTORS = [
  [15, "ahead"],
  [40, "slightly"],
  [135, "beside"],
  [Infinity, "behind"],
] as const;
const JUST_NOW_S = 10;

/** Which way a thing lies from the robot's body, however its head is turned. */
export function directionTo({ position, towards, looks }: Entity, world: World, phrases: Phrases) {
  const robot = world.pose() ?? AT_ORIGIN;
  const point = position ?? (looks?.from && distance(looks.from, robot) <= SAME_SPOT_M ? towards : undefined);
  if (!point) return undefined;
  const leftDeg = (wrapAngle(bearing(robot, point) - robot.yawRad) * 180) / Math.PI;
  const sector = SECTORS.find(([most]) => Math.abs(leftDeg) <= most)?.[1];
  const side = sector === "ahead" || sector === "behind" ? "" : leftDeg > 0 ? "Left" : "Right";
  return phrase(phrases, `lies.${sector}${side}`);
}

export function timeAgo(ageMs: number, phrases: Phrases): string {
  const seconds = JUST_NOW_S * Math.floor(ageMs / 1000 / JUST_NOW_S);
  if (seconds <= 0) return phrase(phrases, "ago.now");
  if (seconds < 60) return phrase(phrases, "ago.seconds", { count: seconds });
  const count = Math.round(seconds / 60);
  return count === 1 ? phrase(phrases, "ago.minute") : phrase(phrases, "ago.minutes", { count });
}
