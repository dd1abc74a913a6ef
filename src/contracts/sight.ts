import type { TrackedObject } from "./sight-topics.ts";
import type { Frame, PixelBox, ViewPoint } from "./vision.ts";

export interface ViewQuestion {
  /** In the person's words. */
  text: string;
  /** The part of the picture that it is about. */
  window?: PixelBox;
  /** The thing that is named or looked at. Its box is in shares of the view. */
  thing?: { id: string; label: string; box: PixelBox };
  /** Whether it is about that thing, even with no word such as "that". */
  isAboutThing?: boolean;
  /** Where the person looks, if that is at no known thing. */
  point?: ViewPoint;
}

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
  /** Answers in the language being spoken. `object` is the id of the thing that the answer is about. */
  ask(
    frame: Frame,
    atMs: number,
    question: ViewQuestion,
    signal: AbortSignal,
  ): Promise<{ account: string; object?: string }>;
  /** The labels that a text names, if its words can only be a question about the view. */
  plainlyAbout(text: string): string[] | undefined;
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
