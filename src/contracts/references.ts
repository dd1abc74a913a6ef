import type { Interval } from "../core/part.ts";
import type { Refers } from "./standard-tools.ts";
import type { Looks } from "./world.ts";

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
  /** A name for each, with whatever tells them apart. */
  contrast(ids: readonly string[]): string[];
  /** The bare names of everything known, as the world has them, for the recogniser to favour. */
  vocabulary(): string[];
}
