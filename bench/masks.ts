import type { Mask, Segmenter } from "../src/contracts/vision.ts";
import { described } from "../src/features/vision/sight/see.ts";
import { median } from "../src/math/numbers.ts";
import { loadSam, SIDE_PX } from "../src/models/sam/segmenter.ts";
import { NO_MODEL, planFor } from "../src/setup/profile.ts";
import { maskAt } from "../src/world/masks.ts";
import type { Benchmark } from "./benchmark.ts";
import { cocoPhotos, type TrueObject } from "./coco.ts";

const SIDES_PX = [320, SIDE_PX, 1024];

/** Intersection over union, pixel by pixel. */
function agreement(mask: Mask, { box: [left, top, width, height], contains }: TrueObject): number {
  let [both, either] = [0, 0];
  for (let y = Math.floor(top) + 0.5; y < top + height; y++) {
    for (let x = Math.floor(left) + 0.5; x < left + width; x++) {
      const [isOurs, isTrue] = [maskAt(mask, x, y) > 0.5, contains(x, y)];
      both += Number(isOurs && isTrue);
      either += Number(isOurs || isTrue);
    }
  }
  return both && both / either;
}

export const masks: Benchmark = {
  about: "Masks from COCO's boxes against COCO's own, from pixels and from SAM 2 at each size (needs --data)",
  async run({ config, models, data, signal, record }) {
    const photos = await Array.fromAsync(cocoPhotos(data));
    async function measure(method: string, segmenter: Segmenter) {
      const [ious, times]: [number[], number[]] = [[], []];
      for (const { file, picture, objects } of photos) {
        const boxes = objects.map(({ label, box }) => ({ label, score: 1, box }));
        const startedAt = performance.now();
        const masked = await segmenter.segment(picture, boxes, signal);
        times.push(performance.now() - startedAt);
        for (const [i, { label, mask }] of masked.entries()) {
          ious.push(agreement(mask, objects[i] as TrueObject));
          record({ method, file, label, iou: ious.at(-1) });
        }
      }
      const meanIou = ious.reduce((sum, iou) => sum + iou, 0) / ious.length;
      return { objects: ious.length, meanIou, photoMs: median(times) };
    }

    const figures: Record<string, object> = {
      pixels: await measure("pixels", { segment: async (picture, boxes) => described(picture, boxes) }),
    };
    const [model = NO_MODEL] = planFor(config).models.segmenter;
    for (const side of model === NO_MODEL ? [] : SIDES_PX)
      figures[`${side} px`] = await measure(`${side} px`, await loadSam(model, models.setup, side));
    return figures;
  },
};
