import type { Cell, Ingredient, KitchenBoard, KitchenItem, KitchenState } from "../../contracts/boards.ts";
import { type Entity, PERSON, ROBOT } from "../../contracts/world.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import { cellsOf, type Layout, ordersOf, recipeOf, startOf } from "./layout.ts";
import { facing, walks } from "./routes.ts";

export interface Station {
  id: string;
  kind: string;
  label: string;
  cell: Cell;
  /** Set if only one of the two can get to it. */
  reach?: "robot" | "human";
}

/** The kitchen as places and facts, which is all that a planner knows of it. */
export interface Stations {
  all: Station[];
  orders: { id: string; label: string; ingredients: Ingredient[]; value: number }[];
  /** "onion", "dish", an order's id, or "slop" for a soup that nobody has ordered. */
  wordFor(item: KitchenItem | undefined): string | undefined;
  entities(state: KitchenState, served: Readonly<Record<string, number>>): Entity[];
  board(state: KitchenState, score: number): KitchenBoard;
}

const KINDS: Record<string, string> = {
  O: "onion-box",
  T: "tomato-box",
  D: "dish-rack",
  P: "pot",
  S: "hatch",
  X: "counter",
};
const STOCK: Record<string, string> = { "onion-box": "onion", "tomato-box": "tomato", "dish-rack": "dish" };
const ENDLESS = 1000;
/** One empty counter is as good as another, and each that a planner is told of multiplies its work. */
const FREE_COUNTERS = 2;

const countOf = (ingredients: readonly Ingredient[], wanted: Ingredient): number =>
  ingredients.filter((one) => one === wanted).length;

export function createStations(layout: Layout, phrases: Phrases): Stations {
  const floors = startOf(layout).players.map(({ position }) => walks(layout, position));
  const all = Object.entries(KINDS).flatMap(([tile, kind]) =>
    cellsOf(layout, new RegExp(tile))
      .map((cell) => ({ cell, by: floors.map((floor) => floor.some((one) => facing(one.cell, cell))) }))
      .filter(({ by }) => by.includes(true))
      .map(
        ({ cell, by: [robot, human] }, index, { length }): Station => ({
          id: `${kind}-${index + 1}`,
          kind,
          label: `${phrase(phrases, `kitchen.${kind}`)}${length > 1 ? ` ${index + 1}` : ""}`,
          cell,
          reach: robot && human ? undefined : robot ? "robot" : "human",
        }),
      ),
  );
  const recipes = ordersOf(layout);
  const orders = recipes.map((ingredients) => {
    const [onions, tomatoes] = [countOf(ingredients, "onion"), countOf(ingredients, "tomato")];
    const sort = (some: Ingredient[]): string =>
      !some.includes("tomato") ? "onion" : some.includes("onion") ? "mixed" : "tomato";
    const isAlone = recipes.filter((other) => sort(other) === sort(ingredients)).length === 1;
    const label = phrase(phrases, `kitchen.${sort(ingredients)}Soup${isAlone ? "" : "Of"}`, {
      onions,
      tomatoes,
    });
    return {
      id: isAlone ? `${sort(ingredients)}-soup` : `soup-${onions}-${tomatoes}`,
      label,
      ingredients,
      value: recipeOf(layout, ingredients).value,
    };
  });
  const wordFor: Stations["wordFor"] = (item) =>
    item?.name === "soup"
      ? (orders.find(({ ingredients }) => ingredients.join() === item.ingredients.toSorted().join())?.id ??
        "slop")
      : item?.name;
  const placed = ([x, y]: Cell) => ({ x: x + 0.5, y: y + 0.5, z: 0 });
  const counted = (word: string | undefined) => (word ? { [word]: 1 } : {});

  function factsAt({ kind, cell }: Station, { items }: KitchenState): Entity["facts"] {
    const item = items[cell.join()];
    if (kind === "counter") return { ...counted(wordFor(item)), soup: Number(item?.name === "soup") };
    if (kind !== "pot") return STOCK[kind] ? { [STOCK[kind]]: ENDLESS } : {};
    const { ingredients = [], tick = -1 } = item?.name === "soup" ? item : {};
    return {
      onion: countOf(ingredients, "onion"),
      tomato: countOf(ingredients, "tomato"),
      cooking: tick >= 0,
    };
  }

  return {
    all,
    orders,
    wordFor,
    entities(state, served) {
      const free = all.filter(({ kind, cell }) => kind === "counter" && !state.items[cell.join()]);
      const listed = free
        .toSorted((a, b) => Number(Boolean(a.reach)) - Number(Boolean(b.reach)))
        .slice(0, FREE_COUNTERS);
      const places = all.map((station): Entity => {
        const { id, kind, label, cell, reach } = station;
        const isSpare = free.includes(station) && !listed.includes(station);
        const facts = {
          ...factsAt(station, state),
          kind: isSpare ? "spare" : kind,
          sizeM: 0.96,
          ...(reach && { reach }),
        };
        return { id, kind: "place", label, position: placed(cell), facts };
      });
      const cooks = [ROBOT, PERSON].flatMap((id, index): Entity[] => {
        const { position = [0, 0] as Cell, held } = state.players[index] ?? {};
        const word = wordFor(held);
        return [
          {
            id,
            kind: "person",
            label: id,
            position: placed(position),
            facts: { ...counted(word), holds: word ?? false },
          },
        ];
      });
      const soups = orders.map(
        ({ id, label, ingredients }): Entity => ({
          id,
          kind: "idea",
          label,
          facts: {
            kind: "soup",
            onion: countOf(ingredients, "onion"),
            tomato: countOf(ingredients, "tomato"),
          },
        }),
      );
      return [...places, ...cooks, ...soups, { id: "served", kind: "idea", label: "served", facts: served }];
    },
    board: ({ players, items }, score) => ({
      kind: "kitchen",
      widthM: layout.grid[0]?.length ?? 0,
      depthM: layout.grid.length,
      players,
      items,
      terrain: layout.grid.map((row) => row.replace(/\d/g, " ")),
      labels: Object.fromEntries(all.map(({ cell, label }) => [cell.join(), label])),
      orders,
      score,
    }),
  };
}
