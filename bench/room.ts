import { DEG_PER_RAD } from "../src/contracts/gaze.ts";
import type { Fix } from "../src/contracts/sight-topics.ts";
import type { Detection, Frame } from "../src/contracts/vision.ts";
import { locateBy } from "../src/features/gaze/locating/markers.ts";
import { loadMarkers } from "../src/features/gaze/locating/opencv.ts";
import { see } from "../src/features/vision/sight/see.ts";
import { fixFromThings } from "../src/features/vision/sight/shared-camera.ts";
import { detected, sightingOf } from "../src/features/vision/sight/track.ts";
import { type Chance, createChance } from "../src/math/chance.ts";
import { quantile, rounded } from "../src/math/numbers.ts";
import { apart, lengthOf, turnBetween } from "../src/math/space.ts";
import { poseFrom } from "../src/setup/senses.ts";
import type { Rgb } from "../src/world/masks.ts";
import { transformOf } from "../src/world/optics.ts";
import {
  drawMarkers,
  drawThings,
  type Hung,
  lookingAt,
  type Stance,
  sceneLens,
} from "../test/support/drawn-room.ts";
import type { Benchmark } from "./benchmark.ts";

const TRIALS = 100;
/** The thresholds were chosen with another. */
const SEED = 2;

/** A room of 4 m by 4 m, with sheets of A4 on two walls and a table. */
const MARKERS: Hung[] = [
  { x: 4, y: 1, z: 1.5, yawDeg: 180 },
  { x: 4, y: 2, z: 1, yawDeg: 180 },
  { x: 4, y: 3, z: 1.6, yawDeg: 180 },
  { x: 3, y: 4, z: 1.1, yawDeg: -90 },
  { x: 2, y: 4, z: 1.6, yawDeg: -90 },
  { x: 1, y: 4, z: 1.2, yawDeg: -90 },
  { x: 3.4, y: 1.7, z: 0.75, yawDeg: 180, pitchDeg: 90 },
  { x: 3.4, y: 2.5, z: 0.75, yawDeg: 180, pitchDeg: 90 },
].map((stance, id) => ({ ...stance, id, sizeM: 0.16 }));
const LABELS = ["cup", "bottle", "bowl", "book", "vase", "apple", "clock", "mouse"];
const PAINT: Rgb = [200, 30, 30];
const CEILING = lookingAt({ x: 2.2, y: 0.6, z: 2.4 }, { x: 3, y: 2, z: 0.75 });

const posed = (stance: Stance) => poseFrom({ yawDeg: 0, pitchDeg: 0, rollDeg: 0, ...stance });
const normal = (chance: Chance): number =>
  Math.sqrt(-2 * Math.log(1 - chance.between(0, 1))) * Math.cos(chance.between(0, 2 * Math.PI));

function figuresOf(trials: { eye: Stance; fix?: Fix }[]) {
  const errors = trials.flatMap(({ eye, fix }) => {
    if (!fix) return [];
    const [truth, found] = [transformOf(posed(eye)), transformOf(fix.pose)];
    const degrees = DEG_PER_RAD * lengthOf(turnBetween(truth.rotation, found.rotation));
    return [{ cm: 100 * apart(truth.position, found.position), degrees }];
  });
  const spread = (values: number[]) =>
    values.length > 0
      ? [0.5, 0.95, 1].map((share) => rounded(quantile(values, share), 1)).join(" / ")
      : "none";
  return {
    located: `${errors.length} of ${trials.length}`,
    "cm (median / 95th / worst)": spread(errors.map(({ cm }) => cm)),
    "degrees (median / 95th / worst)": spread(errors.map(({ degrees }) => degrees)),
  };
}

