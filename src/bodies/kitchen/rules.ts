import type { Cell, KitchenItem, KitchenState, Soup } from "../../contracts/boards.ts";
import { type Layout, recipeOf, tileAt } from "./layout.ts";

/** A direction, [0, 0] to stay, or a use of what the player faces. */
export type Action = Cell | "interact";

type Player = KitchenState["players"][number];

export const STAY: Cell = [0, 0];
const POT_HOLDS = 3;
const DISPENSED: Record<string, KitchenItem> = {
  O: { name: "onion" },
  T: { name: "tomato" },
  D: { name: "dish" },
};

export const plus = ([x, y]: Cell, [dx, dy]: Cell): Cell => [x + dx, y + dy];
export const isSameCell = (a: Cell, b: Cell): boolean => a[0] === b[0] && a[1] === b[1];
export const isReady = ({ tick, cookTicks }: Soup): boolean => tick >= 0 && tick >= cookTicks;

/** What the hand and the pot hold afterwards. */
function usePot(
  layout: Layout,
  held: KitchenItem | undefined,
  soup: Soup | undefined,
): [KitchenItem | undefined, Soup | undefined] {
  const isIdle = !soup || soup.tick < 0;
  if (!held)
    return [
      held,
      soup && isIdle ? { ...soup, tick: 0, cookTicks: recipeOf(layout, soup.ingredients).cookTicks } : soup,
    ];
  if (held.name === "dish") return soup && isReady(soup) ? [soup, undefined] : [held, soup];
  const ingredients = soup?.ingredients ?? [];
  if (held.name === "soup" || !isIdle || ingredients.length >= POT_HOLDS) return [held, soup];
  return [undefined, { name: "soup", ingredients: [...ingredients, held.name], tick: -1, cookTicks: -1 }];
}

function moved(
  layout: Layout,
  players: readonly Player[],
  actions: readonly Action[],
): { players: Player[]; collided: boolean } {
  const wished = players.map((player, index): Player => {
    const action = actions[index] ?? STAY;
    if (action === "interact" || isSameCell(action, STAY)) return player;
    const next = plus(player.position, action);
    return {
      ...player,
      orientation: action,
      position: tileAt(layout, next) === " " ? next : player.position,
    };
  });
  const was = (index: number): Cell => (players[index] as Player).position;
  const collided = wished.some(({ position }, one) =>
    wished.some(
      (other, two) =>
        one < two &&
        (isSameCell(position, other.position) ||
          (isSameCell(position, was(two)) && isSameCell(other.position, was(one)))),
    ),
  );
  // After a collision everybody has turned, and nobody has moved.
  return {
    collided,
    players: collided ? wished.map((player, index) => ({ ...player, position: was(index) })) : wished,
  };
}

/** One step of Overcooked-AI under its newer rule, by which a pot cooks only once somebody starts it. */
export function advance(
  layout: Layout,
  state: KitchenState,
  actions: readonly Action[],
): { state: KitchenState; served: Soup[]; reward: number; collided: boolean } {
  const items = new Map<string, KitchenItem | undefined>(Object.entries(state.items));
  const served: Soup[] = [];
  const handled = state.players.map((player, index): Player => {
    if (actions[index] !== "interact") return player;
    const cell = plus(player.position, player.orientation);
    const [tile, key] = [tileAt(layout, cell), cell.join()];
    let [held, item] = [player.held, items.get(key)];
    if (tile === "X" && !held !== !item) [held, item] = [item, held];
    else if (tile === "P") [held, item] = usePot(layout, held, item as Soup | undefined);
    else if (tile === "S" && held?.name === "soup") {
      served.push(held);
      held = undefined;
    } else held ??= DISPENSED[tile];
    items.set(key, item);
    return { ...player, held };
  });

  const { players, collided } = moved(layout, handled, actions);
  const cooked = [...items].flatMap(([key, item]): [string, KitchenItem][] =>
    item
      ? [
          [
            key,
            item.name === "soup" && item.tick >= 0 && !isReady(item)
              ? { ...item, tick: item.tick + 1 }
              : item,
          ],
        ]
      : [],
  );
  const reward = served.reduce((sum, { ingredients }) => sum + recipeOf(layout, ingredients).value, 0);
  return { state: { players, items: Object.fromEntries(cooked) }, served, reward, collided };
}
