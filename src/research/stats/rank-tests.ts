import { sum } from "../../math/numbers.ts";
import { differences, type Values } from "./descriptives.ts";
import { normalTail } from "./distributions.ts";

/* As in R: p is exact for fewer values than this with no ties, and otherwise normal, corrected for continuity. */
const EXACT_BELOW = 50;

/** Tied values share their mean rank. `ties` is the sum of t³ - t over the runs of t equal values. */
function ranked(values: Values): { ranks: number[]; ties: number } {
  const sorted = values.toSorted((a, b) => a - b);
  const rankOf = new Map<number, number>();
  let [below, ties] = [0, 0];
  for (const [value, { length }] of Map.groupBy(sorted, (one) => one)) {
    rankOf.set(value, below + (length + 1) / 2);
    below += length;
    ties += length ** 3 - length;
  }
  return { ranks: values.map((value) => rankOf.get(value) ?? Number.NaN), ties };
}

/** For each size and each total, the number of subsets of 1 to n. */
function subsets(n: number, mostSize: number, mostTotal: number): Float64Array[] {
  const ways = Array.from({ length: mostSize + 1 }, () => new Float64Array(mostTotal + 1));
  ways[0]?.fill(1, 0, 1);
  for (let rank = 1; rank <= n; rank++)
    for (let size = Math.min(rank, mostSize); size > 0; size--) {
      const [to, from] = [ways[size], ways[size - 1]] as [Float64Array, Float64Array];
      for (let total = rank; total <= mostTotal; total++)
        to[total] = (to[total] ?? 0) + (from[total - rank] ?? 0);
    }
  return ways;
}

function approximately(offset: number, variance: number): number {
  return variance > 0
    ? 2 * normalTail(Math.max(0, Math.abs(offset) - 0.5) / Math.sqrt(variance))
    : Number.NaN;
}

/** U counts the pairs in which a is larger, and the rank-biserial correlation is positive if most are. */
export function mannWhitney(a: Values, b: Values) {
  const [m, n, pairs] = [a.length, a.length + b.length, a.length * b.length];
  const { ranks, ties } = ranked([...a, ...b]);
  const least = (m * (m + 1)) / 2;
  const U = sum(ranks.slice(0, m)) - least;
  const exact = ties === 0 && Math.max(m, b.length) < EXACT_BELOW;
  function exactly(): number {
    const ways = [...(subsets(n, m, least + pairs)[m] ?? [])];
    return Math.min(1, (2 * sum(ways.slice(0, least + Math.min(U, pairs - U) + 1))) / sum(ways));
  }
  const p = exact ? exactly() : approximately(U - pairs / 2, (pairs / 12) * (n + 1 - ties / (n * (n - 1))));
  return { U, p, exact, rank_biserial: (2 * U) / pairs - 1 };
}

/** W is the smaller sum of ranks. Equal pairs take no part, and are counted in `zeros`. */
export function wilcoxon(a: Values, b: Values) {
  const gaps = differences(a, b).filter((gap) => gap !== 0);
  const [n, zeros] = [gaps.length, a.length - gaps.length];
  const { ranks, ties } = ranked(gaps.map(Math.abs));
  const total = (n * (n + 1)) / 2;
  const above = sum(ranks.filter((_, index) => (gaps[index] ?? 0) > 0));
  const W = Math.min(above, total - above);
  const exact = ties === 0 && zeros === 0 && n < EXACT_BELOW;
  const p = exact
    ? Math.min(1, (2 * sum(subsets(n, n, W).map((ways) => sum([...ways])))) / 2 ** n)
    : approximately(W - total / 2, (total * (2 * n + 1)) / 12 - ties / 48);
  return { W, zeros, p, exact, rank_biserial: (2 * above) / total - 1 };
}
