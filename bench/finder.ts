import { readFile } from "node:fs/promises";
import { type PixelBox, SURE_SCORE } from "../src/contracts/vision.ts";
import { InputError } from "../src/core/errors.ts";
import { median } from "../src/math/numbers.ts";
import { overlap } from "../src/world/boxes.ts";
import { type Benchmark, share } from "./benchmark.ts";
import { cocoPhotos, type Photo } from "./coco.ts";

/** Things outside COCO's 80, with rough boxes. A model labelled them, without seeing any finder's answers. */
const NAMED = new URL("./data/named-things.jsonl", import.meta.url);
/** No photo shows any of these. */
const ABSENT =
  "keys,stapler,wallet,headphones,screwdriver,guitar,pill box,charger,hammer,walking stick,laptop,umbrella,banana,teddy bear,scissors,dog";
/** Nobody searches for these. */
const BACKGROUND = /^(wall|floor|ceiling)/;
/** Loose, since rough boxes and COCO's regions of one kind are. */
const SAME_THING = 0.3;

interface Query {
  kind: "coco" | "panoptic" | "modelLabelled" | "absent";
  label: string;
  boxes: PixelBox[];
}

interface Trial {
  kind: Query["kind"];
  isTuning: boolean;
  /** Of the first answer, if there was one. */
  score?: number;
  isRight: boolean;
  isFirst: boolean;
  ms: number;
}

function queriesOf({ file, objects, stuff }: Photo, named: (Query & { file: string })[]): Query[] {
  const things = [...Map.groupBy(objects, ({ label }) => label)];
  return [
    ...things.map(([label, all]): Query => ({ kind: "coco", label, boxes: all.map(({ box }) => box) })),
    ...stuff
      .filter(({ label }) => !BACKGROUND.test(label))
      .map(
        ({ label, box }): Query => ({
          kind: "panoptic",
          label: label.replace(/-(merged|stuff)/, "").replace("-", " "),
          boxes: [box],
        }),
      ),
    ...named
      .filter((one) => one.file === file)
      .map(({ label, boxes }): Query => ({ kind: "modelLabelled", label, boxes })),
    ...ABSENT.split(",").map((label): Query => ({ kind: "absent", label, boxes: [] })),
  ];
}

function figures(trials: readonly Trial[]) {
  const isWrong = ({ score, isRight }: Trial): boolean => score !== undefined && !isRight;
  const isSure = ({ score = 0 }: Trial): boolean => score >= SURE_SCORE;
  const kinds = [...Map.groupBy(trials, ({ kind }) => kind)].map(([kind, own]) => [
    kind,
    {
      asked: own.length,
      found: share(own, ({ isRight }) => isRight),
      falselyFound: share(own, isWrong),
      falselyAndSurely: share(own, (one) => isWrong(one) && isSure(one)),
    },
  ]);
  const answers = (sure: boolean) => {
    const own = trials.filter((one) => one.score !== undefined && isSure(one) === sure);
    return { given: own.length, right: share(own, ({ isRight }) => isRight) };
  };
  return { ...Object.fromEntries(kinds), sureAnswers: answers(true), hedgedAnswers: answers(false) };
}

export const finder: Benchmark = {
  about: "Searching COCO photos by name: found, falsely found, and time (needs --data)",
  async run({ models, data, signal, record }) {
    const photos = await Array.fromAsync(cocoPhotos(data));
    const named = (await readFile(NAMED, "utf8"))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const model = await models.finder();
    if (!model) throw new InputError("There is no finder to measure. Set models.finder to one.");
    const trials: Trial[] = [];
    for (const [index, photo] of photos.entries()) {
      for (const [order, { kind, label, boxes }] of queriesOf(photo, named).entries()) {
        const startedAt = performance.now();
        const [best] = await model.find(photo.picture, [], label, signal);
        const ms = performance.now() - startedAt;
        const isRight = boxes.some((box) => best && overlap(box, best.box) >= SAME_THING);
        // The wording and the thresholds were chosen on every other photo.
        const trial = {
          kind,
          isTuning: index % 2 === 0,
          score: best?.score,
          isRight,
          isFirst: order === 0,
          ms,
        };
        trials.push(trial);
        record({ file: photo.file, label, box: best?.box, ...trial });
      }
    }
    const medianMs = (first: boolean): number =>
      median(trials.filter(({ isFirst }) => isFirst === first).map(({ ms }) => ms));
    return {
      photos: photos.length,
      heldOut: figures(trials.filter(({ isTuning }) => !isTuning)),
      tuning: figures(trials.filter(({ isTuning }) => isTuning)),
      firstNameMs: medianMs(true),
      furtherNameMs: medianMs(false),
    };
  },
};
