import type { Hono } from "hono";
import type { z } from "zod";
import type { Equipped, Finding } from "../contracts/body.ts";
import type { Brain, Knowledge } from "../contracts/brain.ts";
import type { Language } from "../contracts/language.ts";
import type { LanguageModel } from "../contracts/language-model.ts";
import type { Recollect } from "../contracts/memory.ts";
import type { Outside } from "../contracts/recording.ts";
import type { BareSession } from "../contracts/session.ts";
import type { Outflow } from "../contracts/settings.ts";
import type { TopicTable } from "../contracts/topics.ts";
import type { Clock } from "../core/clock.ts";
import type { Body, Part } from "../core/part.ts";
import type { Pose } from "../math/geometry.ts";
import type { Config } from "../setup/config.ts";
import type { Models } from "../setup/models.ts";

/** What whoever starts a robot may give in place of the usual. A feature merges its own options into this. */
export interface FeatureOptions {
  /** In milliseconds since 1970. */
  date?(): number;
  /** For jokes, tunes and games. */
  seed?: number;
  /** In place of the configured one. */
  brain?: Brain;
  /** Whether timers are stored. Left out, they are on the real clock or with a `store`. */
  keepsTimers?: boolean;
  /** Leaves out a body that the configuration brings. */
  simulated?: boolean;
}

/** What a feature is installed into. */
export interface Host {
  /** As it was at the start. */
  config: Config;
  /** As it is now, within its privacy switches. */
  current(): Config;
  models: Models;
  clock: Clock;
  /** The one being spoken. */
  language(): Language;
  options: FeatureOptions;
  /** Unless the body is simulated. */
  robot?: Equipped;
  /** The simulated room, by a name that changes with its layout. */
  room?: string;
  /** Whether the caller has brought a world of its own. */
  hasOwnWorld: boolean;
  topics: TopicTable;
  /** It may be asked only once the session has started. */
  session(): BareSession;
  /** Whether the brain reads the whole scene with each turn. */
  readsScene(): boolean;
  /** The brain's language model, if it may be told the scene. */
  model(): LanguageModel | undefined;
  /** Another feature. During `install`, only those that are listed before this one can be had. */
  installed<I extends Installation>(feature: Feature<I>): I;
}

/** What is known once the body has been chosen. */
export interface Surroundings extends Knowledge {
  /** Where the body starts, if it is the simulator. */
  standsAt?: Pose;
  /** Whether the body or one of the user's parts has this tool. */
  has(tool: string): boolean;
  /** The body, the user's parts, and those of the features before this one. */
  earlier: readonly Part[];
  /** The part, less the tools that the body or the user's parts have. */
  yielding(part: Part): Part;
  /** Marks a part that deals with the outside, so that a replay can stand in for it. */
  outside(kind: Outside, part: Part): Part;
}

export interface Installation {
  /** A simulated body, in place of the mobile robot. */
  body?: Body;
  parts?(surroundings: Surroundings): Part[];
  /** Where a thing that the robot does not see was last known to be. */
  recollect?: Recollect;
  /** Called once the session has started. If it rejects, the session is stopped. */
  ready?(): Promise<void>;
  /** What it adds to the console's server. `signal` aborts when that closes. */
  routes?(signal: AbortSignal): Hono | undefined | Promise<Hono | undefined>;
  /** Called if the session does not start. Otherwise its parts are closed. */
  abandon?(): Promise<void>;
}

/** One capability. Its folder's index.ts exports this as `feature`, and features/index.ts lists it. */
export interface Feature<I extends Installation = Installation> {
  /** Its keys of the configuration. It also merges them into `FeatureSettings`. */
  settings?: z.ZodRawShape;
  /** Those of its settings that are paths, as the configuration's file means them. */
  locate?(config: Config, path: (given: string) => string): Partial<Config>;
  /** Its keys of a persona, and what they change. */
  persona?: { shape: z.ZodRawShape; apply(config: Config, persona: never, file: string): Partial<Config> };
  /** The topics that only it reads. */
  topics?: TopicTable;
  /** The addresses to which its settings send each kind of thing. */
  outflows?(config: Config): Partial<Record<Outflow, (string | undefined)[]>>;
  /** For `doctor`. */
  diagnose?(config: Config): Finding[] | Promise<Finding[]>;
  install(host: Host): I | Promise<I>;
}
