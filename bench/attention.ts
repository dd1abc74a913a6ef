import type { Detection, PixelPoint } from "../src/contracts/vision.ts";
import { isContested } from "../src/features/vision/sight/overlaps.ts";
import { outline, see } from "../src/features/vision/sight/see.ts";
import { loadVision } from "../src/features/vision/stages.ts";
import { areaOf, centreOf } from "../src/world/boxes.ts";
import { attend } from "../src/world/gaze-target.ts";
import { type Benchmark, share } from "./benchmark.ts";
import { cocoPhotos, type Photo, type TrueObject } from "./coco.ts";

const LEAST_AREA = 1000;
const POINTS_EACH = 20;
/** The deviation of the noise along each axis, as a share of the picture's width. */
const NOISE = 0.01;
const SEED = 1;
const MOST_DRAWS = 100_000;

interface Trial {
  split: string;
  truth: string;
  /** At live detail, in a still view. While the view moves, it is `byPixels`. */
  ours?: string;
  byPixels?: string;
  contested: boolean;
  nearestCentre?: string;
  smallestBox?: string;
}

export function seeded(seed: number): () => number {
  let state = 7919 * seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** A point drawn evenly from the object's true mask, and then moved by Gaussian noise. */
export function gazeOn(
  { label, box, contains }: TrueObject,
  noisePx: number,
  random: () => number,
): PixelPoint {
  const noise = (): number => noisePx * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    const [x, y] = [box[0] + random() * box[2], box[1] + random() * box[3]];
    if (contains(x, y)) return [x + noise(), y + noise()];
  }
  throw new Error(`The mask of a ${label} is not in its box.`);
}

function baselines(objects: readonly Detection[], [x, y]: PixelPoint) {
  const away = ({ box }: Detection): number => Math.hypot(centreOf(box)[0] - x, centreOf(box)[1] - y);
  const under = objects.filter(
    ({ box: [left, top, w, h] }) => x >= left && x <= left + w && y >= top && y <= top + h,
  );
  return {
    nearestCentre: objects.toSorted((a, b) => away(a) - away(b))[0]?.label,
    smallestBox: under.sort((a, b) => areaOf(a.box) - areaOf(b.box))[0]?.label,
  };
}

function figures(trials: readonly Trial[]) {
  return {
    objects: trials.length / POINTS_EACH,
    accuracy: share(trials, ({ ours, truth }) => ours === truth),
    pixelMasks: share(trials, ({ byPixels, truth }) => byPixels === truth),
    nearestCentre: share(trials, ({ nearestCentre, truth }) => nearestCentre === truth),
    smallestBox: share(trials, ({ smallestBox, truth }) => smallestBox === truth),
  };
}

export const attention: Benchmark = {
  about: "Gaze to object on COCO photos, against the nearest box centre (needs --data)",
  async run(scope) {
    const photos: Photo[] = await Array.fromAsync(cocoPhotos(scope.data));
    const vision = await loadVision(scope);
    const cheap = { ...vision, fineSegmenter: undefined };
    async function measure(detail: "fine" | "live") {
      const random = seeded(SEED);
      const trials: Trial[] = [];
      for (const { file, split, picture, objects } of photos) {
        const seen = await see(picture, cheap, detail, scope.signal);
        const outlined = await outline(picture, seen, vision, "fine", scope.signal);
        for (const object of objects.filter(({ area }) => area >= LEAST_AREA)) {
          for (let point = 0; point < POINTS_EACH; point++) {
            const at = gazeOn(object, NOISE * picture.width, random);
            const [byPixels, bySegmenter] = [seen, outlined].map((all) => attend(all, at, picture)[0]?.label);
            const contested = isContested(seen, at);
            const ours = detail === "fine" || contested ? bySegmenter : byPixels;
            const trial = { split, truth: object.label, ours, byPixels, contested, ...baselines(seen, at) };
            trials.push(trial);
            scope.record({ detail, file, at, ...trial });
          }
        }
      }
      return {
        ...figures(trials),
        overlapping: figures(trials.filter(({ contested }) => contested)),
        val2017: figures(trials.filter(({ split }) => split === "val2017")),
      };
    }
    return { photos: photos.length, ...(await measure("fine")), live: await measure("live") };
  },
};
