import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { LAYOUT, type Layout, startOf } from "../src/bodies/kitchen/layout.ts";
import { type Action, advance } from "../src/bodies/kitchen/rules.ts";
import type { Cell, Ingredient, KitchenItem, KitchenState } from "../src/contracts/boards.ts";
import { type Benchmark, readSet } from "./benchmark.ts";

interface TheirItem {
  name: KitchenItem["name"];
  position: Cell;
  _ingredients?: { name: Ingredient }[];
  cooking_tick: number;
  cook_time: number;
}

interface TheirStep {
  state: {
    players: { position: Cell; orientation: Cell; held_object: TheirItem | null }[];
    objects: TheirItem[];
  };
  action: Action[];
  reward: number;
}

function itemOf({
  name,
  _ingredients = [],
  cooking_tick: tick,
  cook_time: cookTicks,
}: TheirItem): KitchenItem {
  return name === "soup"
    ? { name, ingredients: _ingredients.map((one) => one.name), tick, cookTicks }
    : { name };
}

function stateOf({ players, objects }: TheirStep["state"]): KitchenState {
  return {
    players: players.map(({ position, orientation, held_object: held }) => ({
      position,
      orientation,
      held: held ? itemOf(held) : undefined,
    })),
    items: Object.fromEntries(objects.map((item) => [item.position.join(), itemOf(item)])),
  };
}

const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

export const kitchen: Benchmark = {
  about: "Replays Overcooked-AI's recorded games through the kitchen's rules (needs --data)",
  async run({ data = "", record }) {
    const { folder, items: games } = await readSet<{ file: string; layout: string }>(data, "overcooked");
    const listed = Object.entries(JSON.parse(await readFile(join(data, "overcooked/layouts.json"), "utf8")));
    const layouts = new Map(listed.map(([name, layout]) => [name, LAYOUT.safeParse(layout).data]));
    const results = [];
    for (const { file, layout: name } of games) {
      const layout = layouts.get(name) as Layout;
      const steps: TheirStep[] = (await readFile(join(folder, file), "utf8"))
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      // Only the actions are taken from the recording, so one wrong step would spoil all that follow.
      let state = startOf(layout);
      let matched = 0;
      for (const step of steps) {
        const next = advance(layout, state, step.action);
        matched += Number(
          isDeepStrictEqual(plain(state), plain(stateOf(step.state))) && next.reward === step.reward,
        );
        state = next.state;
      }
      results.push({ file, steps: steps.length, matched });
      record(results.at(-1) as object);
    }
    return {
      games: results.length,
      steps: results.reduce((sum, { steps }) => sum + steps, 0),
      stepsMatched: results.reduce((sum, { matched }) => sum + matched, 0),
      layouts: layouts.size,
      layoutsRead: [...layouts.values()].filter(Boolean).length,
    };
  },
};
