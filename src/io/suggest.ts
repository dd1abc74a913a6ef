import { closest, distance } from "fastest-levenshtein";

const MAX_LISTED = 20;

/** The remedy for a name that is not among `names`: the one it resembles, or else the choices. */
export function suggest(wrong: string, names: readonly string[]): string {
  if (names.length === 0) return "Remove it.";
  const typed = wrong.slice(0, 100).toLowerCase();
  const lowered = names.map((name) => name.toLowerCase());
  const nearest = closest(typed, lowered);
  if (distance(typed, nearest) <= Math.max(2, Math.floor(nearest.length / 3))) {
    return `Did you mean "${names[lowered.indexOf(nearest)]}"?`;
  }
  return `Use one of: ${names.slice(0, MAX_LISTED).join(", ")}${names.length > MAX_LISTED ? ", …" : "."}`;
}
