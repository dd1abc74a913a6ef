import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { keyOf, placeOf } from "../../io/table.ts";
import { readTable } from "../../io/table-file.ts";
import { numbersOf } from "../../io/table-numbers.ts";
import { readGlasses3 } from "./glasses3.ts";
import { plainTable } from "./plain-table.ts";
import { isProLabHeader, proLabExport } from "./pro-lab.ts";
import { isPupilHeader, pupilExport } from "./pupil.ts";
import type { GazeFileOptions, GazeRecording, TableFormat } from "./recording.ts";
import { timeUnitIn } from "./time-units.ts";
import { timeSamples } from "./times.ts";

/** What holds the gaze in a recording's folder, best first. */
const GAZE_FILES = ["gazedata.gz", "gazedata", "gaze.csv", "gaze_positions.csv"];
const GLASSES3_FILE = /\.(gz|jsonl|ndjson)$|^gazedata(\.json|\.txt)?$/i;

async function gazeFileIn(folder: string): Promise<string> {
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`${folder} cannot be read (${error.code}). Check the path and its permissions.`);
  });
  const [name] = GAZE_FILES.flatMap((wanted) => names.filter((name) => name.toLowerCase() === wanted));
  if (name) return join(folder, name);
  throw new InputError(
    names.some((name) => /^gaze ps\d+\.raw$/.test(name))
      ? `${folder} is a Pupil Labs recording in its native format. Export it as Timeseries Data from Pupil Cloud.`
      : `${folder} holds neither gazedata.gz nor gaze.csv. Give the folder of one recording, or an exported file.`,
  );
}

async function gazeFileAt(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isDirectory()) return gazeFileIn(path);
  return stats && basename(path) === "recording.g3" ? gazeFileIn(dirname(path)) : path;
}

function formatOf(header: readonly string[], { columns }: GazeFileOptions): TableFormat {
  const keys = header.map(keyOf);
  if (columns) return plainTable;
  if (isProLabHeader(keys)) return proLabExport;
  return isPupilHeader(keys) ? pupilExport : plainTable;
}

async function readGazeTable(file: string, options: GazeFileOptions): Promise<GazeRecording> {
  const whole = await readTable(file, {
    sheet: options.sheet,
    keep(header) {
      const format = formatOf(header, options);
      return (name) => format.reads(name, options);
    },
  });
  const format = formatOf(whole.header, options);
  const { table, time, sightsAt } = format.read(whole, options);
  const placeAt = (row: number): string => placeOf(table, time, row);
  const times = numbersOf(table, time).map((value, row) => {
    if (value === undefined)
      throw new InputError(`${placeAt(row)}: the time is missing. Fill it in, or remove the row.`);
    return value;
  });
  const unit = options.timeUnit ?? timeUnitIn(time.name);
  return { format: format.name, ...timeSamples({ file, times, unit, placeAt, sightsAt }) };
}

/** Reads an eye tracker's recording or export, given as a file or as its folder. Bad input is an InputError. */
export async function readGazeFile(path: string, options: GazeFileOptions = {}): Promise<GazeRecording> {
  const file = await gazeFileAt(path);
  return GLASSES3_FILE.test(basename(file)) ? readGlasses3(file) : readGazeTable(file, options);
}
