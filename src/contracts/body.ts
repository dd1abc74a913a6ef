import type { Body } from "../core/part.ts";
import type { Point } from "../math/geometry.ts";
import type { LinkStatus } from "./vision.ts";

/** A voice that a robot makes by itself. It resolves once the words are out, and falls silent on the abort. */
export type OwnVoice = (text: string, language: string, signal: AbortSignal) => Promise<void>;

/** What a body may have besides its tools. */
export interface Equipped extends Body {
  /** It plays `audio.play` itself, so pages stay silent. */
  hasSpeaker?: boolean;
  /** Used in place of the configured voice. */
  ownVoice?: OwnVoice;
  /** Opens a page on its screen. */
  showPage?(url: string): Promise<void>;
}

/** Each field is absent where the robot cannot tell. */
export interface Health {
  batteryPercent?: number;
  charging?: boolean;
  /** Pepper's wheels are locked while its charging flap is open. */
  flapOpen?: boolean;
  hotJoints?: string[];
}

export interface BodyState extends Health {
  body: string;
  status: LinkStatus;
  /** Why it is lost, with the remedy. */
  reason?: string;
}

/** The floor from above. The first row is the southmost, and `origin` is its west corner. */
export interface FloorMap {
  /** What the robot needs to load it again. */
  id: string;
  metresPerCell: number;
  width: number;
  height: number;
  origin: Point;
  /** From 0 for free to 100 for taken, and -1 for unknown. */
  cells: number[];
}

/** What animations are called on every robot. Each has those that it can play. */
export const ANIMATIONS = [
  "wave",
  "bow",
  "applaud",
  "laugh",
  "happy",
  "funny",
  "think",
  "shrug",
  "kiss",
  "wings",
  "show_floor",
  "show_sky",
  "show_screen",
] as const;
export type Animation = (typeof ANIMATIONS)[number];

/** One line of `doctor`. */
export interface Finding {
  check: string;
  status: "ok" | "warning" | "failed";
  detail: string;
  remedy?: string;
}

declare module "../core/timeline.ts" {
  interface Topics {
    /** Every real body, whenever the link or the health of one changes. */
    "bodies.changed": { bodies: BodyState[] };
    /** A move ended short, since something is in the way. */
    "base.blocked": { runId: number };
    "map.changed": FloorMap;
    /** Something from the robot's own software that the configuration lists. */
    "event.received": { name: string; data: unknown };
  }
}
