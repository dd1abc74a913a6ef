import { onTestFinished } from "vitest";
import { loadLanguage } from "../../../app/language.ts";
import type { Detection, Frame, Mount, Picture, PixelBox } from "../../../contracts/vision.ts";
import { createVirtualClock } from "../../../core/clock.ts";
import { createTimeline, type Topic, type Topics } from "../../../core/timeline.ts";
import { clipped, shareWithin } from "../../../world/boxes.ts";
import type { Rgb } from "../../../world/masks.ts";
import { DEFAULT_POSE, idealLens } from "../../../world/optics.ts";
import { createWorld } from "../../../world/world.ts";
import { createSight, type SightOptions, type Vision } from "./sight.ts";

const { vision: WORDS } = await loadLanguage();

export const LENS = idealLens(192, 144, 60);
const RED: Rgb = [200, 30, 30];
export const BLUE: Rgb = [30, 60, 200];
const RADIANS = Math.PI / 180;

/** A block on the wall of a round room, in degrees: to the right of straight ahead, down, across and tall. */
export interface Thing {
  /** The detector gives nothing for a thing with no label. */
  label?: string;
  span: PixelBox;
  paint: Rgb;
  score?: number;
}

export const cup = (right: number, paint = RED): Thing => ({
  label: "cup",
  span: [right - 3, 0, 6, 8],
  paint,
});

export function seeded(seed: number): () => number {
  let state = 104_729 * seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

function boxOf({ span: [right, down, across, tall] }: Thing, leftDeg: number): PixelBox | undefined {
  if (Math.abs(right + leftDeg) > 70) return undefined;
  const at = (degrees: number, axis: 0 | 1): number =>
    LENS.centrePx[axis] + LENS.focalPx[axis] * Math.tan(degrees * RADIANS);
  const [x, y] = [at(right + leftDeg, 0), at(down, 1)];
  return [x, y, at(Math.min(80, right + across + leftDeg), 0) - x, at(down + tall, 1) - y];
}

/** The view turned `leftDeg` to the left. Later things hide earlier ones. */
export function draw(things: readonly Thing[], leftDeg = 0, isWallBlank = false) {
  const { width, height } = LENS;
  const rgb = new Uint8Array(3 * width * height);
  const whole: PixelBox = [0, 0, width, height];
  for (let x = 0; x < width; x++) {
    const right = Math.atan((x - LENS.centrePx[0]) / LENS.focalPx[0]) / RADIANS - leftDeg;
    for (let y = 0; y < height; y++) {
      const tile = Math.sin(127.1 * Math.floor(right / 7) + 311.7 * Math.floor(y / 20)) * 43_758.5;
      rgb.fill(
        isWallBlank ? 200 : 150 + 90 * (tile - Math.floor(tile)),
        3 * (y * width + x),
        3 * (y * width + x + 1),
      );
    }
  }
  const placed = things.flatMap((thing) => {
    const box = boxOf(thing, leftDeg);
    return box ? { thing, box } : [];
  });
  for (const { thing, box } of placed) {
    const [left, top, across, down] = clipped(box, whole).map(Math.round) as PixelBox;
    for (let y = top; y < Math.min(height, top + down); y++) {
      for (let x = left; x < Math.min(width, left + across); x++) rgb.set(thing.paint, 3 * (y * width + x));
    }
  }
  const shown = placed
    .filter(
      ({ box }, i) =>
        shareWithin(box, whole) > 0.4 &&
        placed.slice(i + 1).every((front) => shareWithin(box, front.box) < 0.6),
    )
    .map(({ thing, box }) => ({ thing, box: clipped(box, whole) }));
  return { picture: { width, height, rgb }, shown };
}

/** The part, with a detector that reads the truth of each drawn picture. */
export async function startRoom(
  options: Partial<SightOptions> & { stages?: Partial<Vision>; labels?: string[] } = {},
) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const { signal } = stop;
  const clock = createVirtualClock();
  const timeline = createTimeline(clock, () => 10_000);
  const world = createWorld(timeline, signal);
  const truths = new WeakMap<Picture, Detection[]>();
  const detected: Picture[] = [];
  const detect = async (picture: Picture): Promise<Detection[]> =>
    (detected.push(picture) && truths.get(picture)) || [];
  const sight = createSight({
    vision: async () => ({
      detector: { labels: options.labels ?? [], detect },
      captioner: { caption: async (_, objects) => `${objects.length} things` },
      answerer: async () => ({ model: undefined, english: WORDS, isEnglish: true }),
      finder: async () => ({ find: async () => [] }),
      ...options.stages,
    }),
    appearance: () => Promise.reject(new Error("no appearance model")),
    words: () => WORDS,
    store: {
      add: async () => {},
      names: async () => [],
      viewsFor: async () => [],
      forget: async () => false,
    },
    idleGate: { wait: async () => {} },
    ...options,
  });
  await sight.start?.({ signal, clock, timeline, call: undefined as never });

  type How = Partial<Frame> & {
    leftDeg?: number;
    mount?: Mount;
    blank?: boolean;
    spoil?(found: Detection[]): Detection[];
  };
  function frameOf(
    things: readonly Thing[],
    { leftDeg = 0, blank, spoil = (found) => found, ...rest }: How = {},
  ) {
    const { picture, shown } = draw(things, leftDeg, blank);
    truths.set(
      picture,
      spoil(shown.flatMap(({ thing: { label, score = 0.95 }, box }) => (label ? { label, score, box } : []))),
    );
    const frame: Frame = { camera: "eye", picture, lens: LENS, mount: "room", pose: DEFAULT_POSE, ...rest };
    if (frame.mount === "head") {
      const head = { panRad: leftDeg * RADIANS, tiltRad: 0 };
      timeline.publish("robot.moved", { pose: { x: 0, y: 0, yawRad: 0 }, head, gripper: DEFAULT_POSE });
    }
    return { frame, shown };
  }

  return {
    sight,
    clock,
    timeline,
    world,
    signal,
    detected,
    frameOf,
    all: <T extends Topic>(topic: T): Topics[T][] =>
      timeline.between(topic, -Infinity, Infinity).map(({ data }) => data as Topics[T]),
    /** Shows one frame, and gives the id that each thing got in it. */
    async show(things: readonly Thing[], how?: How): Promise<(string | undefined)[]> {
      const { frame, shown } = frameOf(things, how);
      timeline.publish("camera.framed", frame);
      await clock.sleep(200);
      const objects = timeline.latest("objects.tracked")?.data.objects ?? [];
      return things.map((thing) => {
        const box = shown.find((one) => one.thing === thing)?.box;
        return (
          box && objects.find((one) => shareWithin(one.box, box) > 0.6 && shareWithin(box, one.box) > 0.6)?.id
        );
      });
    },
  };
}
