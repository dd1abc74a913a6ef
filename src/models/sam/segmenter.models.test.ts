import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import type { PixelBox } from "../../contracts/vision.ts";
import { cacheFolder } from "../../io/folders.ts";
import { maskArea, maskAt } from "../../world/masks.ts";
import { CLOCK_BOX, drawStreet, LIGHT_BOX } from "../detr/test-picture.ts";
import { createHub } from "../hub.ts";
import { loadSam } from "./segmenter.ts";

const stop = new AbortController();
const { signal } = stop;
const setup = { hub: createHub({ cache: cacheFolder(), signal }), threads: 2, signal };
afterAll(() => stop.abort());
const segmenter = await loadSam("facebook/sam2.1-hiera-tiny", setup);
const street = {
  width: 640,
  height: 480,
  rgb: await sharp(await drawStreet())
    .removeAlpha()
    .raw()
    .toBuffer(),
};
const masksOf = async (...boxes: PixelBox[]) =>
  (
    await segmenter.segment(
      street,
      boxes.map((box) => ({ label: "thing", score: 1, box })),
      signal,
    )
  ).map(({ mask }) => mask);

test("outlines what is in each box as transformers does", async () => {
  const masks = await masksOf(CLOCK_BOX, LIGHT_BOX);
  // The sum of the chances that Sam2Model gives its 128 by 128 cells, from the same pixels.
  const areas = [1841.5, 1046.7].map((cells) => (cells * 640 * 480) / 128 ** 2);
  expect(masks.map((mask, i) => maskArea(mask) / (areas[i] as number))).toEqual([
    expect.closeTo(1, 1),
    expect.closeTo(1, 1),
  ]);
  const [middle, rim, corner] = [200, 135, 105].map((y) => masks[0] && maskAt(masks[0], y - 20, y));
  expect({ middle, rim, corner }).toEqual({
    middle: expect.closeTo(1, 1),
    rim: expect.closeTo(1, 1),
    corner: expect.closeTo(0, 1),
  });
});

test("takes a box of one pixel in a corner, and one of the whole picture", async () => {
  const masks = await masksOf([639, 479, 1, 1], [0, 0, 640, 480]);
  expect(masks.map(({ cells }) => cells.filter((chance) => chance >= 0 && chance <= 1).length)).toEqual([
    64, 1024,
  ]);
});

test("says why a folder is no segmenter", async () => {
  const folder = await mkdtemp(join(tmpdir(), "sam-"));
  await writeFile(join(folder, "config.json"), '{"model_type": "sam"}');
  await expect(loadSam(folder, setup)).rejects.toThrow(/not that of a SAM 2.*models.segmenter/);
  await rm(folder, { recursive: true });
});
