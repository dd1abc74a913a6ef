import { InputError } from "../../core/errors.ts";
import { suggest } from "../../io/suggest.ts";
import { type Column, findColumn, keyOf, type Table } from "../../io/table.ts";
import { oneRecording } from "./one-recording.ts";
import type { TableFormat } from "./recording.ts";
import { screenSights } from "./screen.ts";
import { ANY_TIME_UNIT } from "./time-units.ts";

const TIME = new RegExp(
  `^(gaze|sample|recording|elapsed)?(t|time|timestamps?)(in)?(${ANY_TIME_UNIT})?$|^(${ANY_TIME_UNIT})$`,
);
const FILLER = "(gaze|eye|screen|point|position|pos|por|coordinate|coord|in|px|pix|pixels?)*";

/** Matches the keys of x_px, GazeX and "Gaze position X [pixels]", or of left_x, lx and x_left. */
function position(axis: "x" | "y", side?: "left" | "right"): RegExp {
  const eye = `(${side}|${side?.[0]})`;
  const core = side ? `(${eye}${FILLER}${axis}|${axis}${FILLER}${eye})` : axis;
  return new RegExp(`^${FILLER}${core}${FILLER}$`);
}

const PAIRS = {
  combined: [position("x"), position("y")],
  left: [position("x", "left"), position("y", "left")],
  right: [position("x", "right"), position("y", "right")],
} as const;
const KNOWN = [TIME, ...Object.values(PAIRS).flat()];
const REMEDY = "Name the columns of time and of pixel position with --columns TIME,X,Y.";

function recognised(table: Table, pattern: RegExp): Column | undefined {
  const [column, rival] = table.columns.filter(({ name }) => pattern.test(keyOf(name)));
  if (column && rival)
    throw new InputError(
      `${table.file}: both "${column.name}" and "${rival.name}" could be meant. ${REMEDY}`,
    );
  return column;
}

function named(table: Table, name: string): Column {
  const column = findColumn(table, name);
  if (!column) throw new InputError(`${table.file} has no column "${name}". ${suggest(name, table.header)}`);
  return column;
}

/** Time and position on a screen, for both eyes together or for each. */
export const plainTable: TableFormat = {
  name: "screen positions",
  reads: (name, { columns }) =>
    columns
      ? Object.values(columns).some((wanted) => keyOf(wanted) === keyOf(name))
      : KNOWN.some((pattern) => pattern.test(keyOf(name))),
  read(whole, { columns, screen, recording }) {
    const table = oneRecording(whole, undefined, recording);
    if (columns) {
      const time = named(table, columns.time);
      const sights = screenSights(table, named(table, columns.x), named(table, columns.y), screen);
      return { table, time, sightsAt: (row) => ({ combined: sights[row] }) };
    }
    const missing = (what: string): InputError =>
      new InputError(
        `${table.file}: no column of ${what} was recognised in the header (${table.header.slice(0, 12).join(", ").slice(0, 200)}). ${REMEDY}`,
      );
    const time = recognised(table, TIME);
    if (!time) throw missing("time");
    const [combined, left, right] = [PAIRS.combined, PAIRS.left, PAIRS.right].map((pair) => {
      const [x, y] = pair.map((pattern) => recognised(table, pattern));
      return x && y && screenSights(table, x, y, screen);
    });
    if (!(combined || left || right)) throw missing("x and y in pixels");
    return {
      table,
      time,
      sightsAt: (row) => ({ combined: combined?.[row], left: left?.[row], right: right?.[row] }),
    };
  },
};
