import type { TrackedObject } from "./sight-topics.ts";
import type { Frame, PixelBox } from "./vision.ts";

/**
 * Looking on request. `atMs` is the frame's capture time. Each look goes through the live tracks and is
 * published as a live frame is, so its ids are the World's. None waits for the idle gate: a reply depends on it.
 */
export interface ObjectSight {
  /** One frame at fine detail. With a `window`, the caption is of that part alone. */
  inspect(
    frame: Frame,
    atMs: number,
    signal: AbortSignal,
    window?: PixelBox,
  ): Promise<{ objects: TrackedObject[]; caption: string }>;
  /** Taught things first, and then the finder. What it finds is known to the World by `name` from then on. */
  search(frame: Frame, atMs: number, name: string, signal: AbortSignal): Promise<TrackedObject[]>;
  /**
   * Learns how a thing looks, and keeps that. With no id it is the thing being shown, which need not have
   * a label and is never a person. Teaching a name again adds a view. Gives nothing if no such thing is in view.
   */
  teach(
    frame: Frame,
    atMs: number,
    name: string,
    objectId: string | undefined,
    signal: AbortSignal,
  ): Promise<TrackedObject | undefined>;
  taughtNames(): Promise<string[]>;
  /** The name under which this was taught, if it was. */
  taughtAs(name: string): Promise<string | undefined>;
  /** Whether there was such a thing. */
  forget(name: string): Promise<boolean>;
}

/** One view of a taught thing. */
export interface TaughtView {
  name: string;
  embedding: Float32Array;
}

/** Names with the same `nameKey` are one thing, which keeps the first spelling. */
export interface ThingsStore {
  /** `model` is the id of the appearance model. Only the latest few views of a thing are kept. */
  add(name: string, model: string, embeddings: readonly Float32Array[]): Promise<void>;
  names(): Promise<string[]>;
  viewsFor(model: string): Promise<TaughtView[]>;
  forget(name: string): Promise<boolean>;
}

/** Keeps slow work out of the way of a reply. */
export interface IdleGate {
  /** Resolves once no reply is being worked out. Await it before each piece of heavy work. */
  wait(signal: AbortSignal): Promise<void>;
}
