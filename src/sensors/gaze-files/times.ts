import { LONGEST_STEP_MS } from "../../contracts/gaze.ts";
import { InputError } from "../../core/errors.ts";
import type { GazeRecording, Sights } from "./recording.ts";
import { MS_PER_UNIT, TIME_UNITS, type TimeUnit } from "./time-units.ts";

/** Eye trackers run at up to 2 kHz. The range of steps spans less than a thousandfold, so only one unit can fit. */
const SHORTEST_STEP_MS = 0.2;

export interface Readings {
  file: string;
  /** As the file has them. A double holds nanoseconds since 1970 to a quarter of a microsecond. */
  times: number[];
  /** Inferred from the usual step when it is not known. */
  unit: TimeUnit | undefined;
  /** Names a reading's time in a message. */
  placeAt(index: number): string;
  sightsAt(index: number): Sights;
}

function usualStep({ file, times, placeAt }: Readings): number {
  if (times.length < 2)
    throw new InputError(`${file} has fewer than two gaze samples. Give a longer recording.`);
  const steps = Float64Array.from(times.slice(1), (time, index) =>
    Math.abs(time - (times[index] ?? 0)),
  ).sort();
  const step = steps[steps.length >> 1] ?? 0;
  if (step > 0) return step;
  const repeat = times.findIndex((time, index) => time === times[index - 1]);
  throw new InputError(
    `${placeAt(repeat)}: most rows have the same time as the one before, as happens when a spreadsheet rounds long numbers. Use the original export.`,
  );
}

function unitOf(readings: Readings): TimeUnit {
  const step = usualStep(readings);
  const fits = (unit: TimeUnit): boolean =>
    step * MS_PER_UNIT[unit] >= SHORTEST_STEP_MS && step * MS_PER_UNIT[unit] <= LONGEST_STEP_MS;
  const unit = readings.unit ?? TIME_UNITS.find(fits);
  if (unit && fits(unit)) return unit;
  throw new InputError(
    `${readings.placeAt(1)}: samples are ${Number(step.toPrecision(3))} ${unit ?? "units"} apart, and the filter needs steps of ${SHORTEST_STEP_MS} to ${LONGEST_STEP_MS} ms. Give a row for each sample, and the right unit with --time-unit.`,
  );
}

/** Puts readings on a clock that starts at 0. Trackers do repeat or swap a sample now and then; those are left out. */
export function timeSamples(readings: Readings): Omit<GazeRecording, "format"> {
  const { times, placeAt, sightsAt } = readings;
  const unit = unitOf(readings);
  const samples: GazeRecording["samples"] = [];
  let lastMs = Number.NEGATIVE_INFINITY;
  for (const [index, time] of times.entries()) {
    const atMs = Math.round((time - (times[0] ?? 0)) * MS_PER_UNIT[unit] * 1000) / 1000;
    if (atMs < lastMs - LONGEST_STEP_MS)
      throw new InputError(
        `${placeAt(index)}: time goes back by ${Math.round(lastMs - atMs)} ms. Give one recording a file, sorted by time.`,
      );
    if (atMs <= lastMs) continue;
    samples.push({ atMs, ...sightsAt(index) });
    lastMs = atMs;
  }
  const notes: string[] = [];
  if (!readings.unit)
    notes.push(
      `The times name no unit. Only ${unit} gives an eye tracker's rate, so they were read as that.`,
    );
  if (samples.length < times.length)
    notes.push(`Samples left out for being no later than the one before: ${times.length - samples.length}.`);
  return { samples, originMs: (times[0] ?? 0) * MS_PER_UNIT[unit], notes };
}
