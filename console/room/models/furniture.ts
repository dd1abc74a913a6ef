import type { Catalogue } from "./catalogue.ts";
import { type Kit, SIDES } from "./kit.ts";
import {
  CHARCOAL,
  CLAY,
  CREAM,
  DENIM,
  LAMPLIGHT,
  LEAF,
  MUSTARD,
  mix,
  OAK,
  SAGE,
  STEEL,
  WALNUT,
  WATER,
  WHITE,
} from "./palette.ts";
import type { Look } from "./things.ts";

/** Width across the front, depth, height, and the height at which things rest, all in metres. */
export interface Piece extends Look {
  w: number;
  d: number;
  h: number;
  surface: number;
}

export type FurnitureModel = (kit: Kit, piece: Piece) => void;

/** How far an open cupboard slides its shelf out, as a share of its depth, to show what is on it. */
export const PULL_OUT = 0.8;

const SPINES = [CLAY, DENIM, MUSTARD, SAGE, CREAM, "#b5544b", "#55706b"];

function legs(k: Kit, { w, d }: Piece, height: number, colour: string): void {
  for (const x of SIDES) {
    for (const y of SIDES) k.rod([0.022, 0.034], height, colour, [x * (w / 2 - 0.08), y * (d / 2 - 0.08), 0]);
  }
}

/** Doors or drawers across the front, about half a metre each. */
function fronts(k: Kit, { w, d }: Piece, from: number, to: number, paint: string): void {
  const count = Math.max(1, Math.round(w / 0.5));
  for (let index = 0; index < count; index++) {
    const x = ((index + 0.5) / count - 0.5) * w;
    k.box([w / count - 0.04, 0.02, to - from - 0.04], mix(paint, WHITE, 0.16), [x, -d / 2, from + 0.02]);
    k.box([0.14, 0.025, 0.022], CHARCOAL, [x, -d / 2 - 0.02, to - 0.12]);
  }
}

/** The front of something that stands open: a door swung wide, and a shelf slid out. */
function opened(k: Kit, { w, d, h, surface }: Piece, paint: string, inside: string): void {
  const door = Math.min(w, 0.6);
  k.box([w - 0.1, 0.01, h - 0.24], inside, [0, -d / 2, 0.14], { glow: true });
  k.box([0.04, door, h - 0.18], paint, [0.02 - w / 2, -(d + door) / 2, 0.1]);
  if (surface < h)
    k.box([w - 0.14, d * PULL_OUT, 0.025], WHITE, [0, -d * (0.5 + PULL_OUT / 2), surface - 0.025]);
}

function unit(k: Kit, piece: Piece): void {
  const { w, d, h, surface, paint = SAGE, active } = piece;
  k.box([w - 0.02, d - 0.1, 0.1], mix(paint, "#000", 0.7));
  k.box([w, d, h - 0.15], paint, [0, 0, 0.1]);
  k.box([w + 0.02, d + 0.04, 0.05], WHITE, [0, -0.01, h - 0.05]);
  if (active && surface < h) opened(k, piece, paint, "#5b4a3a");
  else fronts(k, piece, 0.1, h - 0.05, paint);
}

function seat(usual: string): FurnitureModel {
  return (k, piece) => {
    const { w, d, h, paint = usual } = piece;
    const top = Math.min(piece.surface, h);
    const back = Math.max(h, top + 0.3);
    const count = Math.max(1, Math.round((w - 0.3) / 0.8));
    const each = (w - 0.32) / count;
    legs(k, piece, 0.12, WALNUT);
    k.box([w - 0.04, d - 0.04, top - 0.2], paint, [0, 0, 0.1], { round: 0.04 });
    k.box([w, 0.22, back - 0.1], paint, [0, d / 2 - 0.11, 0.1], { round: 0.09 });
    for (const side of SIDES) {
      k.box([0.18, d, top + 0.08], paint, [side * (w / 2 - 0.09), 0, 0.1], { round: 0.08 });
      if (count === 1) continue;
      const at = [side * (w / 2 - 0.4), d / 2 - 0.36, top] as const;
      k.box([0.38, 0.13, 0.36], side < 0 ? MUSTARD : CREAM, at, { round: 0.06, turn: [-0.3, 0, 0] });
    }
    for (let index = 0; index < count; index++) {
      const at = [(index + 0.5 - count / 2) * each, -0.1, top - 0.14] as const;
      k.box([each - 0.01, d - 0.2, 0.14], mix(paint, WHITE, 0.12), at, { round: 0.05 });
    }
  };
}

