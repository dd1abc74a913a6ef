import { clamp } from "./numbers.ts";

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

export function distanceToSegment(point: Point, a: Point, b: Point): number {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = clamp(((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return distance(point, { x: a.x + along * dx, y: a.y + along * dy });
}

export function ahead(from: Point, yawRad: number, lengthM: number): Point {
  return { x: from.x + lengthM * Math.cos(yawRad), y: from.y + lengthM * Math.sin(yawRad) };
}

/** The same angle, from -π to π. */
export function wrapAngle(rad: number): number {
  return Math.atan2(Math.sin(rad), Math.cos(rad));
}
