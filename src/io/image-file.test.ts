import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { InputError } from "../core/errors.ts";
import { readImage } from "./image-file.ts";

const folder = await mkdtemp(join(tmpdir(), "rapport-images-"));
afterAll(() => rm(folder, { recursive: true }));

const red = (alpha = 1) =>
  sharp({ create: { width: 40, height: 20, channels: 4, background: { r: 200, g: 30, b: 30, alpha } } });

async function saved(name: string, bytes: Promise<Buffer> | Buffer | string): Promise<string> {
  await writeFile(join(folder, name), await bytes);
  return join(folder, name);
}

test.each([
  ["JPEG", red().jpeg(), [200, 30, 30]],
  ["WebP", red().webp(), [200, 30, 30]],
  ["16-bit PNG", red().toColourspace("rgb16").png(), [200, 30, 30]],
  ["CMYK", red().removeAlpha().toColourspace("cmyk").jpeg(), [200, 30, 30]],
  ["grey", red().toColourspace("b-w").png(), [100, 100, 100]],
  ["transparent", red(0).png(), [255, 255, 255]],
])("reads %s as three bytes a pixel", async (name, image, colour) => {
  const picture = await readImage(await saved(name, image.toBuffer()));
  expect([picture.width, picture.height, picture.rgb.length]).toEqual([40, 20, 2400]);
  for (const [i, value] of colour.entries()) expect(Math.abs((picture.rgb[i] ?? 0) - value)).toBeLessThan(25);
});

test("turns a photo upright", async () => {
  const path = await saved("turned.jpg", red().jpeg().withMetadata({ orientation: 6 }).toBuffer());
  expect(await readImage(path)).toMatchObject({ width: 20, height: 40 });
});

test("refuses a vast image from its header", async () => {
  const png = await readFile(await saved("vast.png", red().png().toBuffer()));
  png.writeUInt32BE(30_000, 16);
  png.writeUInt32BE(30_000, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  await expect(readImage(await saved("vast.png", png))).rejects.toThrow(/30000 by 30000 pixels.*smaller/);
});

test("names the file and the cause of what it cannot read", async () => {
  const whole = await red().jpeg().toBuffer();
  const cases: [string, RegExp][] = [
    [join(folder, "none.jpg"), /none.jpg does not exist/],
    [folder, /is not a file/],
    [await saved("empty.jpg", ""), /it is empty/],
    [await saved("text.jpg", "<svg/>"), /not JPEG, PNG or WebP/],
    [await saved("cut.jpg", whole.subarray(0, 100)), /cut.jpg cannot be read as an image/],
  ];
  for (const [path, message] of cases) {
    await expect(readImage(path)).rejects.toThrow(message);
    await expect(readImage(path)).rejects.toBeInstanceOf(InputError);
  }
});
