import { expect, test } from "vitest";
import { gazeOn, seeded } from "./attention.ts";
import { isInPolygon, type TrueObject } from "./coco.ts";

test("gaze points come from the mask and not from its box", () => {
  const contains = (x: number, y: number) => isInPolygon([0, 0, 100, 0, 0, 100], x, y);
  const triangle: TrueObject = { label: "kite", box: [0, 0, 100, 100], area: 5000, contains };
  const random = seeded(1);
  const sums = Array.from({ length: 500 }, () => gazeOn(triangle, 0, random)).map(([x, y]) => x + y);
  expect(Math.max(...sums)).toBeLessThan(100);
  expect(Math.max(...sums)).toBeGreaterThan(95);
});

test("the noise has the deviation that was asked for", () => {
  const speck: TrueObject = { label: "speck", box: [0, 0, 0, 0], area: 0, contains: () => true };
  const random = seeded(1);
  const squares = Array.from({ length: 4000 }, () => gazeOn(speck, 6, random)[0] ** 2);
  expect(Math.sqrt(squares.reduce((sum, square) => sum + square) / squares.length)).toBeCloseTo(6, 0);
});
