import type { Detection, PixelPoint, ViewPoint } from "../../../contracts/vision.ts";
import type { Scope } from "../../../core/tool.ts";
import { shareWithin } from "../../../world/boxes.ts";
import { type Eyes, outline } from "./see.ts";
import type { View } from "./views.ts";

/** Gaze that is older than this says nothing about where the person looks now. */
const FRESH_MS = 1000;

/** Whether boxes alone cannot tell what a point is on. */
export const isContested = (objects: readonly Detection[], [x, y]: PixelPoint): boolean =>
  objects.filter(({ box }) => shareWithin([x - 0.5, y - 0.5, 1, 1], box) > 0).length > 1;

/**
 * Gives a live view true masks where gaze falls on overlapping boxes. It does so once for each still picture, in the
 * time that the detector is spared, and the following frames carry the masks.
 */
export function createOverlapWatch({ timeline, clock, signal }: Omit<Scope, "call">) {
  const gazes = new Map<string, { point: ViewPoint; atMs: number }>();
  const tried = new WeakSet<View["detected"]>();
  timeline.on(
    "gaze.sampled",
    ({ data: { tracker, samples } }) => {
      const point = samples.at(-1)?.point;
      if (point) gazes.set(tracker, { point, atMs: clock.now() });
    },
    signal,
  );

  function gazeIn(camera: string): ViewPoint | undefined {
    const [gaze, pointer] = [gazes.get(camera), timeline.latest("gaze.pointed")?.data];
    if (pointer?.camera === camera && pointer.point) return pointer.point;
    return gaze && clock.now() - gaze.atMs <= FRESH_MS ? gaze.point : undefined;
  }

  return async ({ shot, detected }: View, eyes: Eyes): Promise<void> => {
    const { picture, camera } = detected.shot.frame;
    const gaze = gazeIn(camera);
    if (
      !gaze ||
      eyes.segmenter ||
      detected.shot === shot ||
      detected.detail === "fine" ||
      tried.has(detected)
    )
      return;
    if (!isContested(detected.objects, [gaze[0] * picture.width, gaze[1] * picture.height])) return;
    tried.add(detected);
    detected.objects = await outline(picture, detected.objects, eyes, "fine", signal);
  };
}
