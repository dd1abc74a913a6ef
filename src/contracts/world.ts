import type { Interval } from "../core/part.ts";
import type { Pose, Position } from "../math/geometry.ts";
import type { TrackedObject } from "./sight-topics.ts";
import type { Refers } from "./standard-tools.ts";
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
  /** The alias that a person last gave it. */
  taught?: string;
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
  /** A name by which a search found it, without being sure. It is the label or an alias. */
  guess?: string;
  /** When it was last in view, while it is not. */
  seenMs?: number;
  /** Where the line of sight through the entity's `towards` starts. */
  from?: Position;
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
  /** How long ago a camera last saw a thing that is now out of view. */
  unseenMs?(id: string): number | undefined;
}

/** What the words are heard against. */
export interface Situation {
  refers: Refers;
  /** When they were spoken, to match them with gaze. */
  spoken?: Interval;
  /** The whole turn, for when the gaze was on nothing at that moment. */
  turn?: Interval;
  /** Where the person said that the thing is. */
  source?: string;
  /** Ids that came up lately, the latest first. */
  recent?: readonly string[];
  /** Ids that are likelier than others, in the order in which the robot offered them. */
  among?: readonly string[];
  /** Where the thing is to go; one that is there already is not the one meant. */
  destination?: string;
}

export type Resolution =
  /** More than one id when the person asked for all of a kind. */
  | { status: "found"; ids: string[] }
  | { status: "ambiguous"; ids: string[] }
  /** Nothing fits all the words, but these fit the noun. The robot asks before it takes one. */
  | { status: "similar"; ids: string[] }
  /** "That" or "it", with nothing to go by. */
  | { status: "vague" }
  | { status: "unknown" };

/** Between a person's words and the ids of the world. */
export interface References {
  resolve(words: string, situation: Situation): Resolution;
  /** Whether these words, and no more, name or point at something that the robot knows. */
  isMention(words: readonly string[], refers: Refers): boolean;
  /** The ids that a text names beyond doubt, the last named first. */
  mentioned(text: string): string[];
  /** "the red cup". What is not an id is taken as a person's own words for something. */
  name(id: string): string;
  /** "the cup", with no colour. */
  plain(id: string): string;
  /** "red cup", with no article. */
  bare(id: string): string;
  /** Whether its name is a plural, as "the glasses" is. */
  isPlural(id: string): boolean;
  /** The ids of all that a noun phrase fits. */
  named(words: string): string[];
  /** A size or a shape, in words. */
  trait(key: `size.${Looks["size"]}` | `shape.${Looks["shape"]}`): string;
  /** "on the table", "in the fridge". Some languages word it otherwise for what is going `to` there. */
  locate(id: string, way?: "at" | "to"): string;
  /** "The lamp is on the desk, and it is off." */
  fact(id: string): string;
  /** That fact, with a thing that a camera found under the name `asked` called so. */
  factAs(id: string, asked: string): string;
  /** Whether only a doubtful search says that this is what was asked for. Its fact then says so. */
  isGuess(id: string, asked: string): boolean;
  /** That fact, only for a thing that a camera has seen and sees no more. */
  lastSeen(id: string): string | undefined;
  /** A name for each, with whatever tells them apart. */
  contrast(ids: readonly string[]): string[];
  /** The bare names of everything known, as the world has them, for the recogniser to favour. */
  vocabulary(): string[];
}
