import { expect, test } from "vitest";
import type { KitchenState } from "../../contracts/boards.ts";
import { LAYOUT, startOf } from "./layout.ts";
import { type Action, advance, STAY } from "./rules.ts";

const layout = LAYOUT.parse({
  grid: ["XPXXX", "O1 2D", "XSXXX"],
  start_all_orders: [{ ingredients: ["onion"] }],
  cook_time: 12,
});
const ACTIONS: Record<string, Action> = {
  u: [0, -1],
  d: [0, 1],
  l: [-1, 0],
  r: [1, 0],
  x: "interact",
  ".": STAY,
};

function play(first: string, second = "", from = startOf(layout)) {
  let [state, score]: [KitchenState, number] = [from, 0];
  for (const [index, key] of [...first].entries()) {
    const next = advance(layout, state, [ACTIONS[key] ?? STAY, ACTIONS[second[index] ?? "."] ?? STAY]);
    [state, score] = [next.state, score + next.reward];
  }
  return { ...state, score };
}

test("a soup cooks only once it is started, is plated only when ready, and scores only if it was ordered", () => {
  expect(play("lxux....").items["1,0"]).toMatchObject({ ingredients: ["onion"], tick: -1 });
  // The second cook passes a dish over the counter.
  const withDish = (filling: string) =>
    play(`${filling}x....ruxlu`, `${".".repeat(filling.length - 4)}rxluxr`.padEnd(40, "."));
  const early = play("x", "", withDish("lxux"));
  expect(early.players[0]?.held).toEqual({ name: "dish" });
  expect(play("..xdx", "", early).score).toBe(20);
  const unordered = play("...xdx", "", withDish("lxuxlxux"));
  expect([unordered.score, unordered.players[0]?.held, unordered.items]).toEqual([0, undefined, {}]);
});

test("cooks who would meet or swap places both stay, and both turn", () => {
  const met = play("r", "l");
  expect(met.players).toMatchObject([
    { position: [1, 1], orientation: [1, 0] },
    { position: [3, 1], orientation: [-1, 0] },
  ]);
  expect(play("rr", ".l").players.map(({ position }) => position)).toEqual([
    [2, 1],
    [3, 1],
  ]);
});
