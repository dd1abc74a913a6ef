import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { cacheFolder } from "../../io/folders.ts";
import { drawStreet } from "../detr/test-picture.ts";
import { createHub } from "../hub.ts";
import { loadOwlNetwork } from "./network.ts";
import { loadTokeniser } from "./tokens.ts";

const MODEL = "google/owlvit-base-patch32";
const stop = new AbortController();
const { signal } = stop;
const setup = { hub: createHub({ cache: cacheFolder(), signal }), threads: 2, signal };
afterAll(() => stop.abort());
const network = await loadOwlNetwork(MODEL, setup);
const street = {
  width: 640,
  height: 480,
  rgb: await sharp(await drawStreet())
    .removeAlpha()
    .raw()
    .toBuffer(),
};

// From OwlViTForObjectDetection in transformers, given the same pixels.
test.each([
  ["clock", 0.1973, [72.9, 91.6, 216.3, 210.5]],
  ["traffic light", 0.3772, [437.9, 72.6, 94.9, 239.9]],
  ["cat", 0.0069, [76.8, 94.9, 209.9, 205.5]],
])("scores and places a %s as transformers does", async (name, score, box) => {
  const [best] = (await network(street, [name], signal)).sort((a, b) => b.score - a.score);
  expect(best).toEqual({ score: expect.closeTo(score, 2), box: box.map((side) => expect.closeTo(side, 0)) });
});

test("keeps one picture's features apart from another's", async () => {
  const first = await network(street, ["clock"], signal);
  const blank = await network({ width: 1, height: 1, rgb: new Uint8Array(3) }, ["clock"], signal);
  expect(Math.max(...blank.map(({ score }) => score))).toBeLessThan(0.05);
  expect(await network(street, ["clock"], signal)).toEqual(first);
});

test("splits words as CLIP does, and cuts a long name before its closing token", async () => {
  const file = (name: string) => setup.hub.file(MODEL, name);
  const tokensOf = await loadTokeniser(await file("vocab.json"), await file("merges.txt"), 16);
  expect([...tokensOf("Ada's  Schlüssel 42")]).toEqual([
    49406, 1886, 568, 844, 75, 6522, 19373, 275, 273, 49407,
  ]);
  expect([...tokensOf("cat ".repeat(40))]).toEqual([49406, ...Array(14).fill(2368), 49407]);
  expect(await network(street, ["cat ".repeat(40)], signal)).toHaveLength(24 * 24);
});

test("says why a folder is no finder", async () => {
  const folder = await mkdtemp(join(tmpdir(), "owl-"));
  await writeFile(join(folder, "config.json"), '{"model_type": "owlv2"}');
  await expect(loadOwlNetwork(folder, setup)).rejects.toThrow(/not that of an OWL-ViT.*models.finder/);
  await rm(folder, { recursive: true });
});
