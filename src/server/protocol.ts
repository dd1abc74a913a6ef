import { z } from "zod";
import { DISTURBANCES } from "../contracts/arm.ts";
import { KEYS } from "../contracts/boards.ts";
import { DISPLAY_TOUCH } from "../contracts/display.ts";
import type { Placement } from "../contracts/scene.ts";
import type { Event, Topic } from "../core/timeline.ts";
import type { Outcome } from "../core/tool.ts";
import "../contracts/topics.ts";
import { PAGE_CHANGE } from "./page-settings.ts";

/*
 * What a page and the server say to each other over the WebSocket at /socket.
 * Text frames are the JSON messages below. Binary frames are sound, in little-endian 32-bit floats:
 * from the page, microphone samples at HEARING_RATE; to the page, the sample rate and then the samples.
 */

/** The topics that make up the conversation. A page gets as much of their past as is retained. */
export const HISTORY_TOPICS = [
  "turn.committed",
  "turn.timed",
  "reply.decided",
  "voice.clause",
  "voice.ended",
  "run.requested",
  "run.started",
  "run.ended",
] as const satisfies Topic[];

/** Retained too, but the conversation reads well without their oldest events. */
export const SIDE_TOPICS = [
  "run.progressed",
  "halt.changed",
  "fault",
  "brain.told",
  "turn.ignored",
  "turn.transcribed",
  "rule.fired",
] as const satisfies Topic[];

/** Each event replaces the one before, so a page needs only the latest. */
export const STATE_TOPICS = [
  "status.changed",
  "speech.changed",
  "talk.pressed",
  "gaze.rested",
  "sim.built",
  "sim.changed",
  "sim.walked",
  "robot.moved",
  "gaze.pointed",
  "cameras.changed",
  "trackers.changed",
  "people.seen",
  "people.enrolled",
  "settings.changed",
  "brain.changed",
  "tasks.known",
  "board.changed",
  "workbench.posed",
  "question.changed",
  "plan.changed",
  "plan.pictured",
  "work.sensed",
  "overlay.drawn",
  "bodies.changed",
  "display.changed",
  "map.changed",
  "places.changed",
  "memory.changed",
  "rules.changed",
  "help.called",
  "help.dismissed",
] as const satisfies Topic[];

/** Of use only as they happen. */
const PASSING_TOPICS = ["speech.partial", "turn.proposed", "audio.closed"] as const satisfies Topic[];

export const PAGE_TOPICS = [...HISTORY_TOPICS, ...SIDE_TOPICS, ...STATE_TOPICS, ...PASSING_TOPICS];

export type PageEvent = Event<(typeof PAGE_TOPICS)[number]>;

/** A thing or a place whose id is among a call's arguments. A page gets these as `named`, with `run.requested`. */
export type Named = Pick<Placement, "id" | "kind" | "label" | "colour">;

/** The only tools that a page may call. */
export const PAGE_TOOLS = [
  "learn",
  "enrol_person",
  "forget_person",
  "tracker_calibrate",
  "tracker_check",
  "tracker_record",
  "step_done",
  "places",
  "go",
  "make_map",
] as const;
export type PageTool = (typeof PAGE_TOOLS)[number];

/** What this session offers a page. */
export interface Offer {
  tools: PageTool[];
  /** The configured cameras that wait for a page's webcam. */
  browserCameras: string[];
}

export interface About {
  brain: string;
  /** What the person should know about this session, such as a model that could not be loaded. */
  notices: string[];
  /** Whether the session saves settings and personas. */
  saves?: boolean;
}

export type ServerMessage =
  /** First on every connection, and again when somebody is forgotten. It replaces whatever the page knew. */
  | { type: "welcome"; about: About; offer: Offer; maxTextLength: number; events: PageEvent[] }
  | { type: "event"; event: PageEvent }
  | { type: "outcome"; id: number; outcome: Outcome }
  /** Drop the sound that has not been played. */
  | { type: "flush" }
  /** Another page opened its microphone, so this one must close its own. */
  | { type: "microphoneTaken" }
  /** Whether sound arrives from any microphone, be it a page's or the robot's. None does until this says so. */
  | { type: "hearing"; isLive: boolean }
  | { type: "rejected"; reason: string };

export const MAX_TEXT_LENGTH = 2000;

/** One second of microphone audio, and far more than the longest JSON message. */
export const MAX_MESSAGE_BYTES = 64_000;

const share = z.number().min(0).max(1);
const id = z.string().min(1).max(200);

export const pageMessage = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("tell"),
    text: z.string().trim().min(1).max(MAX_TEXT_LENGTH),
    /** The `seq` of the question that it answers. It is dropped unless that very question still waits. */
    question: z.int().optional(),
  }),
  z.strictObject({ type: z.literal("gaze"), target: id.nullable() }),
  z.strictObject({
    type: z.literal("point"),
    camera: id,
    point: z.tuple([share, share]).nullable(),
  }),
  // The outcome comes back under the same id.
  z.strictObject({
    type: z.literal("call"),
    id: z.int(),
    tool: z.enum(PAGE_TOOLS),
    args: z.record(z.string(), z.unknown()),
  }),
  z.strictObject({ type: z.literal("configure"), id: z.int(), change: PAGE_CHANGE }),
  z.strictObject({
    type: z.literal("play"),
    move: z.union([
      z.strictObject({ key: z.enum(KEYS) }),
      z.strictObject({ take: id }),
      z.strictObject({ put: id }),
      z.strictObject({ use: id }),
      z.strictObject({ disturb: z.enum(DISTURBANCES).nullable() }),
    ]),
  }),
  z.strictObject({ type: z.literal("touch"), touch: DISPLAY_TOUCH }),
  z.strictObject({ type: z.literal("talk"), pressed: z.boolean() }),
  z.strictObject({ type: z.literal("microphone"), open: z.boolean(), unplugged: z.boolean().optional() }),
  // "speaker": the person is using this page, and its browser lets it play sound.
  z.strictObject({ type: z.enum(["interrupt", "halt", "reset", "speaker", "dismissHelp"]) }),
]);

export type PageMessage = z.infer<typeof pageMessage>;
