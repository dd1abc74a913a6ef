/** From its first instant up to, and without, its last. */
export type Span = [fromMs: number, toMs: number];

/** In order, with those that touch made one. The other functions take spans in this form. */
export function union(spans: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const [from, to] of spans.filter(([from, to]) => to > from).sort((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined;
}

/** What the spans leave of the whole. */
export function restOf([from, to]: Span, spans: readonly Span[]): Span[] {
  const starts = [from, ...spans.map((span) => span[1])];
  return union(starts.map((start, index) => [Math.max(start, from), Math.min(spans[index]?.[0] ?? to, to)]));
}

/** The index of the first item that passes, where all that follow it pass too. */
export function firstWhere<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function contains(spans: readonly Span[], atMs: number): boolean {
  return (spans[firstWhere(spans, ([, to]) => to > atMs)]?.[0] ?? Infinity) <= atMs;
}

/** How much of one span lies inside the others. */
export function overlapMs(spans: readonly Span[], [from, to]: Span): number {
  const touched = spans.slice(
    firstWhere(spans, (span) => span[1] > from),
    firstWhere(spans, (span) => span[0] >= to),
  );
  return touched.reduce((ms, span) => ms + Math.min(to, span[1]) - Math.max(from, span[0]), 0);
}

export const lengthMs = (spans: readonly Span[]): number =>
  spans.reduce((ms, [from, to]) => ms + to - from, 0);
