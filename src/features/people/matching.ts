import type { KnownFace, MatchRule } from "../../contracts/people.ts";

export function distanceBetween(a: Float32Array, b: Float32Array): number {
  if (a.length !== b.length) return Infinity;
  return Math.sqrt(a.reduce((sum, value, index) => sum + (value - (b[index] as number)) ** 2, 0));
}

/** Each person with the distance to their nearest photo, nearest first. */
export function rankPeople(
  embedding: Float32Array,
  known: readonly KnownFace[],
): { name: string; distance: number }[] {
  const nearest = new Map<string, number>();
  for (const face of known) {
    const distance = distanceBetween(embedding, face.embedding);
    if (distance < (nearest.get(face.name) ?? Infinity)) nearest.set(face.name, distance);
  }
  return [...nearest].map(([name, distance]) => ({ name, distance })).sort((a, b) => a.distance - b.distance);
}

/** A name only for somebody who is both near and clearly the nearest: a wrong name is worse than none. */
export function nameOf(embedding: Float32Array, known: readonly KnownFace[], rule: MatchRule): string | null {
  const [best, next] = rankPeople(embedding, known);
  if (!best || best.distance > rule.within) return null;
  return next && next.distance - best.distance < rule.lead ? null : best.name;
}
