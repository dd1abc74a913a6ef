/** Metres in the room's frame: x to the east, y to the north, z up from the floor. */
export interface Point {
  x: number;
  y: number;
}

export interface Position extends Point {
  z: number;
}

/** A yaw of 0 faces along x, and positive turns left. */
export interface Pose extends Point {
  yawRad: number;
}

/** A line of sight in the room. `direction` has unit length. */
export interface Ray {
  origin: Position;
  direction: Position;
}

/** An upright box on the floor, by its centre. Width runs along x and depth along y. */
export interface Box extends Point {
  widthM: number;
  depthM: number;
  heightM: number;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function bearing(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** The same angle, from -π to π. */
export function wrapAngle(rad: number): number {
  return Math.atan2(Math.sin(rad), Math.cos(rad));
}
