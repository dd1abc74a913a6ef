import { expect, test } from "vitest";
import { createChance } from "../../math/chance.ts";
import { IDENTITY } from "../../math/space.ts";
import { estimate, mostTypical, thresholdOf } from "./uncertainty.ts";

const path = (x: number, grip = 1) =>
  [1, 2, 3].map((step) => ({ tool: { ...IDENTITY, position: [step * x, 0, 0] }, grip }));

test("samples that part ways have more entropy, and it says in what", () => {
  const [close, far] = [0.001, 0.02].map((x) => estimate([path(x), path(-x)], []));
  expect(far).toMatchObject({ by: "entropy", about: "place" });
  expect(far?.value).toBeGreaterThan(Number(close?.value) + 0.3);
  expect(estimate([path(0, 0), path(0.001, 1)], [])?.about).toBe("grip");
});

test("samples that are all alike are never taken for confidence", () => {
  const alike = [path(0.01), path(0.01)];
  expect(estimate(alike, [])).toBeUndefined();
  const [steady, wavering] = [0.01, -0.01].map((x) => estimate(alike, path(x).slice(0, 2)));
  expect(wavering?.by).toBe("overlap");
  expect(wavering?.value).toBeGreaterThan(Number(steady?.value) + 0.3);
});

test("of two ways round, one is taken, and not the middle", () => {
  expect(mostTypical([-0.02, 0.021, 0.02, -0.021, 0.019].map((x) => path(x)))).toEqual(path(0.019));
});

test("the paper's rule flags a twentieth of chunks and most episodes, and the default a twentieth of episodes", () => {
  const chance = createChance(1);
  const episodes = (count: number) =>
    Array.from({ length: count }, () => Array.from({ length: 40 }, chance.next));
  const [known, fresh] = [episodes(400), episodes(2000)];
  const flagged = (threshold: number) =>
    fresh.filter((one) => Math.max(...one) > threshold).length / fresh.length;
  expect(thresholdOf(known, "chunk")).toBeCloseTo(0.95, 2);
  expect(flagged(thresholdOf(known, "chunk"))).toBeGreaterThan(0.8);
  expect(Math.abs(flagged(thresholdOf(known, "episode")) - 0.05)).toBeLessThan(0.025);
  expect(
    thresholdOf(
      Array.from({ length: 19 }, (_, at) => [at]),
      "episode",
    ),
  ).toBe(18);
});
