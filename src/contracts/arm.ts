import type { Body } from "../core/part.ts";
import type { Scope } from "../core/tool.ts";
import type { Transform, Vec3 } from "../math/space.ts";
import type { Picture } from "./vision.ts";

/** Its limits are in radians, or in metres if it slides. */
export interface Joint {
  name: string;
  slides: boolean;
  /** In the frame of the joint before it, or of the workspace for the first. */
  origin: Transform;
  axis: Vec3;
  lower: number;
  upper: number;
  /** The most in a second. */
  speed: number;
  /** From end stop to end stop on this very arm, where its driver knows. */
  travel?: readonly [least: number, most: number];
}

/** An arm's moving joints, from its base to the point between its fingers. */
export interface Chain {
  joints: Joint[];
  tip: Transform;
}

export interface Posture {
  /** In the URDF's order from the base, and in its units. */
  joints: number[];
  /** 0 is closed and 1 is open. */
  grip: number;
}

/** One arm's motors. The executor is the only one to command them, and keeps them within their limits. */
export interface ArmDriver {
  /** The latest reading. `load` is that of the hardest-pressed joint, as a share of what it can bear. */
  read(): Posture & { load: number };
  /** Moves to the posture within `ms`, and stays there. */
  send(posture: Posture, ms: number): void;
  /** Each joint's calibrated range, which a policy's percentages are of. */
  travel?: readonly NonNullable<Joint["travel"]>[];
}

/** A body's tool, if it has one, that lets its arms be moved by hand. */
export const RELAX = "arms_relax";

/** What the robot makes of a thing. */
export interface Sighting {
  /** The id of the place that it is at, or of whoever holds it. */
  at?: string;
  /** Of its centre. */
  position?: Vec3;
  shape?: { widthM: number; heightM: number; tiltRad: number };
  /** The share of it that can be seen. */
  visible?: number;
}

/** A robot whose arms run the skills of a skill file. */
export interface ArmBody extends Body {
  /** By their names in the skill file. */
  arms: Record<string, ArmDriver>;
  /** For a fresher or finer account than the world's. */
  locate?(object: string): Sighting | undefined;
  /** A free spot on a place. */
  spotFor?(object: string, place: string): Vec3 | undefined;
  /** Where people's hands are. Without it the arms cannot wait for one. */
  humanHands?(): Vec3[];
}

export const hasArms = (body: Body): body is ArmBody => "arms" in body;

export interface Observation {
  prompt: string;
  /** By the policy's own keys, and in its units. */
  state: Record<string, number[]>;
  pictures: Record<string, Picture>;
  /** Where the gripper is, and where it was last sent. */
  measured: { tool: Transform; grip: number };
  commanded: { tool: Transform; grip: number };
  object?: Sighting;
  /** Where the thing in the gripper is to stand. */
  spot?: Vec3;
}

/** A row for each step to come, in the policy's own units. */
export type Chunk = number[][];

export interface Policy {
  /** That many chunks for the one observation. The executor trusts none of them. */
  act(observation: Observation, samples: number, scope: Pick<Scope, "clock" | "signal">): Promise<Chunk[]>;
}

/** Of samples that differ, or of one chunk against the last. */
export type Estimator = "entropy" | "overlap";

/** What the executor reports of each chunk, as the detail of its run's progress. */
export interface ChunkReport {
  /** The skill's name, and a hash of its policy and sampling. */
  skill: string;
  arm: string;
  progress: number;
  /** Where the gripper is, and then x, y, z and grip after each step of the chunk. */
  path: number[][];
  /** Absent when it cannot be told, which is never the same as being sure. */
  uncertainty?: { by: Estimator; value: number } & Thresholds;
}

export interface Thresholds {
  /** Above this, the scene is unlike those of the policy's ordinary successes. */
  threshold?: number;
  /** Above this, it is unlike even the disturbed scenes in which the policy succeeded. */
  failing?: number;
}

/** A skill that cannot tell failing from unfamiliar raises its alarm at both. */
export const alarmLevelOf = ({ threshold, failing }: Thresholds): number | undefined =>
  failing === undefined ? threshold : Math.max(failing, threshold ?? failing);

export const isUnfamiliar = ({ uncertainty }: Partial<ChunkReport> = {}): boolean =>
  uncertainty !== undefined && uncertainty.value > (uncertainty.threshold ?? Infinity);

export const isAlarm = ({ uncertainty }: Partial<ChunkReport> = {}): boolean =>
  uncertainty !== undefined && uncertainty.value > (alarmLevelOf(uncertainty) ?? Infinity);

export const DISTURBANCES = ["moved", "slippery", "hidden", "unfamiliar"] as const;
export type Disturbance = (typeof DISTURBANCES)[number];

declare module "../core/tool.ts" {
  interface ProgressDetail {
    chunk?: ChunkReport;
  }
}
