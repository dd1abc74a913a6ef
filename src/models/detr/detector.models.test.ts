import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { cacheFolder } from "../../io/folders.ts";
import { overlap } from "../../world/boxes.ts";
import { createHub } from "../hub.ts";
import { loadDetr } from "./detector.ts";
import { CLOCK_BOX, drawStreet, LIGHT_BOX } from "./test-picture.ts";

const MODEL = "facebook/detr-resnet-50";
const stop = new AbortController();
const { signal } = stop;
const crashed = Promise.withResolvers<string>();
const setup = {
  hub: createHub({ cache: cacheFolder(), signal }),
  threads: 2,
  signal,
  onCrash: crashed.resolve,
};
const detector = await loadDetr(MODEL, setup);
const street = {
  width: 640,
  height: 480,
  rgb: await sharp(await drawStreet())
    .removeAlpha()
    .raw()
    .toBuffer(),
};
afterAll(() => stop.abort());

test.each(["live", "fine"] as const)("finds things and their boxes at %s detail", async (detail) => {
  const found = await detector.detect(street, detail, signal);
  const boxOf = (name: string) => found.find(({ label }) => label === name)?.box ?? [0, 0, 0, 0];
  expect(overlap(boxOf("clock"), CLOCK_BOX)).toBeGreaterThan(0.8);
  expect(overlap(boxOf("traffic light"), LIGHT_BOX)).toBeGreaterThan(0.8);
});

test("its labels are COCO's eighty", () => {
  expect(new Set(detector.labels).size).toBe(80);
});

test.each([
  [1, 1],
  [4000, 2],
  [3, 3000],
])("takes a picture of %d by %d", async (width, height) => {
  const picture = { width, height, rgb: new Uint8Array(3 * width * height) };
  await expect(detector.detect(picture, "live", signal)).resolves.toBeInstanceOf(Array);
});

test("works again after its process dies", async () => {
  process.kill(detector.pid as number, "SIGKILL");
  expect(await crashed.promise).toMatch(/object detector/);
  expect(await detector.detect(street, "live", signal)).not.toEqual([]);
});

test("says why a folder is no detector", async () => {
  const folder = await mkdtemp(join(tmpdir(), "detr-"));
  await writeFile(join(folder, "config.json"), '{"model_type": "yolos"}');
  await expect(loadDetr(folder, setup)).rejects.toThrow(/not that of a plain DETR.*models.objects/);
  await copyFile(await setup.hub.file(MODEL, "config.json"), join(folder, "config.json"));
  await writeFile(join(folder, "model.safetensors"), "half");
  await expect(loadDetr(folder, setup)).rejects.toThrow(/cut short/);
  await rm(folder, { recursive: true });
});
