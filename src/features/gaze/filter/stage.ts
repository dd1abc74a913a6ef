import type { Sight } from "../../../contracts/gaze.ts";

/** One step of the filter. It takes items in order of time, and hands its results to the next step. */
export interface Stage<T> {
  push(item: T): void;
  /** Hands on what it held back, then ends the next step. */
  end(): void;
}

/** A sample once an eye has been chosen. It has no sight if it was lost. */
export interface Glance {
  atMs: number;
  sight?: Sight;
}

/** `unknown` is a lost sample, or one with no neighbour to take a velocity from. */
export interface LabelledGlance extends Glance {
  kind: "fixation" | "saccade" | "unknown";
}

/** Times that differ by less are the same, so that a clock's rounding decides nothing. */
export const SAME_MS = 1e-3;
