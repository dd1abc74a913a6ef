/** What a reader of a result must be told: data left out, an assumption in doubt, or a choice that was made. */
export interface Note {
  kind: "missing" | "assumption" | "method";
  text: string;
}

export interface Noted<T> {
  result: T;
  notes: Note[];
}

const MOST_NAMED = 12;

/** One note that names the items, or none if there are none. */
export function noteOf(kind: Note["kind"], lead: string, items: readonly string[]): Note[] {
  const more = items.length > MOST_NAMED ? `; and ${items.length - MOST_NAMED} more` : "";
  return items.length > 0
    ? [{ kind, text: `${lead}: ${items.slice(0, MOST_NAMED).join("; ")}${more}.` }]
    : [];
}

/** As APA writes it: "p = .039". */
export const pText = (p: number): string =>
  p < 0.001 ? "p < .001" : `p = ${p.toFixed(3).replace(/^0/, "")}`;
