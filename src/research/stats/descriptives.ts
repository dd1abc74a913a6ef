import { mean, quantile, sum } from "../../math/numbers.ts";
import { tQuantile } from "./distributions.ts";

export type Values = readonly number[];
export type Interval = [least: number, most: number];

export function deviations(values: Values): number[] {
  const centre = mean(values);
  return values.map((value) => value - centre);
}

export const sumOfSquares = (values: Values): number => sum(values.map((value) => value * value));

export function variance(values: Values): number {
  return values.length > 1 ? sumOfSquares(deviations(values)) / (values.length - 1) : Number.NaN;
}

/** Rounding leaves 0.3 - 0.1 and 0.4 - 0.2 unequal, which would hide a tie, or a lack of variance. */
export function differences(a: Values, b: Values): number[] {
  const largest = [...a, ...b].reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const perUnit = 10 ** (13 - Math.ceil(Math.log10(largest || 1)));
  return a.map((value, index) => Math.round((value - (b[index] ?? Number.NaN)) * perUnit) / perUnit);
}

export const around = (centre: number, reach: number): Interval => [centre - reach, centre + reach];

export function describe(values: Values) {
  const n = values.length;
  const sd = Math.sqrt(variance(values));
  const se = sd / Math.sqrt(n);
  const at = (share: number): number => quantile(values, share);
  return {
    n,
    mean: mean(values),
    sd,
    se,
    ci95: around(mean(values), se * tQuantile(0.975, n - 1)),
    min: at(0),
    q1: at(0.25),
    median: at(0.5),
    q3: at(0.75),
    max: at(1),
  };
}
