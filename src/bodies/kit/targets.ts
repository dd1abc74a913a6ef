import { PERSON, type World } from "../../contracts/world.ts";
import { ToolFailure } from "../../core/tool.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import { type Pose, type Position, wrapAngle } from "../../math/geometry.ts";

/** As much of the world as a body needs. */
export interface Atlas extends Pick<World, "get"> {
  /** On an attached device, the session's, which hold besides its own. */
  offLimits?: readonly string[];
}

/** What the standard tools of a real body work with. */
export interface Surroundings {
  phrases: Phrases;
  world(): Atlas;
  /** Of the base, or of whatever carries it. */
  pose(): Pose;
}

/** Somebody who is not seen is taken to be in front. */
const UNSEEN_PERSON: Position = { x: 1.2, y: 0, z: 1.4 };

export function inRoom({ x, y, yawRad }: Pose, local: Position): Position {
  const [cos, sin] = [Math.cos(yawRad), Math.sin(yawRad)];
  return { x: x + local.x * cos - local.y * sin, y: y + local.x * sin + local.y * cos, z: local.z };
}

export function onRobot(pose: Pose, { x, y, z }: Position): Position {
  return inRoom({ x: 0, y: 0, yawRad: wrapAngle(-pose.yawRad) }, { x: x - pose.x, y: y - pose.y, z });
}

/** A point on the line of sight to an entity, or else to whatever it is at, in the robot's frame. */
export function sightTo(id: string, { phrases, world, pose }: Surroundings): Position {
  const entity = world().get(id);
  const holder = world().get(entity?.at ?? "");
  const position = entity?.position ?? entity?.towards ?? holder?.position ?? holder?.towards;
  if (position) return onRobot(pose(), position);
  if (id === PERSON) return UNSEEN_PERSON;
  throw new ToolFailure(phrase(phrases, "unlocated"));
}
