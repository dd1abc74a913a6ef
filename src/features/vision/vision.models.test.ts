import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, expect, test, vi } from "vitest";
import { configOf } from "../../app/config.ts";
import { loadLanguage } from "../../app/language.ts";
import type { Frame } from "../../contracts/vision.ts";
import { createVirtualClock } from "../../core/clock.ts";
import { createTimeline } from "../../core/timeline.ts";
import { drawStreet } from "../../models/detr/test-picture.ts";
import { createModels } from "../../setup/models.ts";
import { overlap } from "../../world/boxes.ts";
import { DEFAULT_POSE, idealLens } from "../../world/optics.ts";
import { createWorld } from "../../world/world.ts";
import { createObjectSight } from "./stages.ts";

const english = await loadLanguage();

const stop = new AbortController();
const { signal } = stop;
const home = await mkdtemp(join(tmpdir(), "sight-"));
vi.stubEnv("RAPPORT_HOME", home);
afterAll(async () => {
  stop.abort();
  await rm(home, { recursive: true });
});
const config = configOf({
  profile: "two-cores",
  models: { finder: "none", segmenter: "none", visionLanguage: "none" },
});
const models = createModels(config, { signal });

async function start() {
  const clock = createVirtualClock();
  const timeline = createTimeline(clock);
  const world = createWorld(timeline, signal);
  const sight = createObjectSight({
    language: () => english,
    config: () => config,
    models,
    idleGate: { wait: async () => {} },
  });
  await sight.start?.({ signal, clock, timeline, call: undefined as never });
  async function show(frame: Frame): Promise<Record<string, string>> {
    timeline.publish("camera.framed", frame);
    await clock.sleep(700);
    const objects = timeline.latest("objects.tracked")?.data.objects ?? [];
    return Object.fromEntries(objects.toReversed().map(({ label, id }) => [label, id]));
  }
  return { sight, world, show, clock };
}

async function frameOf(image: ReturnType<typeof sharp>): Promise<Frame> {
  const { data: rgb, info } = await image.removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  return {
    camera: "glasses",
    mount: "person",
    pose: DEFAULT_POSE,
    lens: idealLens(width, height),
    picture: { width, height, rgb },
  };
}

const street = await sharp(await drawStreet())
  .extend({ left: 300, right: 300, background: "#9bc4e8" })
  .toBuffer();
const panned = (left: number) => frameOf(sharp(street).extract({ left, top: 0, width: 640, height: 480 }));

/** A drawing of something that is none of COCO's things, on a plain wall. */
function cog(x: number, y: number, turnDeg: number, wall: string): Promise<Frame> {
  const teeth = Array.from(
    { length: 8 },
    (_, i) => `<rect x="-14" y="-85" width="28" height="40" transform="rotate(${45 * i})"/>`,
  );
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="480"><rect width="640" height="480" fill="${wall}"/>
    <g transform="translate(${x} ${y}) rotate(${turnDeg})" fill="#555">${teeth.join("")}<circle r="60"/><circle r="22" fill="${wall}"/></g></svg>`;
  return frameOf(sharp(Buffer.from(drawing)));
}

test("the real detector's things keep their ids as the glasses turn away and back", async () => {
  const { show, sight, clock, world } = await start();
  expect(models.chosen).toEqual({});
  const first = await show(await panned(300));
  expect(first).toMatchObject({ clock: "clock-1", "traffic light": "traffic-light-1" });
  await show(await panned(450));
  expect(await show(await panned(600))).not.toHaveProperty("clock");
  await show(await panned(420));
  expect(await show(await panned(260))).toMatchObject({
    clock: "clock-1",
    "traffic light": "traffic-light-1",
  });
  expect(await sight.search(await panned(260), clock.now(), "wall clock", signal)).toMatchObject([
    { id: "clock-1" },
  ]);
  expect(world.get("clock-1")).toMatchObject({ colour: "white", aliases: ["wall clock"] });
});

test("things that are taught are known after a restart, with a label or without", async () => {
  const { sight, show, clock } = await start();
  const { clock: id } = await show(await panned(300));
  expect(await sight.teach(await panned(300), clock.now(), "old faithful", id, signal)).toMatchObject({ id });
  const taught = await sight.teach(
    await cog(320, 240, 0, "#ddd"),
    clock.now(),
    "the spare part",
    undefined,
    signal,
  );
  expect(overlap(taught?.box ?? [0, 0, 0, 0], [235, 155, 170, 170])).toBeGreaterThan(0.5);

  const next = await start();
  const dusk = await frameOf(
    sharp(street).rotate(10, { background: "#9bc4e8" }).modulate({ brightness: 0.8 }).resize(640, 400),
  );
  for (let frame = 0; frame < 4; frame++) await next.show(dusk);
  expect(next.world.all().filter(({ aliases }) => aliases?.length)).toMatchObject([
    { label: "clock", aliases: ["old faithful"] },
  ]);
  expect(await next.sight.search(dusk, next.clock.now(), "spare part", signal)).toEqual([]);
  const found = await next.sight.search(
    await cog(150, 330, 20, "#e8dcc0"),
    next.clock.now(),
    "spare part",
    signal,
  );
  expect(found).toMatchObject([{ name: "the spare part", place: "bottom-left" }]);
});
