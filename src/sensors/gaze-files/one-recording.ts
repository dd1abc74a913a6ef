import { InputError } from "../../core/errors.ts";
import { suggest } from "../../io/suggest.ts";
import { type Column, filterRows, placeOf, type Table } from "../../io/table.ts";

/** The rows of one recording, from an export whose `column` tells its recordings apart. */
export function oneRecording(table: Table, column: Column | undefined, wanted: string | undefined): Table {
  const names = [...new Set(column?.cells.map(String))].filter(Boolean);
  if (wanted !== undefined) {
    if (names.includes(wanted)) return filterRows(table, (row) => String(column?.cells[row]) === wanted);
    throw new InputError(
      `${table.file} has no recording "${wanted}" for --recording. ${suggest(wanted, names)}`,
    );
  }
  if (!column || names.length < 2) return table;
  const row = column.cells.findIndex((cell) => String(cell) === names[1]);
  throw new InputError(
    `${placeOf(table, column, row)}: a second recording starts. Choose one with --recording: ${names.slice(0, 20).join(", ")}.`,
  );
}
