import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { cacheFolder } from "../../io/folders.ts";
import { drawStreet } from "../detr/test-picture.ts";
import { createHub } from "../hub.ts";
import { loadVlm } from "./model.ts";
import { TEST_VLM } from "./test-weights.ts";

const stop = new AbortController();
const { signal } = stop;
const setup = { hub: createHub({ cache: cacheFolder(), signal }), threads: 2, signal };
const model = await loadVlm(TEST_VLM, setup);
const street = {
  width: 640,
  height: 480,
  rgb: await sharp(await drawStreet())
    .removeAlpha()
    .raw()
    .toBuffer(),
};
afterAll(() => stop.abort());

const DOG = { text: "Is there a dog?", answers: ["Yes", "No", "There"] };

test("gives nearly the chances that transformers does in floats, whatever was asked in between", async () => {
  const chances = await model.score(street, DOG, signal);
  for (const [at, reference] of [0.037, 0.619, 0.17].entries())
    expect(Math.abs((chances[at] as number) - reference)).toBeLessThan(0.15);
  const { text } = await model.write(
    street,
    { text: "Describe this picture in one short sentence.", mostTokens: 40 },
    signal,
  );
  expect(text).toMatch(/^[^.]*(clock|traffic)[^.]*\.$/);
  expect(await model.score(street, DOG, signal)).toEqual(chances);
});

test("a cancelled answer does not hold up the next", async () => {
  const cancel = new AbortController();
  const writing = model.write(street, { text: "Tell a long story.", mostTokens: 500 }, cancel.signal);
  cancel.abort(new Error("enough"));
  await expect(writing).rejects.toThrow("enough");
  expect(await model.score(street, DOG, signal)).toHaveLength(3);
});

test("says why a folder is no such model", async () => {
  const folder = await mkdtemp(join(tmpdir(), "vlm-"));
  await writeFile(join(folder, "config.json"), '{"model_type": "llava"}');
  await expect(loadVlm(folder, setup)).rejects.toThrow(/not that of a SmolVLM.*models.visionLanguage/);
  await rm(folder, { recursive: true });
});
