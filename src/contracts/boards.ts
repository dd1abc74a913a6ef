import type { Point } from "../math/geometry.ts";
import type { Disturbance } from "./arm.ts";

/** The truth of a tabletop, for drawing. Positions are metres from its far left corner, as the person faces it. */
export interface TableBoard {
  kind: "table";
  widthM: number;
  depthM: number;
  places: (Point & {
    id: string;
    label: string;
    widthM: number;
    depthM: number;
    action?: string;
    reach?: string;
  })[];
  things: (Point & { id: string; label: string; colour?: string; at: string; marks: string[] })[];
  hands: Record<"robot" | "person", Point>;
}

/** One piece of the workbench, as MuJoCo has it. A capsule and a cylinder run along their own z. */
export interface Solid {
  shape: "box" | "sphere" | "capsule" | "cylinder";
  /** Half its sides, or its radius and half its length. */
  size: number[];
  position: number[];
  /** Its rotation matrix, row by row. */
  axes: number[];
  rgb: number[];
  thing?: string;
}

export type Cell = [x: number, y: number];
export type Ingredient = "onion" | "tomato";

export interface Soup {
  name: "soup";
  ingredients: Ingredient[];
  /** How long it has cooked; -1 before it is started. */
  tick: number;
  cookTicks: number;
}

export type KitchenItem = { name: Ingredient | "dish" } | Soup;

export interface KitchenState {
  players: { position: Cell; orientation: Cell; held?: KitchenItem }[];
  /** What lies on each counter and in each pot, by "x,y". */
  items: Record<string, KitchenItem>;
}

/** The robot is the first player. A cell is one metre. */
export interface KitchenBoard extends KitchenState {
  kind: "kitchen";
  widthM: number;
  depthM: number;
  terrain: string[];
  /** The stations' names, by "x,y". */
  labels: Record<string, string>;
  orders: { id: string; label: string; ingredients: Ingredient[]; value: number }[];
  score: number;
}

export const KEYS = ["up", "down", "left", "right", "interact"] as const;

declare module "../core/timeline.ts" {
  interface Topics {
    "board.changed": TableBoard | KitchenBoard;
    /**
     * The person plays: a key in the kitchen; on a table, a thing to take, a place to put it, or a place's action; on
     * the workbench also what is to happen to the next thing that the robot goes for.
     */
    "board.played":
      | { key: (typeof KEYS)[number] }
      | { take: string }
      | { put: string }
      | { use: string }
      | { disturb: Disturbance | null };
    "workbench.posed": { solids: Solid[]; nextDisturbance?: Disturbance };
  }
}
