import { type GazeVector, type Sight, sightAlong } from "../../contracts/gaze.ts";
import { InputError } from "../../core/errors.ts";
import { headUnitSight } from "../../io/glasses3-gaze.ts";
import { filterRows, findColumn, keyOf, type Table } from "../../io/table.ts";
import { numbersOf } from "../../io/table-numbers.ts";
import { oneRecording } from "./one-recording.ts";
import type { Screen, Sights, TableFormat } from "./recording.ts";
import { SCREEN_FLAGS, screenSights } from "./screen.ts";

type Side = "left" | "right";
type ByRow<T> = (row: number) => T | undefined;

// Units in the header are an option of the export, so most of them may be missing.
const TIME = /^recordingtimestamp([mu]?s)?$/;
const READ = /^(recording(timestamp|name$)|sensor$|event$|validity|gazepoint|gazedirection|eyeposition)/;

export function isProLabHeader(keys: readonly string[]): boolean {
  return (
    keys.some((key) => TIME.test(key)) &&
    keys.some((key) => /^(sensor$|gazepoint|gazedirection|eyemovement)/.test(key))
  );
}

/** Rows of the mouse, the motion sensors and events lie between the samples. */
function sampleRows(table: Table): Table {
  const [sensor, event] = [findColumn(table, "Sensor"), findColumn(table, "Event")];
  return filterRows(table, (row) =>
    sensor ? /^eye\W?tracker$/i.test(String(sensor.cells[row])) : !event?.cells[row],
  );
}

/** The vectors in the columns STEM X UNIT, STEM Y UNIT and so on. A flat one has no Z, and lies at 0. */
function vectors(table: Table, stem: string, unit: string, flat = false): ByRow<GazeVector> | undefined {
  const [xs, ys, zs] = [..."xyz"].map((axis) => {
    const column = findColumn(table, new RegExp(`^${stem}${axis}${unit}$`));
    return column && numbersOf(table, column);
  });
  if (!xs || !ys || !(zs || flat) || xs.every((x) => x === undefined)) return undefined;
  return (row) => {
    const [x, y, z] = [xs[row], ys[row], flat ? 0 : zs?.[row]];
    return x === undefined || y === undefined || z === undefined ? undefined : { x, y, z };
  };
}

/** The display's frame (DACS) has z towards the person. */
const fromDisplay = ({ x, y, z }: GazeVector): GazeVector => ({ x, y, z: -z });

function eyeOnDisplay(table: Table, side: Side): ByRow<Sight> | undefined {
  const targets = vectors(table, `gazepoint${side}`, "dacsmm", true);
  const eyes = targets && vectors(table, `eyeposition${side}`, "(dacsmm)?");
  if (!targets || !eyes) return undefined;
  return (row) => {
    const [targetMm, eyeMm] = [targets(row), eyes(row)];
    return targetMm && eyeMm && { targetMm, eyeMm: fromDisplay(eyeMm) };
  };
}

/** Gaze runs along -z in the display's frame and along +z in the head unit's, which tells them apart. */
function eyeDirection(table: Table, side: Side): ByRow<Sight> | undefined {
  const directions = vectors(table, `gazedirection${side}`, "((dacs|hucs)norm)?");
  if (!directions) return undefined;
  return (row) => {
    const direction = directions(row);
    return direction && direction.z < 0 ? sightAlong(fromDisplay(direction)) : headUnitSight(direction);
  };
}

function validEye(table: Table, side: Side): ByRow<Sight> | undefined {
  const sights = eyeOnDisplay(table, side) ?? eyeDirection(table, side);
  const validity = findColumn(table, `Validity ${side}`);
  return sights && ((row) => (/^invalid$/i.test(String(validity?.cells[row])) ? undefined : sights(row)));
}

/** Takes the best geometry that the export has: points in space, then directions, then pixels. */
function sightsOf(table: Table, screen: Screen | undefined): (row: number) => Sights {
  const [left, right] = [validEye(table, "left"), validEye(table, "right")];
  const points = vectors(table, "gazepoint3d", "(hucsmm)?");
  if (left || right || points)
    return (row) => ({ left: left?.(row), right: right?.(row), combined: headUnitSight(points?.(row)) });
  const [x, y] = [..."xy"].map((axis) => findColumn(table, new RegExp(`^gazepoint${axis}(dacspx|px)?$`)));
  if (!x || !y)
    throw new InputError(
      `${table.file} has no gaze in space. In Pro Lab's Data Export add "Gaze direction", or add "Gaze point 2D" and give ${SCREEN_FLAGS}.`,
    );
  const sights = screenSights(table, x, y, screen);
  return (row) => ({ combined: sights[row] });
}

/** Tobii Pro Lab's Data Export, of a screen-based tracker or of glasses. */
export const proLabExport: TableFormat = {
  name: "Tobii Pro Lab export",
  reads: (name) => READ.test(keyOf(name)),
  read(whole, { recording, screen }) {
    const table = sampleRows(oneRecording(whole, findColumn(whole, "Recording name"), recording));
    const time = findColumn(table, TIME);
    if (!time || table.lines.length === 0)
      throw new InputError(
        `${table.file} has no rows whose "Sensor" is "Eye Tracker". Export it again with the gaze data.`,
      );
    return { table, time, sightsAt: sightsOf(table, screen) };
  },
};
