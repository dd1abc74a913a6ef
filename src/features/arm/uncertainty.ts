import type { Estimator } from "../../contracts/arm.ts";
import { mean } from "../../math/numbers.ts";
import { times, turnBetween } from "../../math/space.ts";
import type { Target } from "./limb.ts";

/** What counts as one unit of difference, so that metres, radians and the grip can be added up. */
const UNIT = { m: 0.01, rad: 0.1, grip: 0.25 };
/** Differences below a twentieth of a unit mean nothing, and would otherwise rule the logarithm. */
const FLOOR = 0.05 ** 2;
const ASPECTS = ["place", "place", "height", "turn", "turn", "turn", "grip"] as const;

export interface Uncertainty {
  by: Estimator;
  /** In nats for each step and dimension. */
  value: number;
  /** What the actions differ in most. */
  about: (typeof ASPECTS)[number];
}

/** The variance of each dimension at each step, among paths of one length. */
function variances(paths: readonly (readonly Target[])[]): number[][] {
  return (paths[0] ?? []).map((first, step) => {
    const points = paths.map((path) => {
      const { tool, grip } = path[step] as Target;
      const turn = turnBetween(first.tool.rotation, tool.rotation);
      return [...times(tool.position, 1 / UNIT.m), ...times(turn, 1 / UNIT.rad), grip / UNIT.grip];
    });
    return ASPECTS.map((_, dimension) => {
      const values = points.map((point) => point[dimension] as number);
      const centre = mean(values);
      return mean(values.map((value) => (value - centre) ** 2));
    });
  });
}

function uncertaintyOf(by: Estimator, spread: number[][]): Uncertainty {
  const sums = ASPECTS.map((_, dimension) => mean(spread.map((step) => step[dimension] as number)));
  return {
    by,
    value: mean(spread.flat().map((variance) => Math.log(2 * Math.PI * Math.E * (variance + FLOOR)) / 2)),
    about: ASPECTS[sums.indexOf(Math.max(...sums))] ?? "place",
  };
}

/**
 * The Gaussian entropy of the sampled paths. A deterministic policy's samples are all alike, so its path is compared
 * with `rest`, the part of its last one that covers the same steps. With neither, nothing can be told.
 */
export function estimate(samples: readonly Target[][], rest: readonly Target[]): Uncertainty | undefined {
  const spread = variances(samples);
  if (spread.flat().some((variance) => variance > 1e-8)) return uncertaintyOf("entropy", spread);
  const shared = rest.slice(0, spread.length);
  return shared.length > 0 ? uncertaintyOf("overlap", variances([shared, samples[0] ?? []])) : undefined;
}

/** The sample that is nearest to the others. Their mean could lie between two good ways, and be a bad one. */
export function mostTypical(samples: readonly Target[][]): Target[] {
  const gaps = samples.map((one) =>
    mean(samples.map((other) => Math.sqrt(mean(variances([one, other]).flat())))),
  );
  return samples[gaps.indexOf(Math.min(...gaps))] ?? [];
}

/** One half at the threshold, and nine in ten a third of a nat below it. */
export const confidenceOf = (value: number, threshold: number): number =>
  1 / (1 + Math.exp(6.6 * (value - threshold)));

export const RULES = ["episode", "chunk"] as const;
/** With fewer, not even the highest of them leaves one false alarm in twenty. */
export const LEAST_EPISODES = 19;

/**
 * From the values of successful episodes. By `chunk` it is the paper's 95th percentile of all chunks. By `episode`,
 * a fresh good episode passes it with a chance of at most one in twenty.
 */
export function thresholdOf(episodes: readonly (readonly number[])[], rule: (typeof RULES)[number]): number {
  const values = rule === "chunk" ? episodes.flat() : episodes.map((episode) => Math.max(...episode));
  const rank = Math.ceil((19 * (values.length + Number(rule === "episode"))) / 20);
  return values.toSorted((a, b) => a - b)[rank - 1] ?? Infinity;
}
