import { expect, it } from "vitest";
import { kappa } from "./gaze.ts";

it("gives Cohen's kappa", () => {
  // They agree on 35 of 50, where chance gives 25.
  const counts = { yy: 20, yn: 5, ny: 10, nn: 15 };
  const pairs = Object.entries(counts).flatMap(([pair, count]) => Array<string>(count).fill(pair));
  expect(
    kappa(
      pairs,
      ([one]) => one === "y",
      ([, other]) => other === "y",
    ),
  ).toBeCloseTo(0.4);
});
