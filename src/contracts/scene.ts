import type { Box, Pose, Position } from "../math/geometry.ts";
import type { Entity } from "./world.ts";

/** The simulator's fixed truth, for drawing. The robot never reads it. The floor starts at (0, 0). */
export interface Layout {
  widthM: number;
  depthM: number;
  /** Inner walls. The outer ones are the floor's edge. */
  walls: Box[];
  rooms: (Omit<Box, "heightM"> & { id: string; label: string })[];
  /** `yawRad` is the way its front faces. Things on it rest at `surfaceM` above the floor. */
  furniture: (Box & { id: string; label: string; colour?: string; yawRad: number; surfaceM: number })[];
  person: Pose;
  /** The robot's size and the width and reach of its view. */
  robot: { radiusM: number; headHeightM: number; fieldOfViewRad: number; sightM: number };
}

/** Where everything truly is. A thing's position is the middle of its underside. */
export type Placement = Entity & { position: Position };

export interface RobotState {
  pose: Pose;
  /** Relative to the base. Positive pan is left and positive tilt is up. */
  head: { panRad: number; tiltRad: number };
  /** Where the gripper is, in the room's frame. */
  gripper: Position;
  holding?: string;
  /** The rest of the way, while it drives. */
  path?: { x: number; y: number }[];
}
