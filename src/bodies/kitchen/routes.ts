import type { Cell } from "../../contracts/boards.ts";
import { type Layout, tileAt } from "./layout.ts";
import { isSameCell, plus } from "./rules.ts";

export const DIRECTIONS: Cell[] = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** Every floor cell that can be walked to, nearest first, each with the first step of the way there. */
export function walks(layout: Layout, from: Cell, blocked?: Cell): { cell: Cell; first?: Cell }[] {
  const found: { cell: Cell; first?: Cell }[] = [{ cell: from }];
  const seen = new Set([from.join(), blocked?.join()]);
  for (const { cell, first } of found) {
    for (const direction of DIRECTIONS) {
      const next = plus(cell, direction);
      if (tileAt(layout, next) !== " " || seen.has(next.join())) continue;
      seen.add(next.join());
      found.push({ cell: next, first: first ?? direction });
    }
  }
  return found;
}

export const facing = (from: Cell, station: Cell): Cell | undefined =>
  DIRECTIONS.find((direction) => isSameCell(plus(from, direction), station));

/** The next step towards a station: round the other cook if there is a way, and else at them. */
export function stepTowards(layout: Layout, from: Cell, station: Cell, other: Cell): Cell | undefined {
  const way = (blocked?: Cell): Cell | undefined =>
    walks(layout, from, blocked).find(({ cell }) => facing(cell, station))?.first;
  return way(other) ?? way();
}
