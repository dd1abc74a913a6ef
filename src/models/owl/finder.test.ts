import { expect, test } from "vitest";
import { SURE_SCORE } from "../../contracts/vision.ts";
import { likeliest } from "./finder.ts";
import type { Patch } from "./network.ts";

const at = (x: number, score: number, width = 40): Patch => ({ score, box: [x, 0, width, 40] });
const kept = (...patches: Patch[]) =>
  likeliest(patches).map(({ box, score }) => [box[0], score >= SURE_SCORE]);

test("gives each place once, and a doubtful one only when there is no sure one", () => {
  expect(kept(at(0, 0.3), at(5, 0.5), at(100, 0.25), at(200, 0.15))).toEqual([
    [5, true],
    [100, true],
  ]);
  expect(kept(at(0, 0.05), at(200, 0.15), at(300, 0.9, 0))).toEqual([[200, false]]);
});
