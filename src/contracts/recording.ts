import type { Event, Topic } from "../core/timeline.ts";
import type { Tool } from "../core/tool.ts";
import type { Memory } from "./memory.ts";
import type { JsonSchema } from "./schema.ts";

/** What is stored only if the person has agreed. `gaze` is an eye tracker's raw samples. */
export const CONSENTS = ["audio", "video", "gaze"] as const;
export type Consent = Record<(typeof CONSENTS)[number], boolean>;

export interface RecordOptions {
  file: string;
  /** Goes into the header: the study, the pseudonym, the condition. */
  about?: Record<string, string>;
  /** What is left out is not agreed to. */
  consent?: Partial<Consent>;
  /** The last day on which it may be kept, as YYYY-MM-DD. */
  keepUntil?: string;
}

export interface RecordingHeader {
  version: number;
  id: string;
  /** The date at which the session's clock read 0, in milliseconds since 1970. */
  originMs: number;
  consent: Consent;
  keepUntil?: string;
  about: Record<string, string>;
}

/** By the time at which things happened, on the session's clock. Both ends are included. */
export interface Range {
  fromMs?: number;
  toMs?: number;
}

/**
 * What a replay cannot run again, and so takes from the recording. `session` is whoever holds the session:
 * a page, a scenario or a program. `own` is the user's parts.
 */
export type Outside = "session" | "body" | "eyes" | "hearing" | "own" | "services";

export type Recorded<T extends Topic = Topic> = Event<T> & { outside?: Outside };

/** A recording that is open for reading. Nothing but its index is held in memory. */
export interface Recording {
  header: RecordingHeader;
  /** When the first and the last thing in it arrived. */
  startMs: number;
  endMs: number;
  /** False if it was cut off, or is still being written. */
  isWhole: boolean;
  /** In the order in which they arrived. Without `topics`, all of them. */
  events<T extends Topic = Topic>(filter?: Range & { topics?: readonly T[] }): AsyncIterable<Recorded<T>>;
  close(): void;
}

/** Enough of a tool to stand in for it. */
export interface ToolNote extends Omit<Tool, "input" | "run" | "intent" | "report"> {
  outside: Outside;
  parameters: JsonSchema;
  /** Which of its own words it has. */
  words: ("intent" | "report")[];
}

/**
 * A method of the session's, or: the `publish` of a turn that the desk held back, a part's `request` for a run,
 * the simulator's `fail`, or the `abort` of what an earlier command began.
 */
export type Command =
  | "tell"
  | "call"
  | "halt"
  | "reset"
  | "cancel"
  | "interrupt"
  | "configure"
  | "startTask"
  | "stop"
  | "publish"
  | "request"
  | "fail"
  | "abort";

declare module "../core/timeline.ts" {
  interface Topics {
    /** What a replay needs to build the same robot. */
    "recording.began": { setup: object; tools: ToolNote[] };
    /** Something was asked of the session from outside. It is published only while recording, as are the next two. */
    "session.commanded": { id: number; command: Command; args: unknown[] };
    /** Memories from before the session, the first time that they are read. */
    "memory.read": { memories: Memory[] };
    /** What an outside tool announced or reported, or the calls that its part recognised. `key` is a digest of what it was given. */
    "tool.worded": { key: string; text: string };
  }
}