function books(k: Kit, fromX: number, toX: number, z: number, tallest: number, depth: number): void {
  for (let x = fromX, n = Math.round(9 * z); x < toX; n++) {
    const width = 0.05 + 0.015 * (n % 3);
    const size = [width - 0.006, depth, tallest * (1 - 0.09 * ((n * 5) % 4))] as const;
    k.box(size, SPINES[(n * 3) % SPINES.length] ?? CREAM, [x + width / 2, 0, z]);
    x += width;
  }
}

const table: FurnitureModel = (k, piece) => {
  const { w, d, surface, paint = surface < 0.6 ? WALNUT : "#b98552" } = piece;
  legs(k, piece, surface - 0.05, mix(paint, "#000", 0.3));
  k.box([w, d, 0.06], paint, [0, 0, surface - 0.06], { round: 0.028 });
  if (surface >= 0.6) k.box([w * 0.8, d * 0.5, 0.003], CREAM, [0, 0, surface]);
};

export const FURNITURE: Catalogue<FurnitureModel> = {
  "table, bench, workbench, stool, tray": table,
  desk(k, piece) {
    const { w, d, surface, paint = OAK } = piece;
    legs(k, piece, surface - 0.04, WHITE);
    k.box([w, d, 0.05], paint, [0, 0, surface - 0.05], { round: 0.02 });
    k.box([w * 0.32, d - 0.08, surface * 0.5], WHITE, [w * 0.3, 0, surface * 0.5 - 0.05]);
    for (const z of [0.58, 0.8]) k.box([0.14, 0.02, 0.02], CHARCOAL, [w * 0.3, 0.03 - d / 2, surface * z]);
  },
  "counter, countertop, worktop, cupboard, cabinet, island, kitchen, dishwasher, pantry": unit,
  "sink, basin, washbasin"(k, piece) {
    const { w, d, h, active } = piece;
    unit(k, { ...piece, active: false });
    k.box([w * 0.66, d * 0.66, 0.006], STEEL, [0, -0.03, h]);
    k.box([w * 0.58, d * 0.54, 0.008], active ? WATER : "#7f8c95", [0, -0.03, h]);
    k.rod(0.018, 0.22, STEEL, [0, d * 0.38, h]);
    k.ring(0.08, 0.018, STEEL, [0, d * 0.38 - 0.08, h + 0.22], {
      arc: Math.PI,
      turn: [Math.PI / 2, 0, Math.PI / 2],
    });
    if (active) k.rod(0.014, 0.22, WATER, [0, d * 0.38 - 0.16, h], { glow: true });
  },
  "stove, oven, cooker, hob"(k, piece) {
    const { w, d, h, active } = piece;
    unit(k, { ...piece, paint: piece.paint ?? STEEL, active: false });
    k.box([w * 0.7, 0.02, h * 0.4], CHARCOAL, [0, -d / 2 - 0.015, h * 0.22]);
    for (const x of SIDES) {
      for (const y of SIDES) {
        k.rod(d * 0.17, 0.008, active ? "#ff6a3c" : CHARCOAL, [x * w * 0.22, y * d * 0.22, h], {
          glow: active,
        });
      }
    }
  },
  "fridge, refrigerator, freezer, wardrobe, closet, locker"(k, piece) {
    const { w, d, h, paint = "#e4edee", active } = piece;
    k.box([w, d, h], paint, [0, 0, 0], { round: 0.05 });
    if (active) return opened(k, piece, paint, "#fff6cf");
    k.box([w - 0.06, 0.01, 0.02], STEEL, [0, -d / 2, h * 0.36]);
    for (const z of [0.16, 0.44])
      k.box([0.035, 0.05, h * 0.16], "#87929a", [w / 2 - 0.11, -d / 2 - 0.02, h * z]);
    k.box([0.15, 0.01, 0.18], MUSTARD, [-w * 0.15, -d / 2, h * 0.7], { turn: [0, 0.12, 0] });
  },
  "sideboard, dresser, nightstand, bedside table, drawer, chest, stand"(k, piece) {
    const { w, d, h, paint = WALNUT, active } = piece;
    legs(k, piece, 0.14, CHARCOAL);
    k.box([w, d, h - 0.13], paint, [0, 0, 0.13], { round: 0.02 });
    if (active) opened(k, piece, paint, "#5b4a3a");
    else fronts(k, piece, 0.14, h - 0.01, paint);
  },
  // Nothing is built above the surface but the back, so that what rests there shows from above.
  "shelf, shelves, bookshelf, bookcase, rack"(k, { w, d, h, surface, paint = OAK }) {
    const levels = Math.max(1, Math.round(surface / 0.45));
    const gap = (surface - 0.09) / levels;
    k.box([w, 0.03, h], mix(paint, CREAM, 0.55), [0, d / 2 - 0.015, 0]);
    for (const side of SIDES) k.box([0.045, d, surface], paint, [side * (w / 2 - 0.02), 0, 0]);
    for (const side of SIDES) k.box([0.05, 0.07, h], paint, [side * (w / 2 - 0.02), d / 2 - 0.03, 0]);
    k.box([w, 0.1, 0.04], paint, [0, d / 2 - 0.045, h - 0.035]);
    for (let level = 0; level <= levels; level++) {
      const z = 0.05 + level * gap;
      k.box([w - 0.05, d, 0.04], paint, [0, 0.001, z]);
      const [from, to] = level % 2 ? [-w * 0.1, w / 2 - 0.12] : [0.06 - w / 2, w * 0.2];
      if (level < levels) books(k, from, to, z + 0.04, gap * 0.7, d * 0.8);
    }
  },
  "sofa, couch, settee": seat("#5d8f92"),
  "armchair, chair, seat": seat("#dfa043"),
  "bed, cot"(k, { w, d, surface, paint = "#d98b6c" }) {
    k.box([w, d, surface * 0.5], WALNUT, [0, 0, 0.04], { round: 0.03 });
    k.box([w, 0.09, surface + 0.45], WALNUT, [0, d / 2 - 0.045, 0], { round: 0.04 });
    k.box([w - 0.08, d - 0.12, surface * 0.5], WHITE, [0, -0.02, surface * 0.46], { round: 0.08 });
    k.box([w - 0.02, d * 0.64, surface * 0.5], paint, [0, -d * 0.175, surface * 0.5], { round: 0.08 });
    k.box([w, 0.24, surface * 0.45], CREAM, [0, d * 0.13, surface * 0.58], { round: 0.06 });
    for (const side of w > 1.2 ? SIDES : [0]) {
      k.box([0.58, 0.36, 0.15], WHITE, [side * w * 0.23, d / 2 - 0.34, surface - 0.04], { round: 0.072 });
    }
  },
  "bin, trash, can, basket, bucket, hamper"(k, { w, d, h, paint = "#8794a0" }) {
    const radius = Math.min(w, d) / 2;
    k.rod([radius * 0.8, radius], h - 0.02, paint);
    k.rod(radius * 0.9, 0.004, CHARCOAL, [0, 0, h - 0.02]);
    k.ring(radius * 0.96, 0.02, mix(paint, WHITE, 0.4), [0, 0, h - 0.02]);
  },
  "lamp, light"(k, { w, d, h, paint = "#cfc3ac", active }) {
    const radius = Math.min(w, d, 0.6) / 2;
    k.rod(radius * 0.7, 0.03, CHARCOAL);
    k.rod(0.015, h * 0.8, CHARCOAL);
    k.rod([radius, radius * 0.65], h * 0.22, active ? LAMPLIGHT : paint, [0, 0, h * 0.78], { glow: active });
  },
  plant(k, { w, d, h, paint = LEAF }) {
    const radius = Math.min(w, d) / 2;
    k.rod([radius * 0.5, radius * 0.7], h * 0.3, CLAY);
    for (let leaf = 0; leaf < 7; leaf++) {
      const at = [radius * 0.45 * Math.cos(leaf), radius * 0.45 * Math.sin(leaf), h * 0.62] as const;
      k.ball([0.03, radius * 0.4, h * 0.38], mix(paint, MUSTARD, 0.07 * (leaf % 3)), at, {
        turn: [0, 0.35, leaf],
      });
    }
  },
};

/** For a label that has no model: a plinth with a lamp that shows its state. The room shows its name. */
export const plainFurniture: FurnitureModel = (k, piece) => {
  const { w, d, h, surface, paint = STEEL, active } = piece;
  const top = Math.min(h, surface);
  k.box([w - 0.06, d - 0.06, top - 0.04], mix(paint, CREAM, 0.3), [0, 0, 0], { round: 0.04 });
  k.box([w, d, 0.05], WHITE, [0, 0, top - 0.05], { round: 0.02 });
  if (h > top) k.box([w - 0.06, 0.08, h], mix(paint, CREAM, 0.3), [0, d / 2 - 0.04, 0], { round: 0.03 });
  k.box([w * 0.4, 0.02, 0.04], active ? "#7dffb0" : CHARCOAL, [0, 0.03 - d / 2, top * 0.72], {
    glow: active,
  });
};
