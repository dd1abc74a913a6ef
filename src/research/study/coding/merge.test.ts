import { expect, test } from "vitest";
import { MARKS, type Marks } from "./marks.ts";
import { mergeMarks } from "./merge.ts";

const marks = (part: Partial<Marks>): Marks =>
  MARKS.parse({ version: 1, coder: "kb", scheme: "own", ...part });
const span = (startMs: number, note?: string) => ({ code: "wait", startMs, endMs: startMs + 1, note });
const rated = (value: number) => ({ ratings: [{ item: "a", scale: "clear", value }] });

test("each side's additions, removals and edits are kept, and saving again changes nothing", () => {
  const was = marks({ intervals: [span(1), span(2), span(2)], ...rated(1) });
  const mine = marks({ intervals: [span(0), span(2), span(2, "twin")], ...rated(1) });
  const theirs = marks({ intervals: [span(1), span(2), span(2), span(3)], ...rated(2) });
  const merged = mergeMarks(was, mine, theirs);
  expect(merged).toEqual({
    marks: marks({ intervals: [span(0), span(2), span(2, "twin"), span(3)], ...rated(2) }),
    clashes: 0,
  });
  expect(mergeMarks(was, mine, merged.marks)).toEqual(merged);
});

test("two ratings of one thing clash, as does removing what the other has written on", () => {
  const was = marks({ intervals: [span(1)] });
  const theirs = marks({ intervals: [span(1, "why")], ...rated(2) });
  expect(mergeMarks(was, marks(rated(3)), theirs)).toEqual({ marks: marks(rated(3)), clashes: 2 });
});
