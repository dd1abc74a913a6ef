import type { Layout } from "../../contracts/scene.ts";
import { bearing, distance, type Point, type Pose, type Position, wrapAngle } from "../../math/geometry.ts";
import type { Furniture } from "./floor-plan.ts";
import { crosses } from "./shapes.ts";

/** Where the head is and which way it looks, in the room's frame. */
export interface Eye extends Pose {
  tiltRad: number;
}

export function eyeOn(layout: Layout, from: Point, target: Position): Eye {
  const tiltRad = Math.atan2(target.z - layout.robot.headHeightM, distance(from, target));
  return { x: from.x, y: from.y, yawRad: bearing(from, target), tiltRad };
}

/** Half the length of a piece of furniture from its front to its back. */
export function halfDepthM({ yawRad, widthM, depthM }: Furniture): number {
  return (Math.abs(Math.cos(yawRad)) > 0.5 ? widthM : depthM) / 2;
}

function isInFront(point: Point, piece: Furniture): boolean {
  const forwardM =
    (point.x - piece.x) * Math.cos(piece.yawRad) + (point.y - piece.y) * Math.sin(piece.yawRad);
  return forwardM > halfDepthM(piece);
}

/**
 * The view is as high as it is wide. Walls block it, and so does furniture taller than the head, except that
 * what is on the piece `hostId` shows from its front. Doors are the caller's concern.
 */
export function sees(layout: Layout, eye: Eye, target: Position, hostId?: string): boolean {
  const { sightM, fieldOfViewRad, headHeightM } = layout.robot;
  if (distance(eye, target) > sightM) return false;
  const { yawRad, tiltRad } = eyeOn(layout, eye, target);
  const offRad = Math.max(Math.abs(wrapAngle(yawRad - eye.yawRad)), Math.abs(tiltRad - eye.tiltRad));
  const hides = (piece: Furniture): boolean =>
    piece.heightM > headHeightM &&
    (piece.id === hostId ? !isInFront(eye, piece) : crosses(eye, target, piece));
  return (
    offRad <= fieldOfViewRad / 2 &&
    !layout.walls.some((wall) => crosses(eye, target, wall)) &&
    !layout.furniture.some(hides)
  );
}
