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
