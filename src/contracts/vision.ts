import type { Position } from "../math/geometry.ts";

/** A still image or one frame of a camera: upright sRGB, three bytes a pixel, row by row from the top left. */
export interface Picture {
  width: number;
  height: number;
  rgb: Uint8Array;
}

/** In a picture's pixels, from its top left corner. */
export type PixelBox = [x: number, y: number, width: number, height: number];

export type PixelPoint = [x: number, y: number];

export interface Detection {
  label: string;
  /** From 0 to 1. */
  score: number;
  box: PixelBox;
}

/** A detection with a lower score may well be wrong. */
export const SURE_SCORE = 0.9;

/** A grid laid over `box`. Each cell holds the chance, from 0 to 1, that it shows the object. */
export interface Mask {
  box: PixelBox;
  columns: number;
  rows: number;
  cells: Float32Array;
}

export interface MaskedDetection extends Detection {
  mask: Mask;
}

/** How one object lies to another in the view. `to` is the other's index among the picture's objects. */
export interface Relation {
  kind: "leftOf" | "rightOf" | "on" | "nearest";
  to: number;
}

/** An object as it looks in one picture. Its traits are keys, for which the language file has words. */
export interface SeenObject extends MaskedDetection {
  colour: Colour;
  size: "small" | "medium" | "large";
  shape: "long" | "tall" | "wide" | "round" | "square" | "irregular";
  place: `${"top" | "middle" | "bottom"}-${"left" | "centre" | "right"}`;
  relations: Relation[];
  /** Across and up the view, where its distance is known. */
  sizeM?: [width: number, height: number];
}

export const COLOURS = [
  "black",
  "grey",
  "white",
  "red",
  "orange",
  "brown",
  "yellow",
  "green",
  "blue",
  "purple",
  "pink",
] as const;
export type Colour = (typeof COLOURS)[number];

/** `live` keeps up with a camera. `fine` takes several times as long, and finds smaller things. */
export type Detail = "live" | "fine";

export interface ObjectDetector {
  /** Every label that it can give. */
  readonly labels: readonly string[];
  /** The objects in a picture, each once, surest first. Boxes lie within the picture. */
  detect(picture: Picture, detail: Detail, signal: AbortSignal): Promise<Detection[]>;
}

export interface Segmenter {
  /** Gives each detection its mask, and keeps their order. */
  segment(
    picture: Picture,
    detections: readonly Detection[],
    signal: AbortSignal,
  ): Promise<MaskedDetection[]>;
}

export interface Captioner {
  caption(picture: Picture, objects: readonly SeenObject[], signal: AbortSignal): Promise<string>;
}

export interface Finder {
  /** Where the thing called `name` is, surest first. It may give some of `objects`, or find others. */
  find(
    picture: Picture,
    objects: readonly SeenObject[],
    name: string,
    signal: AbortSignal,
  ): Promise<Detection[]>;
}

/** A question in English. `opening` is put in the model's mouth as the start of its answer. */
export interface PictureQuestion {
  text: string;
  opening?: string;
}

/** Reads a picture, or the `part` of it in a box, and answers in English. It remembers the last few that it read. */
export interface VisionLanguageModel {
  /** One sentence, less the opening. `chance` is that of its least likely token. */
  write(
    picture: Picture,
    question: PictureQuestion & { part?: PixelBox; mostTokens: number },
    signal: AbortSignal,
  ): Promise<{ text: string; chance: number }>;
  /** The chance that the reply begins with each answer. What they leave of 1 goes to other replies. */
  score(
    picture: Picture,
    question: PictureQuestion & { part?: PixelBox; answers: readonly string[] },
    signal: AbortSignal,
  ): Promise<number[]>;
}

/** Tells one thing from another by its looks, whatever it is. */
export interface AppearanceModel {
  /** Embeddings compare only with those of the same id. */
  readonly id: string;
  /** The least cosine at which two embeddings show one thing. */
  readonly sameThing: number;
  /** A vector of unit length for each box. */
  embed(picture: Picture, boxes: readonly PixelBox[], signal: AbortSignal): Promise<Float32Array[]>;
  /** The parts of a picture that stand out as things of their own. */
  regions(picture: Picture, signal: AbortSignal): Promise<PixelBox[]>;
}

/** A pinhole with OpenCV's distortion, in the pixels of a picture of this size. */
export interface Lens {
  width: number;
  height: number;
  focalPx: [x: number, y: number];
  centrePx: [x: number, y: number];
  /** k1, k2, p1, p2, k3, k4, k5, k6. Those left out are 0. */
  distortion: readonly number[];
}

/** With all three angles 0 the camera looks along x, upright. Yaw turns it left, pitch up and roll clockwise. */
export interface CameraPose extends Position {
  yawRad: number;
  pitchRad: number;
  rollRad: number;
}

/** What a camera is fixed to. One on the `person` is the scene camera of their glasses. */
export const MOUNTS = ["room", "base", "head", "person"] as const;
export type Mount = (typeof MOUNTS)[number];

/** Metres along the optical axis, row by row, over the same view as the picture. 0 is unknown. */
export interface DepthMap {
  width: number;
  height: number;
  metres: Float32Array;
}

export interface Frame {
  camera: string;
  picture: Picture;
  /** For this picture's size. */
  lens: Lens;
  mount: Mount;
  /**
   * In the room, or on the robot: x ahead, y to its left and z above the floor. On the head, the head's pan
   * and tilt are added to the angles.
   */
  pose: CameraPose;
  /** The height of the surface that things in view stand on, where it has been measured. */
  planeM?: number;
  depth?: DepthMap;
  /** The capture time as the device gave it, on its own clock. */
  deviceMs?: number;
}

export type LinkStatus = "connecting" | "live" | "lost" | "closed";

export interface CameraState {
  camera: string;
  mount: Mount;
  status: LinkStatus;
  /** Why it is lost, with the remedy. */
  reason?: string;
}

/** A place in a camera's view, as shares of its width and height from the top left. It may lie outside. */
export type ViewPoint = [x: number, y: number];
