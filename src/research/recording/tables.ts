import type { Marks } from "../study/coding/marks.ts";
import type { Span, Story } from "./story.ts";

export type Row = (string | number | undefined)[];

export const tidy = (ms: number): number => Math.round(ms * 1000) / 1000;

const SPAN = ["start_ms", "end_ms", "duration_ms"];
const timesOf = ({ startMs, endMs }: Omit<Span, "text">): number[] =>
  [startMs, endMs, endMs - startMs].map(tidy);

/** One table for each kind of observation, with its header first. */
export function tablesOf(
  { speech, gaze, runs, moments }: Story,
  marks: readonly Marks[],
): Record<string, Row[]> {
  return {
    speech: [
      ["id", "speaker", ...SPAN, "mode", "text"],
      ...speech.map((one) => [one.id, one.speaker, ...timesOf(one), one.mode, one.text]),
    ],
    gaze: [[...SPAN, "target", "via"], ...gaze.map((one) => [...timesOf(one), one.text, one.via])],
    runs: [
      ["id", "parent", "actor", "tool", ...SPAN, "status", "args"],
      ...runs.map((one) => [one.id, one.parent, one.actor, one.text, ...timesOf(one), one.status, one.args]),
    ],
    moments: [["at_ms", "topic", "text"], ...moments.map((one) => [tidy(one.startMs), one.topic, one.text])],
    ...(marks.length > 0 && tablesOfMarks(marks)),
  };
}

export function tablesOfMarks(marks: readonly Marks[]): Record<string, Row[]> {
  const rows = (own: (one: Marks) => Row[]): Row[] =>
    marks.flatMap((one) => own(one).map((row) => [one.coder, one.scheme, ...row]));
  return {
    codes: [
      ["coder", "scheme", "code", ...SPAN, "note"],
      ...rows(({ intervals }) => intervals.map((one) => [one.code, ...timesOf(one), one.note])),
    ],
    ratings: [
      ["coder", "scheme", "item", "scale", "value"],
      ...rows(({ ratings }) => ratings.map(({ item, scale, value }) => [item, scale, value])),
    ],
    themes: [
      ["coder", "scheme", "item", "theme"],
      ...rows(({ tags }) => tags.map(({ item, theme }) => [item, theme])),
    ],
  };
}
