import { expect, it } from "vitest";
import type { PixelPoint } from "../../contracts/vision.ts";
import { alignedCrop, type Colours, type Crop, planesOf, toPicture, wholePicture } from "./crop.ts";

const BYTES: Colours = { order: "rgb", mean: [0, 0, 0], spread: 1 };

it("recovers a turned and scaled crop from its points", () => {
  const crop: Crop = { side: 10, origin: [40, 8], step: [1.5, 2] };
  const places: PixelPoint[] = [
    [2, 2],
    [8, 2],
    [5, 8],
  ];
  expect(
    alignedCrop(
      places.map((place) => toPicture(crop, place)),
      places,
      10,
    ),
  ).toEqual(crop);
});

it("gives planes in the network's order and range, with black beyond the picture", () => {
  const picture = { width: 2, height: 1, rgb: Uint8Array.of(10, 20, 30, 40, 50, 60) };
  const planes = planesOf(picture, wholePicture(picture, 2), { order: "bgr", mean: [10, 0, 0], spread: 10 });
  expect([...planes]).toEqual([2, 5, -1, -1, 2, 5, 0, 0, 1, 4, 0, 0]);
});

it("averages when it shrinks", () => {
  const rgb = new Uint8Array(27).fill(90, 12, 15);
  const picture = { width: 3, height: 3, rgb };
  for (const value of planesOf(picture, wholePicture(picture, 1), BYTES)) expect(value).toBeCloseTo(10);
});
