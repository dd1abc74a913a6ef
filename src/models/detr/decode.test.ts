import { expect, test } from "vitest";
import { decode } from "./decode.ts";

const LABELS = { 1: "cup", 2: "bowl" };

function decoded(...queries: [logits: number[], box: number[]][]) {
  const [logits, boxes] = [0, 1].map((part) =>
    Float32Array.from(queries.flatMap((query) => query[part] ?? [])),
  );
  return decode({ logits, boxes }, LABELS, { width: 200, height: 100 });
}

test("gives boxes in pixels within the picture, surest first", () => {
  expect(
    decoded(
      [
        [0, 3, 0, 0],
        [0.5, 0.5, 0.25, 0.5],
      ],
      [
        [0, 0, 9, 0],
        [1, 0, 0.5, 0.5],
      ],
    ),
  ).toMatchObject([
    { label: "bowl", box: [150, 0, 50, 25] },
    { label: "cup", box: [75, 25, 50, 50], score: expect.closeTo(0.87, 2) },
  ]);
});

test("drops repeats, empty queries and classes with no label", () => {
  const box = [0.5, 0.5, 0.25, 0.5];
  const found = decoded(
    [[0, 5, 0, 0], box],
    [[0, 4, 0, 0], box],
    [[0, 0, 4, 0], box],
    [[0, 0, 2, 5], box],
    [[9, 0, 0, 0], box],
  );
  expect(found.map(({ label }) => label)).toEqual(["cup"]);
});
