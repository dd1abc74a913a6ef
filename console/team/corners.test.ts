import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type Corners, homographyOf, isQuadrangle, USUAL_CORNERS } from "./corners.ts";

function through(corners: Corners, u: number, v: number) {
  const [x = 0, y = 0, w = 0] = homographyOf(corners).map(([a = 0, b = 0, c = 0]) => a * u + b * v + c);
  return [x / w, y / w] as const;
}

test("the workspace's corners land on the four points, and its middle where their diagonals cross", async () => {
  const nudge = fc.integer({ min: -15, max: 15 }).map((percent) => percent / 100);
  await fc.assert(
    fc.property(fc.array(nudge, { minLength: 8, maxLength: 8 }), (by) => {
      const corners = USUAL_CORNERS.map(([x, y], i) => [
        x + (by[2 * i] ?? 0),
        y + (by[2 * i + 1] ?? 0),
      ]) as Corners;
      const landed = [
        through(corners, 0, 0),
        through(corners, 1, 0),
        through(corners, 1, 1),
        through(corners, 0, 1),
      ];
      expect(landed).toEqual(corners.map((corner) => corner.map((value) => expect.closeTo(value))));
      const [x, y] = through(corners, 0.5, 0.5);
      for (const [[ax, ay], [bx, by]] of [
        [corners[0], corners[2]],
        [corners[1], corners[3]],
      ] as const)
        expect((bx - ax) * (y - ay) - (by - ay) * (x - ax)).toBeCloseTo(0);
    }),
    { seed: 6 },
  );
});

test("mirrored points are a calibration, and crossed or merged ones are not", () => {
  const [a, b, c, d] = USUAL_CORNERS;
  expect(
    [
      [b, a, d, c],
      [a, c, b, d],
      [a, a, c, d],
    ].map((some) => isQuadrangle(some as Corners)),
  ).toEqual([true, false, false]);
});
