import type {
  Detail,
  Detection,
  Mask,
  ObjectDetector,
  Picture,
  SeenObject,
  Segmenter,
} from "../../../contracts/vision.ts";
import { maskFromPixels } from "./pixel-masks.ts";
import { withTraits } from "./traits.ts";

export type Outlined = Detection & { mask?: Mask };

export interface Eyes {
  detector: ObjectDetector;
  /** For every picture. Without one, a mask comes from the pixels in its box. */
  segmenter?: Segmenter;
  /** Stands in for that at fine detail, being too slow for every frame. It gives nothing while there is none. */
  fineSegmenter?(): Promise<Segmenter | undefined>;
  /** `described`, run in another process. A crowded picture would hold up the main loop. */
  describe?(picture: Picture, objects: readonly Outlined[], signal: AbortSignal): Promise<SeenObject[]>;
}

export function described(picture: Picture, objects: readonly Outlined[]): SeenObject[] {
  return withTraits(
    picture,
    objects.map((one) => ({ ...one, mask: one.mask ?? maskFromPixels(picture, one.box) })),
  );
}

/** Gives boxes their masks and traits. */
export async function outline(
  picture: Picture,
  detections: readonly Detection[],
  { segmenter: own, fineSegmenter, describe }: Eyes,
  detail: Detail,
  signal: AbortSignal,
): Promise<SeenObject[]> {
  if (detections.length === 0) return [];
  const segmenter = own ?? (detail === "fine" ? await fineSegmenter?.() : undefined);
  const objects = (await segmenter?.segment(picture, detections, signal)) ?? detections;
  return describe?.(picture, objects, signal) ?? described(picture, objects);
}

/** The path that every picture takes. Captions and searches are slower stages, run on its result on demand. */
export async function see(
  picture: Picture,
  eyes: Eyes,
  detail: Detail,
  signal: AbortSignal,
): Promise<SeenObject[]> {
  return outline(picture, await eyes.detector.detect(picture, detail, signal), eyes, detail, signal);
}
