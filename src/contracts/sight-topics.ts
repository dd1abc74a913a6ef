import type { Position, Ray } from "../math/geometry.ts";
import type { Transform } from "../math/space.ts";
import type { GazeSample } from "./gaze.ts";
import type { Person } from "./people.ts";
import type {
  CameraPose,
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
  /** From depth, a measured plane, or lines of sight that cross. */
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

/** What can tell where glasses are. A `camera` is another one, which has placed the things that they see. */
export const LOCATORS = ["markers", "mocap", "camera"] as const;

/** Where a worn camera is in the room. */
export interface Fix {
  via: (typeof LOCATORS)[number];
  pose: CameraPose;
  /** How far a line of sight may be off, within 2 m. */
  errorM: number;
}

/** A fix, or why a source has none. */
export interface Location {
  fix?: Fix;
  doubt?: "noMarkers" | "fewMarkers" | "markersDisagree" | "mocapLost";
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
  /** While it is known where the glasses are in the room. */
  located?: Pick<Fix, "via" | "errorM">;
  doubt?: Location["doubt"];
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
    /** From motion capture: the rigid body on a tracker's glasses, in the room. Its x is ahead and its z up. */
    "glasses.moved": { tracker: string } & Transform;
    /** The event's `at` is the moment at which the camera was there. */
    "camera.located": { camera: string } & Location;
    /** Where located glasses rest their gaze, for each analysed frame. The event's `at` is its capture time. */
    "gaze.cast": { tracker: string; ray: Ray; errorM: number };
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
