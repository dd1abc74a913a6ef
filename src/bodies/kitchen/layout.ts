import { z } from "zod";
import type { Cell, Ingredient, KitchenState } from "../../contracts/boards.ts";

const orders = z
  .array(
    z.object({
      ingredients: z
        .array(z.enum(["onion", "tomato"]))
        .min(1)
        .max(3),
    }),
  )
  .max(20);
const amount = z.number().min(0).max(10_000);

/** A layout as Overcooked-AI writes it, with its grid as rows. Its keys for training are ignored. */
export const LAYOUT = z
  .object({
    grid: z
      .array(
        z
          .string()
          .regex(/^[XOTDPS 1-9]{3,40}$/, "may hold only X, O, T, D, P, S, spaces and players' digits"),
      )
      .min(3)
      .max(40),
    start_all_orders: orders.default([]),
    start_bonus_orders: orders.default([]),
    recipe_values: z.array(amount).optional(),
    recipe_times: z.array(amount).optional(),
    delivery_reward: amount.optional(),
    cook_time: amount.optional(),
    onion_value: amount.optional(),
    tomato_value: amount.optional(),
    onion_time: amount.optional(),
    tomato_time: amount.optional(),
    order_bonus: amount.default(2),
  })
  .refine(({ grid }) => grid.every((row) => row.length === grid[0]?.length), {
    path: ["grid"],
    error: "The rows differ in length. Pad them with X.",
  });

export type Layout = z.output<typeof LAYOUT>;

export interface Recipe {
  ingredients: Ingredient[];
  cookTicks: number;
  /** 0 for one that nobody has ordered. */
  value: number;
}

/** The game's value, and its cooking time, for a recipe that a layout says nothing of. */
const USUAL = 20;

const keyOf = (ingredients: readonly Ingredient[]): string => ingredients.toSorted().join();

/** With no orders, every recipe is one. */
export function ordersOf({ start_all_orders: listed }: Layout): Ingredient[][] {
  const every = [1, 2, 3].flatMap((size) =>
    Array.from({ length: size + 1 }, (_, tomatoes) =>
      Array.from({ length: size }, (_, index): Ingredient => (index < size - tomatoes ? "onion" : "tomato")),
    ),
  );
  return listed.length > 0 ? listed.map(({ ingredients }) => ingredients.toSorted()) : every;
}

export function recipeOf(layout: Layout, ingredients: readonly Ingredient[]): Recipe {
  const index = ordersOf(layout).findIndex((order) => keyOf(order) === keyOf(ingredients));
  const summed = (onion?: number, tomato?: number): number | undefined =>
    onion && tomato
      ? ingredients.reduce((sum, one) => sum + (one === "onion" ? onion : tomato), 0)
      : undefined;
  const value =
    layout.delivery_reward ||
    layout.recipe_values?.[index] ||
    summed(layout.onion_value, layout.tomato_value) ||
    USUAL;
  const isBonus = layout.start_bonus_orders.some((order) => keyOf(order.ingredients) === keyOf(ingredients));
  return {
    ingredients: ingredients.toSorted(),
    cookTicks:
      layout.cook_time ||
      layout.recipe_times?.[index] ||
      summed(layout.onion_time, layout.tomato_time) ||
      USUAL,
    value: index < 0 ? 0 : value * (isBonus ? layout.order_bonus : 1),
  };
}

export const tileAt = ({ grid }: Layout, [x, y]: Cell): string => grid[y]?.[x]?.replace(/\d/, " ") ?? "X";

export function cellsOf({ grid }: Layout, tiles: RegExp): Cell[] {
  return grid.flatMap((row, y) => [...row].flatMap((tile, x): Cell[] => (tiles.test(tile) ? [[x, y]] : [])));
}

export function startOf(layout: Layout): KitchenState {
  const cells = [..."123456789"].flatMap((digit) => cellsOf(layout, new RegExp(digit)));
  return { players: cells.map((position) => ({ position, orientation: [0, -1] })), items: {} };
}
