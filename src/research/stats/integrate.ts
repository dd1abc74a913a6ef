import { createChance } from "../../math/chance.ts";
import { mean } from "../../math/numbers.ts";
import { variance } from "./descriptives.ts";

export interface Estimate {
  log: number;
  /** The standard error, as a share of the integral. */
  error: number;
}

/** Enough dimensions for the 15 effects of four factors, and the subjects. */
const STRIDES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53].map(Math.sqrt);
const BATCHES = 12;
const SEARCH = { least: -30, most: 70, steps: 30, sweeps: 6 };
const GOLDEN = (Math.sqrt(5) - 1) / 2;

export function logSumExp(logs: readonly number[]): number {
  const top = logs.reduce((a, b) => Math.max(a, b), -Infinity);
  return top + Math.log(logs.reduce((total, log) => total + Math.exp(log - top), 0));
}

function summit(height: (x: number) => number): number {
  let { least, most } = SEARCH;
  for (let step = 0; step < SEARCH.steps; step++) {
    const [left, right] = [most - GOLDEN * (most - least), least + GOLDEN * (most - least)];
    if (height(left) < height(right)) least = left;
    else most = right;
  }
  return (least + most) / 2;
}

/** A logistic distribution for each dimension, at the peak, and wider than it so that no weight is huge. */
function proposalFor(logDensity: (x: number[]) => number, dimensions: number) {
  const peak = Array<number>(dimensions).fill(0);
  const along = (index: number) => (x: number) => logDensity(peak.with(index, x));
  for (let sweep = 0; sweep < SEARCH.sweeps; sweep++)
    for (const index of peak.keys()) peak[index] = summit(along(index));
  return peak.map((centre, index) => {
    const [height, step] = [along(index), 0.05];
    const bend = (2 * height(centre) - height(centre - step) - height(centre + step)) / step ** 2;
    const sd = 1 / Math.sqrt(Math.max(bend, 0.25));
    // The densities lean to the right, the more so the wider they are.
    return { centre: centre + 0.3 * sd * Math.min(sd, 1), scale: 0.8 * sd };
  });
}

/**
 * The integral of a density with one peak, by importance sampling. Each batch is an evenly spread set of points
 * with a random shift, which errs far less than random points, and the batches' spread gives the error.
 */
export function integrate(
  logDensity: (x: number[]) => number,
  dimensions: number,
  { seed, points }: { seed: number; points: number },
): Estimate {
  const chance = createChance(seed);
  const proposal = proposalFor(logDensity, dimensions);
  const size = Math.ceil(points / BATCHES);
  const batches = Array.from({ length: BATCHES }, () => {
    const shifts = proposal.map(() => chance.next());
    const weights = Array.from({ length: size }, (_, point) => {
      let logProposal = 0;
      const x = proposal.map(({ centre, scale }, index) => {
        const u = ((shifts[index] ?? 0) + point * (STRIDES[index] ?? Number.NaN)) % 1 || 0.5;
        logProposal += Math.log((u * (1 - u)) / scale);
        return centre + scale * Math.log(u / (1 - u));
      });
      return logDensity(x) - logProposal;
    });
    return logSumExp(weights) - Math.log(size);
  });
  const log = logSumExp(batches) - Math.log(BATCHES);
  const shares = batches.map((batch) => Math.exp(batch - log));
  return { log, error: Math.sqrt(variance(shares) / BATCHES) / mean(shares) };
}
