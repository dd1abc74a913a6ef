import { logSumExp } from "./integrate.ts";

const GRADES = [
  [3, "anecdotal"],
  [10, "moderate"],
  [30, "strong"],
  [100, "very strong"],
] as const;

/** The usual width of the Cauchy prior on an effect size. */
const T_SCALE = Math.SQRT1_2;
const GRID = { least: -10, step: 0.1, points: 700 };

/** By the classes of Wagenmakers and others (2018), which are inverted for the null hypothesis. */
export function evidenceOf(bf10: number): string {
  if (bf10 === 1 || Number.isNaN(bf10)) return "none";
  const [, grade = "extreme"] = GRADES.find(([most]) => (bf10 > 1 ? bf10 <= most : bf10 >= 1 / most)) ?? [];
  return `${grade} for ${bf10 > 1 ? "H1" : "H0"}`;
}

/** The logarithm is given too, since the factor itself may be larger than any number. */
export function bayesFactor(log: number) {
  const bf10 = Math.min(Math.exp(log), Number.MAX_VALUE);
  return { bf10, log_bf10: log, evidence: evidenceOf(bf10) };
}

/** The log density of log g, where an effect is normal with variance g, and so Cauchy with this scale. */
export function logPrior(logG: number, scale: number): number {
  return Math.log(scale / Math.sqrt(2 * Math.PI)) - logG / 2 - (scale * scale * Math.exp(-logG)) / 2;
}

/** The log Bayes factor of Rouder and others (2009). For two groups, n is n₁n₂ / (n₁ + n₂). */
export function logBayesT(t: number, n: number, df: number): number {
  const logLikelihood = (spread: number): number =>
    -Math.log(spread) / 2 - ((df + 1) / 2) * Math.log1p((t * t) / (spread * df));
  const heights = Array.from({ length: GRID.points }, (_, index) => {
    const logG = GRID.least + index * GRID.step;
    return logPrior(logG, T_SCALE) + logLikelihood(1 + n * Math.exp(logG));
  });
  return logSumExp(heights) + Math.log(GRID.step) - logLikelihood(1);
}
