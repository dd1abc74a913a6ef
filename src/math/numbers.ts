export const clamp = (value: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, value));

export const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));

/** The chance that these log odds stand for. */
export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Taken from the first value, so that equal values have exactly no variance. Of no values, it is NaN. */
export function mean(values: readonly number[]): number {
  const [first = Number.NaN] = values;
  return first + sum(values.map((value) => value - first)) / values.length;
}

/** Interpolated, as R does by default. Of no values, it is NaN. */
export function quantile(values: readonly number[], share: number): number {
  const place = (values.length - 1) * share;
  const [below = Number.NaN, above = below] = values.toSorted((a, b) => a - b).slice(Math.floor(place));
  return below + (above - below) * (place % 1);
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** For vectors of unit length, such as embeddings, this is their cosine. */
export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}

export function joinSamples(pieces: readonly Float32Array[]): Float32Array {
  const samples = new Float32Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    samples.set(piece, at);
    at += piece.length;
  }
  return samples;
}
