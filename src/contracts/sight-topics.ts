import type { Position, Ray } from "../math/geometry.ts";
import type { GazeSample } from "./gaze.ts";
import type { Person } from "./people.ts";
import type {
  CameraState,
  Frame,
  LinkStatus,
  Mount,
  PixelBox,
  Relation,
  SeenObject,
  ViewPoint,
} from "./vision.ts";

/** An object in one frame. Its id is the one that the World knows it by, and lasts while it is hidden. */
export interface TrackedObject extends Omit<SeenObject, "relations"> {
  id: string;
  /** What a person has taught the robot to call it. */
  name?: string;
  relations: { kind: Relation["kind"]; to: string }[];
  /** From depth or a measured plane. */
  position?: Position;
}

/** One analysed frame. Boxes and masks are in the pixels of a picture of this size. */
export interface TrackedView {
  camera: string;
  mount: Mount;
  width: number;
  height: number;
  objects: TrackedObject[];
}

/** `atMs` is on the session's clock. */
export interface LiveGazeSample extends GazeSample {
  /** In the view of the tracker's scene camera. Absent in a lost sample. */
  point?: ViewPoint;
  /** The diameter, as the mean of the eyes that were found. */
  pupilMm?: number;
  /** The time as the device gave it, on its own clock. */
  deviceMs: number;
}

/** A tracker's scene camera has the tracker's name. */
export interface TrackerState {
  tracker: string;
  kind: "glasses3" | "neon" | "recording";
  status: LinkStatus;
  reason?: string;
  rateHz?: number;
  /** The share of the last few seconds' samples that had no gaze. */
  loss?: number;
  /** What is added to the device's time to give the session's. */
  clockOffsetMs?: number;
  /** The latest check against a target. */
  accuracy?: { offsetDeg: number; precisionDeg: number };
  /** The id of the device's own recording, while it runs. */
  recording?: string;
}

/** Somebody in a camera's view. The id lasts while they stay. */
export interface PresentPerson {
  id: string;
  /** Only for those who agreed to be enrolled. */
  name?: string;
  box: PixelBox;
  distanceM: number;
  /** From the camera's axis. Positive is to its left. */
  bearingRad: number;
  /** From facing the camera. Positive yaw is towards the picture's right, and positive pitch is up. */
  head: { yawRad: number; pitchRad: number };
  /** From between the eyes, the way that the head points, in the room. */
  facing?: Ray;
  /** How long they have been looking at the robot; 0 when they are not. */
  lookingMs: number;
}

export type PersonChange = "appeared" | "left" | "recognised" | "approached" | "looked" | "lookedAway";

declare module "../core/timeline.ts" {
  interface Topics {
    /** The event's `at` is the capture time. */
    "camera.framed": Frame;
    /** Every camera, whenever one of them changes. */
    "cameras.changed": { cameras: CameraState[] };
    /** The event's `at` is the capture time of the frame. */
    "objects.tracked": TrackedView;

    /** A few samples in order. The event's `at` is the time of the last. */
    "gaze.sampled": { tracker: string; samples: LiveGazeSample[] };
    /** Every tracker, whenever one of them changes, and about once a second while one is live. */
    "trackers.changed": { trackers: TrackerState[] };
    /** A pointer in a camera's view stands in for the eyes, until the next such event. */
    "gaze.pointed": { camera: string; point: ViewPoint | null };
    /** The gaze has gone from thing to thing without settling. `among` are the things that it passed. */
    "gaze.searched": { forMs: number; among: string[] };

    /** Everybody in one camera's view. The event's `at` is the capture time of the frame. */
    "people.seen": { camera: string; width: number; height: number; people: PresentPerson[] };
    "person.changed": { change: PersonChange; id: string; name?: string };
    /** Everybody who is enrolled, at the start and after each change. */
    "people.enrolled": { people: Person[] };
    /** Whatever holds this name, or these ids, must drop them. The event itself is not kept. */
    "person.forgotten": { name: string; ids: string[] };
  }
}
