import { keyOf } from "../../io/table.ts";

export const MS_PER_UNIT = { s: 1000, ms: 1, us: 1e-3, ns: 1e-6 } as const;
export type TimeUnit = keyof typeof MS_PER_UNIT;
export const TIME_UNITS = Object.keys(MS_PER_UNIT) as TimeUnit[];

const SPELLINGS: Record<TimeUnit, string> = {
  s: "s|secs?|seconds?",
  ms: "ms|msecs?|millis|milliseconds?",
  us: "us|usecs?|micros|microseconds?",
  ns: "ns|nsecs?|nanos|nanoseconds?",
};

/** A pattern's source for any unit of time. */
export const ANY_TIME_UNIT = Object.values(SPELLINGS).join("|");

/** The unit with which a column's name ends: "t_ms", "Time [µs]" and "timeSec" have one, "timestamps" none. */
export function timeUnitIn(name: string): TimeUnit | undefined {
  const words = name.split(/[^\p{L}]+|(?<=\p{Ll}{2})(?=\p{Lu})/u).filter(Boolean);
  const last = keyOf(words.at(-1) ?? "");
  return TIME_UNITS.find((unit) => new RegExp(`^(${SPELLINGS[unit]})$`).test(last));
}
