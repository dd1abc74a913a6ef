// Workspaces for planners to learn from and to be tested on. One in five is for tests alone.

import { loadLanguage } from "../src/app/language.ts";
import { cellsOf, type Layout, ordersOf, startOf } from "../src/bodies/kitchen/layout.ts";
import { createStations } from "../src/bodies/kitchen/stations.ts";
import type { TableSpec } from "../src/bodies/table/spec.ts";
import { Tabletop } from "../src/bodies/table/tabletop.ts";
import { bareTableOf } from "../src/bodies/table/workbench/benchtop.ts";
import type { Ingredient, KitchenItem } from "../src/contracts/boards.ts";
import type { Entity } from "../src/contracts/world.ts";
import { type Facts, factsOf } from "../src/features/teamwork/facts.ts";
import { stateText } from "../src/features/teamwork/proposal.ts";
import type { SharedTask } from "../src/features/teamwork/task-files.ts";
import { renderBoard } from "../src/features/teamwork/workspace-picture.ts";
import { type Chance, createChance, shuffled } from "../src/math/chance.ts";
import { renderTable } from "./pictures.ts";

export type Split = "train" | "test";

/** A task's table or kitchen. */
export interface Scene {
  /** What the robot would know of it. */
  entities: Entity[];
  /** Its picture once the work has come to these facts, as a JPEG data URL. */
  render(facts: Facts, isPick: boolean): Promise<string>;
}

const { teamwork: phrases } = await loadLanguage();

const SYLLABLES =
  "a al am an ce co da di do fe fen in lo lol ma me mi ne ol pa pre pro ra ri sol ta te to tri va xi zo".split(
    " ",
  );

function splitOf(text: string): Split {
  const hash = [...text].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), 0);
  return createChance(hash).happens(0.2) ? "test" : "train";
}

/** Some of the things that may be chosen, moved among their places. In training, some have made-up names. */
export function layoutOf(task: SharedTask, split: Split, chance: Chance): TableSpec {
  const table = task.table as TableSpec;
  const kinds = Object.values(task.parameters).flat();
  const [stock, fixed] = [true, false].map((is) =>
    table.things.filter(({ kind = "" }) => kinds.includes(kind) === is),
  );
  const homes = [...new Set(stock?.map(({ at }) => at))];
  const madeUp = (): string =>
    Array.from({ length: chance.pick([2, 3, 4]) ?? 2 }, () => chance.pick(SYLLABLES)).join("");
  for (;;) {
    const renames = split === "train" && chance.happens(0.4);
    const things = shuffled(stock ?? [], chance)
      .slice(0, Math.ceil(chance.between(Object.keys(task.parameters).length, (stock?.length ?? 0) + 2)))
      .map(({ id, kind, at }) => ({ id: renames ? madeUp() : id, kind, at: chance.pick(homes) ?? at }));
    const reachOf = () => (chance.happens(0.2) ? chance.pick(["human", "robot"] as const) : undefined);
    const places = table.places.map((place) =>
      homes.includes(place.id) ? { ...place, reach: reachOf() ?? place.reach } : place,
    );
    const layout = {
      ...table,
      places,
      things: [...things.sort((a, b) => a.at.localeCompare(b.at)), ...(fixed ?? [])],
    };
    const ids = [...layout.things, ...places].map(({ id }) => id);
    const text = layout.things
      .map(({ id, at }) => `${id} ${at}`)
      .sort()
      .join();
    if (new Set(ids).size === ids.length && splitOf(text) === split) return layout;
  }
}

/** The kitchen with some of its stations doubled or taken out, before anybody has cooked in it or part of the way. */
function kitchenOf(kitchen: Layout, chance: Chance): Scene {
  const rebuilt = chance.happens(0.4);
  const grid = kitchen.grid.map((row) =>
    row.replace(/[XOTP]/g, (tile) => {
      if (!rebuilt || chance.happens(0.8)) return tile;
      return tile === "X" ? (chance.pick([..."XXXD"]) ?? tile) : "X";
    }),
  );
  const layout = { ...kitchen, grid };
  const recipe = (): Ingredient[] => chance.pick(ordersOf(layout)) ?? [];
  const soup = (ingredients: Ingredient[], tick: number): KitchenItem => ({
    name: "soup",
    ingredients,
    tick,
    cookTicks: 1,
  });
  const loose = (): KitchenItem =>
    chance.happens(0.15)
      ? soup(recipe(), 1)
      : { name: chance.pick(["onion", "tomato", "dish"] as const) ?? "dish" };
  const state = startOf(layout);
  if (chance.happens(0.8)) {
    for (const cell of cellsOf(layout, /P/).filter(() => chance.happens(0.45))) {
      const whole = recipe();
      const part = shuffled(whole, chance).slice(0, Math.ceil(chance.between(0, whole.length)));
      state.items[cell.join()] = soup(
        part,
        chance.happens(part.length === whole.length ? 0.6 : 0.05) ? 0 : -1,
      );
    }
    for (const cell of cellsOf(layout, /X/).filter(() => chance.happens(0.02)))
      state.items[cell.join()] = loose();
    for (const player of state.players.filter(() => chance.happens(0.35))) player.held = loose();
  }
  const stations = createStations(layout, phrases);
  const served = stations.orders
    .filter(() => chance.happens(0.1))
    .map(({ id }) => [id, chance.pick([1, 2, 3])]);
  return {
    entities: stations.entities(state, Object.fromEntries(served)),
    render: () => renderBoard(stations.board(state, 0)),
  };
}

export function sceneOf(task: SharedTask, split: Split, chance: Chance): Scene {
  while (task.kitchen) {
    const scene = kitchenOf(task.kitchen, chance);
    if (splitOf(stateText(factsOf(scene.entities))) === split) return scene;
  }
  const layout = layoutOf(task, split, chance);
  const colours = task.table?.things.map(({ colour }) => colour) ?? [];
  const painted = (): TableSpec => ({
    ...layout,
    things: layout.things.map((thing) => ({ ...thing, colour: chance.pick(colours) })),
  });
  return {
    entities: new Tabletop({ ...layout, places: [...layout.places, bareTableOf(layout)] }).entities(true),
    render: (facts, isPick) => renderTable(painted(), facts, isPick, chance),
  };
}
