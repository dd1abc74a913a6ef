import { createChance } from "../src/math/chance.ts";
import { quantile } from "../src/math/numbers.ts";

export interface Estimate {
  value: number;
  /** The 95% interval. */
  low: number;
  high: number;
  of: number;
}

const Z = 1.96;

/** The share of independent trials that pass, with Wilson's interval. */
export function proportion(passes: readonly boolean[]): Estimate {
  const [of, value] = [passes.length, passes.filter(Boolean).length / passes.length];
  const centre = (value + Z ** 2 / (2 * of)) / (1 + Z ** 2 / of);
  const half = (Z * Math.sqrt((value * (1 - value)) / of + Z ** 2 / (4 * of ** 2))) / (1 + Z ** 2 / of);
  return { value, low: Math.max(0, centre - half), high: Math.min(1, centre + half), of };
}

/** Any figure of some trials, with the percentile interval of 1,000 seeded resamples. */
export function bootstrapped<T>(trials: readonly T[], figure: (some: readonly T[]) => number): Estimate {
  const chance = createChance(1);
  const values = Array.from({ length: 1000 }, () =>
    figure(trials.map(() => chance.pick(trials) as T)),
  ).filter(Number.isFinite);
  return {
    value: figure(trials),
    low: quantile(values, 0.025),
    high: quantile(values, 0.975),
    of: trials.length,
  };
}

/** The chance that a positive scores above a negative, with ties as halves. */
export function auroc(positives: readonly number[], negatives: readonly number[]): number {
  let wins = 0;
  for (const one of positives)
    for (const other of negatives) wins += one > other ? 1 : one === other ? 0.5 : 0;
  return wins / (positives.length * negatives.length);
}
