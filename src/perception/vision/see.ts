import type { Detail, ObjectDetector, Picture, SeenObject, Segmenter } from "../../vocabulary/vision.ts";
import { withTraits } from "./traits.ts";

export interface Eyes {
  detector: ObjectDetector;
  segmenter: Segmenter;
}

/** The path that every picture takes. Captions and searches are slower stages, run on its result on demand. */
export async function see(
  picture: Picture,
  { detector, segmenter }: Eyes,
  detail: Detail,
  signal: AbortSignal,
): Promise<SeenObject[]> {
  const detections = await detector.detect(picture, detail, signal);
  return withTraits(picture, await segmenter.segment(picture, detections, signal));
}
