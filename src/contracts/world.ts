import type { Pose, Position } from "../math/geometry.ts";
import type { TrackedObject } from "./sight-topics.ts";
import type { PixelBox } from "./vision.ts";

/** The ids of the person and of the robot. A thing that one of them holds is `at` that id. */
export const PERSON = "person";
export const ROBOT = "robot";

export type Operation = "on" | "off" | "open" | "close";
export type State = "on" | "off" | "open" | "closed";

/** Something that can be talked about. */
export interface Entity {
  id: string;
  /** Things can be carried, as a rule; places are furniture and rooms; an idea is nowhere, as a recipe is. */
  kind: "thing" | "place" | "person" | "idea";
  label: string;
  colour?: string;
  /** Other names for it: "mug" for a cup. */
  aliases?: string[];
  /** The id of what it is on, in or held by. Absent when that is not known. */
  at?: string;
  /** Things are "in" a room or a container, and "on" anything else. */
  form?: "room" | "container";
  /** Present on what can be switched or opened. */
  state?: State;
  position?: Position;
  /** Where its position is not known: a point on the line of sight to it, good enough to look or point at. */
  towards?: Position;
  /** Where the robot stands when it goes there. */
  standAt?: Pose;
  /** How far a place reaches around that spot, for keeping out of it. */
  radiusM?: number;
  /** Whatever else is known of it, for a shared task's conditions. */
  facts?: Record<string, string | number | boolean>;
  /** How it looked when a camera last saw it. */
  looks?: Looks;
}

export interface Looks extends Pick<TrackedObject, "size" | "sizeM" | "shape" | "place" | "relations"> {
  camera: string;
  /** Its box, as shares of the view's width and height. */
  box: PixelBox;
  /** False while it is hidden or out of the view. */
  inView: boolean;
}

/** The robot's one belief about what is where. It is built from events, and can be wrong. */
export interface World {
  all(): Entity[];
  get(id: string): Entity | undefined;
  /** What is in the gripper. */
  held(): Entity | undefined;
  /** Where a thing was before it was last picked up. */
  originOf(id: string): string | undefined;
  /** The ids that the person looked at in an interval, the likeliest meant first. Ties are all returned. */
  attended(startMs: number, endMs: number, except?: string): string[];
  /** Where the robot stands, if it reports that. */
  pose(): Pose | undefined;
}
