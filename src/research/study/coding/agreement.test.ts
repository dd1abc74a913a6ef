import { expect, test } from "vitest";
import { agreementOf } from "./agreement.ts";
import { MARKS, type Marks } from "./marks.ts";

const marksOf = (coder: string, own: Partial<Marks>): Marks =>
  MARKS.parse({ version: 1, coder, scheme: "s", ...own });
const codedBy = (...marks: Marks[]) => ({
  source: "a.mcap",
  marks,
  startMs: 0,
  endMs: 10_000,
  items: [..."abcd"],
});

test("intervals agree by slices of time, ratings by their distance, and themes over all texts", () => {
  const side = (coder: string, startMs: number, values: number[], tagged: string) =>
    marksOf(coder, {
      intervals: [{ code: "slip", startMs, endMs: startMs + 4000 }],
      ratings: values.map((value, item) => ({ item: `${item}`, scale: "clear", value })),
      tags: [...tagged].map((item) => ({ item, theme: "trust" })),
    });
  const { agreements } = agreementOf([
    codedBy(side("a", 0, [1, 2, 3, 5], "ab"), side("b", 1000, [1, 3, 3], "a")),
  ]);
  // By hand: (0.8 - 0.52) / 0.48; 1 - (1/3) / (15/9); (0.75 - 0.5) / 0.5.
  expect(agreements).toMatchObject([
    { kind: "interval", kappa: expect.closeTo(7 / 12), agreement: 0.8, marked: [1, 1], matched: 1 },
    { kind: "rating", kappa: expect.closeTo(0.8), n: 3, marked: [4, 3] },
    { kind: "theme", kappa: expect.closeTo(0.5), n: 4, matched: 1 },
  ]);
});

test("what cannot be compared is said", () => {
  const { agreements, notes } = agreementOf([
    codedBy(marksOf("a", {})),
    codedBy(marksOf("a", {}), marksOf("b", { scheme: "t" })),
  ]);
  expect([agreements, notes]).toEqual([
    [],
    [expect.stringContaining("fewer than two"), expect.stringContaining("different schemes")],
  ]);
});
