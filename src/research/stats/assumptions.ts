import { dot, mean, quantile, sum } from "../../math/numbers.ts";
import { deviations, sumOfSquares, type Values } from "./descriptives.ts";
import { fTail, normalQuantile, normalTail } from "./distributions.ts";
import { type Note, noteOf, pText } from "./notes.ts";

/** An assumption is reported when its test gives less than this. */
const DOUBT_P = 0.05;
/** The sizes that the approximation below was fitted to. */
const SHAPIRO_SIZES = { least: 3, most: 5000 };

const polynomial = (x: number, ...terms: number[]): number => terms.reduceRight((y, term) => y * x + term, 0);

/** By Royston's approximations (Applied Statistics, algorithm AS R94). */
export function shapiroWilk(values: Values): { W: number; p: number } {
  const n = values.length;
  if (n < SHAPIRO_SIZES.least || n > SHAPIRO_SIZES.most) return { W: Number.NaN, p: Number.NaN };
  const sorted = deviations(values).sort((a, b) => b - a);
  const scores = sorted.map((_, rank) => -normalQuantile((rank + 0.625) / (n + 0.25)));
  const [length, u] = [Math.sqrt(sumOfSquares(scores)), 1 / Math.sqrt(n)];
  const ends = [
    polynomial(u, 0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056),
    polynomial(u, 0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
  ]
    .slice(0, n > 5 ? 2 : 1)
    .map((correction, rank) => (scores[rank] ?? 0) / length + correction);
  const middle = scores.slice(ends.length, -ends.length);
  const scale = Math.sqrt((1 - 2 * sumOfSquares(ends)) / sumOfSquares(middle));
  const weights =
    n === 3
      ? [Math.SQRT1_2, 0, -Math.SQRT1_2]
      : [...ends, ...middle.map((score) => score * scale), ...ends.map((end) => -end).reverse()];
  const W = Math.min(1, dot(weights, sorted) ** 2 / sumOfSquares(sorted));

  if (n === 3) return { W, p: Math.max(0, (6 / Math.PI) * Math.asin(Math.sqrt(W)) - 2) };
  const [y, centre, logSd] =
    n < 12
      ? [
          -Math.log(polynomial(n, -2.273, 0.459) - Math.log(1 - W)),
          polynomial(n, 0.544, -0.39978, 0.025054, -6.714e-4),
          polynomial(n, 1.3822, -0.77857, 0.062767, -0.0020322),
        ]
      : [
          Math.log(1 - W),
          polynomial(Math.log(n), -1.5861, -0.31082, -0.083751, 0.0038915),
          polynomial(Math.log(n), -0.4803, -0.082676, 0.0030302),
        ];
  return { W, p: normalTail((y - centre) / Math.exp(logSd)) };
}

/** Around the medians, which is Brown and Forsythe's form. */
export function levene(samples: readonly Values[]): { F: number; p: number } {
  const spreads = samples.map((values) => {
    const median = quantile(values, 0.5);
    return values.map((value) => Math.abs(value - median));
  });
  const all = spreads.flat();
  const [df1, df2, centre] = [samples.length - 1, all.length - samples.length, mean(all)];
  const between = sum(spreads.map((one) => one.length * (mean(one) - centre) ** 2));
  const F = between / df1 / (sumOfSquares(spreads.flatMap(deviations)) / df2);
  return { F, p: fTail(F, df1, df2) };
}

export function doubts(lead: string, tested: readonly (readonly [name: string, p: number])[]): Note[] {
  const failed = tested.filter(([, p]) => p < DOUBT_P).map(([name, p]) => `${name} (${pText(p)})`);
  return noteOf("assumption", lead, failed);
}

export function normalityNotes(samples: readonly (readonly [name: string, values: Values])[]): Note[] {
  return doubts(
    "Not normally distributed, by Shapiro-Wilk",
    samples.map(([name, values]) => [name, shapiroWilk(values).p]),
  );
}