async function byMarkers(chance: Chance) {
  const [markers, lens] = [await loadMarkers(), sceneLens(1280)];
  const grain = Float32Array.from({ length: 100_003 }, () => 4 * normal(chance));
  let grains = 0;
  const views = Array.from({ length: TRIALS }, () => {
    const head = { x: chance.between(1, 3), y: chance.between(1, 3), z: chance.between(1.1, 1.8) };
    const turn = { yawDeg: chance.between(-20, 110), pitchDeg: chance.between(-30, 10) };
    const eye = { ...head, ...turn, rollDeg: chance.between(-15, 15) };
    const picture = drawMarkers(MARKERS, eye, lens, () => grain[grains++ % grain.length] ?? 0);
    return { eye, found: markers.find(picture) };
  });
  function listedAs(list: (marker: Hung, seen: number[]) => Hung) {
    const trials = views.map(({ eye, found }) => {
      const seen = found.map(({ id }) => id);
      const placed = MARKERS.map((one) => list(one, seen)).map((one) => ({ ...one, pose: posed(one) }));
      return { eye, fix: locateBy(found, placed, lens).fix };
    });
    return figuresOf(trials);
  }
  const taped = (marker: Hung): Hung => ({
    ...marker,
    x: marker.x + 0.005 * normal(chance),
    y: marker.y + 0.005 * normal(chance),
    z: marker.z + 0.005 * normal(chance),
    rollDeg: normal(chance),
  });
  return {
    "markers, listed exactly": listedAs((marker) => marker),
    "markers, measured to 5 mm and 1°": listedAs(taped),
    "markers, one of several in view moved by 30 cm": listedAs((marker, [, second]) =>
      marker.id === second ? { ...marker, y: marker.y + 0.3 } : marker,
    ),
  };
}

/** Each side of a box is off by 4% of its size. With `isSameTable` false, the glasses see such things elsewhere. */
async function bySharedCamera(chance: Chance, isSameTable: boolean) {
  const lens = sceneLens(640);
  const laid = () =>
    LABELS.map((label) => {
      const size = { widthM: chance.between(0.06, 0.14), heightM: chance.between(0.05, 0.2) };
      return {
        label,
        paint: PAINT,
        x: chance.between(2.6, 3.4),
        y: chance.between(1.3, 2.7),
        z: 0.75,
        ...size,
      };
    });
  async function tracksOf(things: ReturnType<typeof laid>, eye: Stance, isWorn: boolean) {
    const { picture, shown } = drawThings(things, eye, lens);
    const boxes = shown.map(({ label, score, box: [x, y, across, down] }): Detection => {
      const [left = 0, top = 0, right = 0, bottom = 0] = [across, down, across, down].map(
        (size) => 0.04 * size * normal(chance),
      );
      return { label, score, box: [x + left, y + top, across + right - left, down + bottom - top] };
    });
    const frame: Frame = { camera: "", picture, lens, mount: "room", pose: posed(eye), planeM: 0.75 };
    const shot = { frame, atMs: 0, pose: isWorn ? undefined : frame.pose };
    const detector = { labels: LABELS, detect: async () => boxes };
    const objects = await see(picture, { detector }, "live", new AbortController().signal);
    return objects.map((object) => detected(sightingOf(frame, { ...object, colour: "red" }), shot));
  }
  const trials = [];
  for (let trial = 0; trial < TRIALS; trial++) {
    const things = laid();
    const head = { x: chance.between(1.5, 2.3), y: chance.between(1.2, 2.8), z: chance.between(1.2, 1.8) };
    const eye = lookingAt({ ...head, rollDeg: chance.between(-15, 15) }, { x: 3, y: 2, z: 0.75 });
    const worn = await tracksOf(isSameTable ? things : laid(), eye, true);
    trials.push({ eye, fix: fixFromThings(worn, lens, await tracksOf(things, CEILING, false)) });
  }
  return figuresOf(trials);
}

export const room: Benchmark = {
  about: "how well glasses are located, in drawn pictures of a known room",
  async run() {
    const chance = createChance(SEED);
    return {
      ...(await byMarkers(chance)),
      "a shared camera, eight things": await bySharedCamera(chance, true),
      "a shared camera, another table": await bySharedCamera(chance, false),
    };
  },
};
