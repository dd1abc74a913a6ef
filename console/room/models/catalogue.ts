/** Models by label. A key lists its labels with commas between. */
export type Catalogue<M> = Readonly<Record<string, M>>;

/** Tries the whole label and then its endings, so that "small coffee cups" finds "cup", and "shelf 2" "shelf". */
export function lookUp<M>(catalogue: Catalogue<M>, label: string): M | undefined {
  const words = label
    .toLowerCase()
    .replace(/[\s\d_-]+$/, "")
    .split(/[\s_-]+/);
  const endings = words.map((_, start) => words.slice(start).join(" "));
  const entries = Object.entries(catalogue);
  for (const name of endings.flatMap((ending) => [ending, ending.replace(/s$/, "")])) {
    const entry = entries.find(([labels]) => labels.split(", ").includes(name));
    if (entry) return entry[1];
  }
  return undefined;
}
