import type { LiveGazeSample, TrackerState } from "../../contracts/sight-topics.ts";
import type { Lens, Picture } from "../../contracts/vision.ts";
import type { Captured, Sink } from "../../io/capture.ts";
import type { VideoSize } from "../../io/ffmpeg-streams.ts";
import type { Link } from "../../io/reconnect.ts";

export interface DeviceOptions extends VideoSize {
  source: string;
  audio: boolean;
}

/** What a tracker saw at one moment. It is empty when the eyes were lost. */
export type Gaze = Omit<LiveGazeSample, "atMs" | "deviceMs">;

/** Where a device puts what it gets. The lens comes first. */
export interface Feed {
  lens(lens: Lens): void;
  gaze: Sink<Gaze>;
  picture: Sink<Picture>;
  sound: Sink<Float32Array>;
  soundFailed(error: unknown): void;
  /** The gaze goes on without pictures. */
  noVideo(reason: string): void;
}

/** A moment of the session, to be written into the device's own recording. */
export interface Mark extends Captured {
  name: string;
}

export interface Recorder {
  /** Gives the recording's id. */
  start(signal: AbortSignal): Promise<string>;
  stop(signal: AbortSignal): Promise<void>;
  /** The id of the recording that is running, whoever started it. */
  current(signal: AbortSignal): Promise<string | undefined>;
  mark(mark: Mark, signal: AbortSignal): Promise<void>;
}

/** One kind of eye tracker. */
export interface Device {
  kind: TrackerState["kind"];
  /** The height of the surface that the things in its view stand on. */
  planeM?: number;
  /** Reads what it needs from files. Bad input is an InputError. */
  prepare?(signal: AbortSignal): Promise<void>;
  /** Returns only when there is nothing more to come. */
  stream(link: Link, feed: Feed): Promise<void>;
  calibrate?(signal: AbortSignal): Promise<void>;
  recorder?: Recorder;
}
