import * as fc from "fast-check";
import { expect, test } from "vitest";
import { assign, latinSquare, roundOf } from "./design.ts";

const levels = (count: number) =>
  Object.fromEntries([...Array(count).keys()].map((index) => [`l${index}`, null]));
const tally = (keys: string[]): number[] =>
  [...Map.groupBy(keys, (key) => key).values()].map(({ length }) => length);
const tasks = [{ id: "task" }];

test.each([2, 3, 4, 5, 8, 9])("a square of %i balances places and what comes straight before", (size) => {
  const rows = latinSquare(size);
  const times = size % 2 ? 2 : 1;
  const places = rows.flatMap((row) => row.map((item, place) => `${item} at ${place}`));
  const pairs = rows.flatMap((row) => row.slice(1).map((item, place) => `${row[place]} then ${item}`));
  expect(tally(places)).toEqual(Array(size * size).fill(times));
  expect(tally(pairs)).toEqual(Array(size * (size - 1)).fill(times));
});

test("in a mixed design, each round gives every group every order once", async () => {
  const size = fc.integer({ min: 2, max: 5 });
  await fc.assert(
    fc.property(fc.integer(), size, size, fc.nat(3), (seed, groups, cells, round) => {
      const design = {
        seed,
        tasks,
        order: "latin",
        between: { a: levels(groups) },
        within: { b: levels(cells) },
      } as const;
      const slots = [...Array(roundOf(design)).keys()].map((slot) => slot + round * roundOf(design));
      const given = slots.map((slot) => assign(design, slot));
      expect(new Set(given.map(({ trials }) => trials.map(({ condition }) => condition).join())).size).toBe(
        slots.length,
      );
      expect(tally(given.slice(0, groups).map((one) => `${one.levels.a}`))).toEqual(Array(groups).fill(1));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("the seed alone decides the orders", () => {
  const orders = (seed: number, order: "random" | "fixed") =>
    [...Array(12).keys()].map((slot) =>
      assign({ seed, tasks, order, between: {}, within: { b: levels(4) } }, slot)
        .trials.map(({ condition }) => condition)
        .join(),
    );
  expect(orders(1, "random")).toEqual(orders(1, "random"));
  expect(orders(1, "random")).not.toEqual(orders(2, "random"));
  expect(new Set(orders(1, "random")).size).toBeGreaterThan(6);
  expect(new Set(orders(1, "fixed"))).toEqual(new Set(["l0,l1,l2,l3"]));
});
