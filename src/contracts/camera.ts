import type { Position } from "../math/geometry.ts";
import type { Picture } from "./vision.ts";

/** A pinhole with OpenCV's distortion, in the pixels of a picture of this size. */
export interface Lens {
  width: number;
  height: number;
  focalPx: [x: number, y: number];
  centrePx: [x: number, y: number];
  /** k1, k2, p1, p2, k3, k4, k5, k6. Those left out are 0. */
  distortion: readonly number[];
}

/** With all three angles 0 the camera looks along x, upright. Yaw turns it left, pitch up and roll clockwise. */
export interface CameraPose extends Position {
  yawRad: number;
  pitchRad: number;
  rollRad: number;
}

/** What a camera is fixed to. One on the `person` is the scene camera of their glasses. */
export const MOUNTS = ["room", "base", "head", "person"] as const;
export type Mount = (typeof MOUNTS)[number];

/** Metres along the optical axis, row by row, over the same view as the picture. 0 is unknown. */
export interface DepthMap {
  width: number;
  height: number;
  metres: Float32Array;
}

export interface Frame {
  camera: string;
  picture: Picture;
  /** For this picture's size. */
  lens: Lens;
  mount: Mount;
  /**
   * In the room, or on the robot: x ahead, y to its left and z above the floor. On the head, the head's pan
   * and tilt are added to the angles.
   */
  pose: CameraPose;
  /** The height of the surface that things in view stand on, where it has been measured. */
  planeM?: number;
  depth?: DepthMap;
  /** The capture time as the device gave it, on its own clock. */
  deviceMs?: number;
}

export type LinkStatus = "connecting" | "live" | "lost" | "closed";

export interface CameraState {
  camera: string;
  mount: Mount;
  status: LinkStatus;
  /** Why it is lost, with the remedy. */
  reason?: string;
}

/** A place in a camera's view, as shares of its width and height from the top left. It may lie outside. */
export type ViewPoint = [x: number, y: number];
