import { sightTowards } from "../../contracts/gaze.ts";
import { InputError } from "../../core/errors.ts";
import { findColumn, keyOf } from "../../io/table.ts";
import { numbersOf } from "../../io/table-numbers.ts";
import { oneRecording } from "./one-recording.ts";
import type { TableFormat } from "./recording.ts";

const READ = ["recordingid", "timestampns", "worn", "azimuthdeg", "elevationdeg"];
const NOT_WORN = /^(0([.,]0*)?|false)$/i;

export function isPupilHeader(keys: readonly string[]): boolean {
  return (
    ["sectionid", "worn", "azimuthdeg"].some((key) => keys.includes(key)) &&
    keys.some((key) => key.endsWith("timestampns"))
  );
}

/** The gaze.csv of Neon and Pupil Invisible. Its angles are free of the lens's distortion, unlike its pixels. */
export const pupilExport: TableFormat = {
  name: "Pupil Labs export",
  reads: (name) => READ.includes(keyOf(name)),
  read(whole, { recording }) {
    const table = oneRecording(whole, findColumn(whole, "recording id"), recording);
    const required = (name: string) => {
      const column = findColumn(table, name);
      if (column) return column;
      throw new InputError(
        `${table.file} has no column "${name}". Give the gaze.csv of Pupil Cloud's Timeseries Data.`,
      );
    };
    const time = required("timestamp [ns]");
    const azimuthsDeg = numbersOf(table, required("azimuth [deg]"));
    const elevationsDeg = numbersOf(table, required("elevation [deg]"));
    const worn = findColumn(table, "worn");
    return {
      table,
      time,
      sightsAt(row) {
        const [azimuthDeg, elevationDeg] = [azimuthsDeg[row], elevationsDeg[row]];
        if (azimuthDeg === undefined || elevationDeg === undefined || NOT_WORN.test(String(worn?.cells[row])))
          return {};
        return { combined: sightTowards(azimuthDeg, elevationDeg) };
      },
    };
  },
};
