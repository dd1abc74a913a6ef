import type { AppearanceModel, Picture, PixelBox } from "../src/contracts/vision.ts";
import { isFurniture } from "../src/features/vision/sight/labels.ts";
import { isCentral, showing } from "../src/features/vision/sight/shown.ts";
import { framings } from "../src/features/vision/sight/taught.ts";
import { dot } from "../src/math/numbers.ts";
import { stretched } from "../src/models/onnx/pixels.ts";
import { centreOf, clipped, overlap, shareWithin, shifted } from "../src/world/boxes.ts";
import { DEFAULT_POSE, idealLens } from "../src/world/optics.ts";
import { seeded } from "./attention.ts";
import { type Benchmark, share } from "./benchmark.ts";
import { cocoPhotos } from "./coco.ts";
import { turnedBox, turnedView } from "./turned-view.ts";

const LEAST_AREA = 1000;
/** Other views of each photo: tilted, turned, further off, and in other light. */
const VIEWS = [
  { lens: idealLens(640, 640, 85), turn: { rollRad: 0.3, yawRad: 0.15 }, gain: 0.7 },
  { lens: idealLens(480, 480, 80), turn: { rollRad: -0.2, pitchRad: -0.15 }, gain: 1.25 },
];
/** Each side of a box is moved by up to this share of it, as a detector's would be. */
const JITTER = 0.08;
const THRESHOLDS = [0.5, 0.6, 0.7, 0.8];
/** A thing that is shown fills about half of the view, each way. */
const SHOWN_IN = 2.2;

interface Crop {
  file: string;
  object: number;
  label: string;
  embeddings: Float32Array[];
}

/** Whether, in a close view of a thing that the detector has no label for, the region that is picked is that thing. */
async function isPicked(
  photo: Picture,
  box: PixelBox,
  model: AppearanceModel,
  signal: AbortSignal,
): Promise<boolean> {
  const [x, y] = centreOf(box);
  const height = SHOWN_IN * Math.max(box[3], 0.75 * box[2]);
  const part = clipped(
    [x - height / 1.5, y - height / 2, height / 0.75, height],
    [0, 0, photo.width, photo.height],
  );
  const view = await stretched(photo, { width: Math.round(part[2]), height: Math.round(part[3]) }, part);
  const [best] = (await model.regions(view, signal))
    .filter((region) => isCentral(region, view))
    .sort((a, b) => showing(b, [], view) - showing(a, [], view));
  return (
    best !== undefined &&
    showing(best, [], view) > 0 &&
    overlap(best, shifted(box, [-part[0], -part[1]])) >= 0.5
  );
}

export const teaching: Benchmark = {
  about: "Things taught from COCO photos, known again in changed views, and mistaken (needs --data)",
  async run({ data, models, signal, record }) {
    const model = await models.appearance();
    const random = seeded(1);
    const [taught, met]: [Crop[], Crop[]] = [[], []];
    const unlabelled: { outlined: boolean; picked: boolean }[] = [];
    for await (const { file, picture, objects } of cocoPhotos(data)) {
      const views = VIEWS.map(({ lens, turn, gain }) => {
        const pose = { ...DEFAULT_POSE, ...turn };
        return { lens, pose, view: turnedView(picture, lens, pose, gain) };
      });
      const regions = await model.regions(picture, signal);
      for (const [object, { label, box, area }] of objects.entries()) {
        if (area < LEAST_AREA || label === "person") continue;
        if (!isFurniture(label)) {
          const outlined = regions.some((region) => overlap(region, box) >= 0.5);
          unlabelled.push({ outlined, picked: await isPicked(picture, box, model, signal) });
        }
        taught.push({ file, object, label, embeddings: await model.embed(picture, framings(box), signal) });
        for (const { lens, pose, view } of views) {
          const [exact, whole]: [PixelBox, PixelBox] = [
            turnedBox(box, picture, lens, pose),
            [0, 0, view.width, view.height],
          ];
          const loose = exact.map(
            (value, i) => value + JITTER * (2 * random() - 1) * (exact[2 + (i % 2)] as number),
          ) as PixelBox;
          if (shareWithin(exact, whole) < 0.8) continue;
          met.push({
            file,
            object,
            label,
            embeddings: await model.embed(view, [clipped(loose, whole)], signal),
          });
        }
      }
    }

    const trials = taught.flatMap((thing) =>
      met.map((crop) => {
        const isHere = crop.file === thing.file;
        const kind =
          isHere && crop.object === thing.object
            ? "itself"
            : crop.label !== thing.label
              ? "otherKind"
              : isHere
                ? "sameKindSameRoom"
                : "sameKindElsewhere";
        const cosine = Math.max(
          ...thing.embeddings.map((known) => dot(known, crop.embeddings[0] as Float32Array)),
        );
        if (kind !== "otherKind")
          record({ taught: [thing.file, thing.object], met: [crop.file, crop.object], kind, cosine });
        return { kind, cosine };
      }),
    );
    const kinds = [...Map.groupBy(trials, ({ kind }) => kind)];
    const named = (least: number) =>
      Object.fromEntries(kinds.map(([kind, own]) => [kind, share(own, ({ cosine }) => cosine >= least)]));
    return {
      things: taught.length,
      pairs: Object.fromEntries(kinds.map(([kind, own]) => [kind, own.length])),
      sameThing: model.sameThing,
      named: named(model.sameThing),
      namedAt: Object.fromEntries(THRESHOLDS.map((least) => [least, named(least)])),
      withoutDetector: {
        things: unlabelled.length,
        pickedWhenShown: share(unlabelled, ({ picked }) => picked),
        outlinedInPhoto: share(unlabelled, ({ outlined }) => outlined),
      },
    };
  },
};
