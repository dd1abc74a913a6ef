import { expect, test } from "vitest";
import { createChance } from "../../math/chance.ts";
import { bayesAnova } from "./bayes-anova.ts";
import { evidenceOf, logBayesT } from "./bayes-factor.ts";
import type { Design } from "./design.ts";
import { cohenD } from "./t-tests.ts";

const WITHIN = [
  { name: "planner", levels: ["a", "b", "c"] },
  { name: "channel", levels: ["x", "y", "z"] },
];

/** Only the planner has an effect. */
function study(length: number): Design {
  const chance = createChance(2);
  const subject = (own: number) =>
    Array.from({ length: 9 }, (_, cell) => own + Math.floor(cell / 3) + 2 * chance.next());
  return { within: WITHIN, groups: [Array.from({ length }, () => subject(3 * chance.next()))] };
}

test("each class of evidence includes its far end, for either hypothesis", () => {
  const grades = ["anecdotal", "moderate", "moderate", "strong", "very strong", "extreme"];
  const factors = [3, 3.01, 10, 30, 100, 101];
  expect(factors.map(evidenceOf)).toEqual(grades.map((grade) => `${grade} for H1`));
  expect(factors.map((factor) => evidenceOf(1 / factor))).toEqual(grades.map((grade) => `${grade} for H0`));
  expect(evidenceOf(1)).toBe("none");
});

test("a seed gives the same factors again, and another differs by no more than the stated error", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => bayesAnova(study(12), seed).result.models);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  for (const [index, { log_bf10, error_percent }] of (first ?? []).entries()) {
    expect(error_percent).toBeLessThan(0.5);
    expect(100 * Math.abs(log_bf10 - (other?.[index]?.log_bf10 ?? 0))).toBeLessThan(6 * error_percent);
  }
});

test("an effect is weighed over matched models, and only one that is not ruled out gets post hoc tests", () => {
  const { models, effects, posthoc } = bayesAnova(study(12)).result;
  const [planner = 0, channel = 0, both = 0, full = 0] = models.map(({ bf10 }) => bf10);
  const expected = [(planner + both) / (1 + channel), (channel + both) / (1 + planner), full / both];
  expect(effects.map(({ log_bf10 }) => log_bf10)).toEqual(
    expected.map((one) => expect.closeTo(Math.log(one))),
  );
  expect(effects[1]?.bf10).toBeLessThan(1 / 3);
  const pair = { factor: "planner", evidence: "extreme for H1", prior_odds: expect.closeTo(0.587, 3) };
  expect(posthoc).toMatchObject([pair, pair, pair]);
});

test("groups are compared after the ANOVA by the independent t-test", () => {
  const [x, y] = [
    [1, 2, 4],
    [6, 7, 9, 12],
  ] as const;
  const groups = [x, y].map((means) => means.map((mean, at) => [mean - at, mean + at]));
  const design = {
    between: { name: "team", levels: [1, 2] },
    within: [{ name: "time", levels: [1, 2] }],
    groups,
  };
  const log_bf10 = expect.closeTo(logBayesT(cohenD(x, y) * Math.sqrt(12 / 7), 12 / 7, 5), 6);
  expect(bayesAnova(design).result.posthoc[0]).toMatchObject({ factor: "team", log_bf10, prior_odds: 1 });
});

test("evidence beyond the largest number is still a number", () => {
  const [best] = bayesAnova(study(2000)).result.models;
  expect(best).toMatchObject({ bf10: Number.MAX_VALUE, evidence: "extreme for H1" });
  expect(best?.log_bf10).toBeGreaterThan(5000);
  expect(best?.error_percent).toBeLessThan(1);
});
