import type { Values } from "./descriptives.ts";

/* A test that gave no p, which is NaN, stays so and does not count. */

const ascending = (ps: Values): number[] => ps.filter((p) => p >= 0).sort((a, b) => a - b);

export function bonferroni(ps: Values): number[] {
  const { length } = ascending(ps);
  return ps.map((p) => Math.min(1, p * length));
}

export function holm(ps: Values): number[] {
  let highest = 0;
  const adjusted = new Map(
    ascending(ps).map((p, rank, { length }) => {
      highest = Math.max(highest, Math.min(1, p * (length - rank)));
      return [p, highest];
    }),
  );
  return ps.map((p) => adjusted.get(p) ?? Number.NaN);
}
