import { InputError } from "../core/errors.ts";

/** Trimmed text, or a number that a workbook stored as one. An empty cell is "". */
export type Cell = string | number;

export interface Column {
  name: string;
  cells: Cell[];
}

export interface Table {
  file: string;
  /** Every name in the header, also of the columns that were not kept. */
  header: string[];
  columns: Column[];
  /** Where each row is in the file, from 1. */
  lines: number[];
}

/** A name without case, spaces or punctuation: "Time [µs]" and "time_us" have the same key. */
export function keyOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("μ", "u")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** The column whose key fits: a name, or a pattern for keys. Several that fit are an error. */
export function findColumn(table: Table, wanted: string | RegExp): Column | undefined {
  const fits = (key: string): boolean =>
    typeof wanted === "string" ? key === keyOf(wanted) : wanted.test(key);
  const [column, rival] = table.columns.filter(({ name }) => fits(keyOf(name)));
  if (column && rival)
    throw new InputError(
      `${table.file}: the columns "${column.name}" and "${rival.name}" could be the same thing. Remove or rename one.`,
    );
  return column;
}

/** The table with only the rows that pass, which are counted from 0. */
export function filterRows(table: Table, passes: (row: number) => boolean): Table {
  const kept = table.lines.map((_, row) => passes(row));
  const only = <T>(items: T[]): T[] => items.filter((_, row) => kept[row]);
  const columns = table.columns.map(({ name, cells }) => ({ name, cells: only(cells) }));
  return { ...table, columns, lines: only(table.lines) };
}

/** The start of a message about one cell. */
export function placeOf(table: Table, column: Column, row: number): string {
  return `${table.file}, line ${table.lines[row]}, column "${column.name}"`;
}
