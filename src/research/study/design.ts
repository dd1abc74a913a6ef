import { type Chance, createChance, shuffled } from "../../math/chance.ts";
import type { Levels, Trial } from "./data.ts";
import type { Factors, Study } from "./file.ts";

type Design = Pick<Study, "between" | "within" | "order" | "seed"> & { tasks: readonly { id: string }[] };

/** Every combination of levels. Without factors there is one, which is empty. */
export function cellsOf(factors: Factors): Levels[] {
  return Object.entries(factors).reduce<Levels[]>(
    (cells, [factor, levels]) =>
      cells.flatMap((cell) => Object.keys(levels).map((level) => ({ ...cell, [factor]: level }))),
    [{}],
  );
}

export const conditionOf = (levels: Levels): string => Object.values(levels).join("/") || "all";

/**
 * Williams's square: each item stands equally often in each place, and straight after each other item.
 * An odd number needs the mirror images too, and so twice the rows.
 */
export function latinSquare(size: number): number[][] {
  const places = [...Array(size).keys()];
  const first = places.map((place) => (place % 2 ? (place + 1) / 2 : size - place / 2));
  const rows = places.map((row) => first.map((item) => (item + row) % size));
  return size % 2 && size > 1 ? [...rows, ...rows.map((row) => row.toReversed())] : rows;
}

/** A stream of its own for each purpose, so that one participant's draws never depend on another's. */
function seedOf(...parts: number[]): number {
  return parts.reduce((seed, part) => Math.floor(createChance(seed ^ part).next() * 2 ** 31), 0);
}

const STREAM = { group: 1, rows: 2, order: 3, trial: 4 };

/** How many participants make the design balanced. */
export function roundOf({ between, within, order }: Design): number {
  return cellsOf(between).length * (order === "latin" ? latinSquare(cellsOf(within).length).length : 1);
}

/** What the participant in this place meets. It depends on nothing but the study file and the place. */
export function assign(design: Design, slot: number): { levels: Levels; trials: Trial[] } {
  const { seed, order, tasks } = design;
  const [groups, cells] = [cellsOf(design.between), cellsOf(design.within)];
  const draw = (...parts: number[]): Chance => createChance(seedOf(seed, ...parts));
  // Each block has every group once, so the groups' sizes never differ by more than one.
  const block = Math.floor(slot / groups.length);
  const group = shuffled([...groups.keys()], draw(STREAM.group, block))[slot % groups.length] ?? 0;
  const levels = groups[group] ?? {};

  const square = latinSquare(cells.length);
  const rows = shuffled(square, draw(STREAM.rows, group, Math.floor(block / square.length)));
  const orders = {
    latin: () => (rows[block % rows.length] ?? []).map((index) => cells[index] ?? {}),
    random: () => shuffled(cells, draw(STREAM.order, slot)),
    fixed: () => cells,
  };
  const trials = orders[order]()
    .flatMap((cell) => tasks.map(({ id }) => ({ task: id, levels: { ...levels, ...cell } })))
    .map(
      (trial, index): Trial => ({
        number: index + 1,
        ...trial,
        condition: conditionOf(trial.levels),
        seed: seedOf(seed, STREAM.trial, slot, index),
        status: "waiting",
        attempts: 0,
        deviations: [],
      }),
    );
  return { levels, trials };
}
