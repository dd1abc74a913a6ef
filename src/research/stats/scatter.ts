import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { mean, sum } from "../../math/numbers.ts";
import { deviations } from "./descriptives.ts";
import { columnOf } from "./design.ts";

/** A group's size, its mean of each variable, and its sums of squares and products about them. */
export interface Scatter {
  n: number;
  means: number[];
  products: Matrix;
}

export function scatterOf(rows: readonly number[][]): Scatter {
  const columns = (rows[0] ?? []).map((_, index) => columnOf(rows, index));
  const centred = new Matrix(columns.map(deviations));
  return { n: rows.length, means: columns.map(mean), products: centred.mmul(centred.transpose()) };
}

export const pooled = (groups: readonly Scatter[]): Matrix =>
  groups.map(({ products }) => products).reduce((a, b) => Matrix.add(a, b));

export function weightedMeans(groups: readonly Scatter[], weight: (group: Scatter) => number): number[] {
  const total = sum(groups.map(weight));
  return (groups[0]?.means ?? []).map(
    (_, index) => sum(groups.map((group) => weight(group) * (group.means[index] ?? 0))) / total,
  );
}

/** The sums of squares and products of the groups' means. */
export function betweenGroups(groups: readonly Scatter[]): Matrix {
  const grand = weightedMeans(groups, ({ n }) => n);
  const offsets = new Matrix(
    groups.map(({ n, means }) => means.map((value, index) => Math.sqrt(n) * (value - (grand[index] ?? 0)))),
  );
  return offsets.transpose().mmul(offsets);
}

/** Of a symmetric matrix that has no negative ones, but for rounding. */
export function eigenvalues(matrix: Matrix): number[] {
  const { realEigenvalues } = new EigenvalueDecomposition(matrix, { assumeSymmetric: true });
  return realEigenvalues.map((value) => Math.max(0, value));
}

export const logDeterminant = (matrix: Matrix): number => sum(eigenvalues(matrix).map(Math.log));

/** Whether a variable is constant or follows from the others, whatever their units. */
export function isSingular(products: Matrix): boolean {
  const lengths = products.diag().map(Math.sqrt);
  if (lengths.includes(0)) return true;
  return Math.min(...eigenvalues(products.clone().divRowVector(lengths).divColumnVector(lengths))) < 1e-10;
}
