import type { Catalogue } from "./catalogue.ts";
import { type Kit, QUARTER, SIDES } from "./kit.ts";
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
  STEEL,
  WALNUT,
  WATER,
  WHITE,
} from "./palette.ts";

/** `active` is on or open. */
export interface Look {
  paint?: string;
  active: boolean;
}

/** Things are drawn about twice life size, to be seen and pointed at from across the home. */
export type ThingModel = (kit: Kit, look: Look) => void;

const UPRIGHT = { turn: [QUARTER, 0, 0] } as const;

function fruit(usual: string): ThingModel {
  return (k, { paint = usual }) => {
    k.ball([0.1, 0.1, 0.092], paint, [0, 0, 0.09]);
    k.rod(0.008, 0.05, WALNUT, [0, 0, 0.17]);
    k.ball([0.04, 0.02, 0.008], LEAF, [0.035, 0, 0.2], { turn: [0, -0.5, 0] });
  };
}

export const THINGS: Catalogue<ThingModel> = {
  "cup, mug, coffee, tea"(k, { paint = WHITE }) {
    k.rod([0.078, 0.098], 0.19, paint);
    k.ring(0.09, 0.011, mix(paint, WHITE, 0.25), [0, 0, 0.19]);
    k.rod(0.082, 0.004, mix(paint, "#000", 0.75), [0, 0, 0.19]);
    k.ring(0.05, 0.016, paint, [0.105, 0, 0.1], UPRIGHT);
  },
  "glass, tumbler, vase"(k, { paint = WATER }) {
    k.rod([0.06, 0.082], 0.22, mix(paint, WHITE, 0.3));
    k.rod(0.07, 0.004, paint, [0, 0, 0.22]);
  },
  "bottle, water, wine, soap, shampoo"(k, { paint = "#69bde6" }) {
    k.rod(0.068, 0.22, paint);
    k.rod(0.071, 0.09, WHITE, [0, 0, 0.07]);
    k.rod([0.068, 0.028], 0.07, paint, [0, 0, 0.22]);
    k.rod(0.032, 0.05, DENIM, [0, 0, 0.29]);
  },
  "can, soda, coke, beer, jar, tin"(k, { paint = "#d6453a" }) {
    k.rod(0.068, 0.19, paint);
    k.rod(0.07, 0.05, WHITE, [0, 0, 0.07]);
    k.rod(0.06, 0.015, STEEL, [0, 0, 0.19]);
  },
  "medicine, pill, medication, pill bottle, ibuprofen, aspirin"(k, { paint = "#f09a3c" }) {
    k.rod(0.07, 0.16, paint);
    k.rod(0.072, 0.08, WHITE, [0, 0, 0.04]);
    k.rod(0.078, 0.045, WHITE, [0, 0, 0.16]);
    k.box([0.09, 0.028, 0.004], "#e5392f", [0, 0, 0.205]);
    k.box([0.028, 0.09, 0.004], "#e5392f", [0, 0, 0.205]);
  },
  "milk, juice, carton, cereal"(k, { paint = WHITE }) {
    k.box([0.13, 0.13, 0.24], paint);
    k.box([0.134, 0.134, 0.09], DENIM, [0, 0, 0.07]);
    k.box([0.128, 0.09, 0.09], paint, [0, 0.032, 0.208], { turn: [QUARTER / 2, 0, 0] });
  },
  "apple, tomato, peach": fruit("#dd4436"),
  "orange, tangerine": fruit("#f58a2e"),
  "lemon, pear, lime": fruit("#dfd446"),
  banana(k, { paint = "#f7d440" }) {
    k.ring(0.16, 0.04, paint, [0, -0.11, 0.04], { arc: 1.9, turn: [0, 0, 0.62] });
    for (const side of SIDES) k.ball(0.036, WALNUT, [side * 0.13, -0.017, 0.04]);
  },
  "bread, loaf, sandwich, cake"(k, { paint = OAK }) {
    k.box([0.28, 0.15, 0.13], paint, [0, 0, 0], { round: 0.055 });
    for (const x of [-0.07, 0, 0.07])
      k.box([0.018, 0.09, 0.006], CREAM, [x, 0, 0.127], { turn: [0, 0, 0.4] });
  },
  "book, notebook, magazine, newspaper, diary"(k, { paint = DENIM }) {
    const turn = [0, 0, 0.2] as const;
    k.box([0.2, 0.27, 0.05], WHITE, [0.004, 0, 0.01], { turn });
    for (const z of [0, 0.058]) k.box([0.22, 0.29, 0.012], paint, [0, 0, z], { turn });
    k.box([0.13, 0.05, 0.003], CREAM, [-0.012, 0.06, 0.07], { turn });
  },
  "plate, dish"(k, { paint = WHITE }) {
    k.rod([0.1, 0.16], 0.03, paint);
    k.ring(0.15, 0.01, DENIM, [0, 0, 0.03]);
  },
  "bowl, basket, pot, pan"(k, { paint = CREAM }) {
    k.rod([0.07, 0.145], 0.11, paint);
    k.rod(0.128, 0.003, mix(paint, "#000", 0.4), [0, 0, 0.11]);
  },
  "phone, mobile, smartphone, cellphone, tablet"(k, { paint = CHARCOAL }) {
    k.box([0.14, 0.26, 0.03], paint, [0, 0, 0], { round: 0.014, turn: [0, 0, -0.3] });
    k.box([0.115, 0.22, 0.003], "#7fb9f0", [0, 0, 0.03], { glow: true, turn: [0, 0, -0.3] });
  },
  "remote, remote control, controller"(k, { paint = CHARCOAL }) {
    k.box([0.1, 0.29, 0.04], paint, [0, 0, 0], { round: 0.018 });
    k.rod(0.02, 0.008, "#e5392f", [0, 0.1, 0.04]);
    for (const y of [0.03, -0.03, -0.09]) k.box([0.06, 0.028, 0.008], STEEL, [0, y, 0.04]);
  },
  "laptop, computer"(k, { paint = STEEL, active }) {
    k.box([0.38, 0.26, 0.02], paint);
    k.box([0.32, 0.12, 0.004], CHARCOAL, [0, 0.04, 0.02]);
    k.box([0.38, 0.015, 0.26], paint, [0, 0.13, 0.01], { turn: [-0.3, 0, 0] });
    const screen = active ? "#9fd4ff" : CHARCOAL;
    k.box([0.34, 0.006, 0.22], screen, [0, 0.126, 0.03], { turn: [-0.3, 0, 0], glow: active });
  },
  key(k, { paint = MUSTARD }) {
    k.ring(0.05, 0.018, paint, [-0.08, 0, 0.02]);
    k.box([0.18, 0.03, 0.025], paint, [0.05, 0, 0.005]);
    for (const x of [0.075, 0.125]) k.box([0.028, 0.05, 0.025], paint, [x, -0.03, 0.005]);
  },
  "glasses, spectacles, sunglasses"(k, { paint = CHARCOAL }) {
    for (const side of SIDES) {
      k.ring(0.055, 0.012, paint, [side * 0.068, -0.06, 0.065], UPRIGHT);
      k.box([0.014, 0.18, 0.014], paint, [side * 0.125, 0.03, 0.06]);
    }
  },
  "towel, cloth, blanket, napkin, shirt"(k, { paint = "#8ec9d6" }) {
    for (const z of [0, 0.05]) k.box([0.29, 0.21, 0.055], paint, [0, 0, z], { round: 0.025 });
    k.box([0.03, 0.17, 0.004], WHITE, [0.08, 0, 0.104]);
  },
  "pillow, cushion"(k, { paint = MUSTARD }) {
    k.box([0.34, 0.28, 0.12], paint, [0, 0, 0], { round: 0.06 });
  },
  sponge(k, { paint = "#f7d440" }) {
    k.box([0.2, 0.13, 0.06], paint, [0, 0, 0], { round: 0.015 });
    k.box([0.2, 0.13, 0.025], LEAF, [0, 0, 0.058], { round: 0.01 });
  },
  "knife, fork, spoon, pen, pencil, toothbrush, screwdriver"(k, { paint = CHARCOAL }) {
    k.box([0.14, 0.045, 0.035], paint, [-0.09, 0, 0], { round: 0.014 });
    k.ball([0.12, 0.034, 0.01], STEEL, [0.07, 0, 0.018]);
  },
  ball(k, { paint = CLAY }) {
    k.ball(0.12, paint, [0, 0, 0.12]);
    k.ring(0.115, 0.012, WHITE, [0, 0, 0.12], { turn: [0.8, 0.3, 0] });
  },
  "teddy, bear, toy, doll"(k, { paint = "#b9834f" }) {
    k.ball([0.095, 0.085, 0.11], paint, [0, 0, 0.1]);
    k.ball(0.078, paint, [0, -0.01, 0.25]);
    k.ball(0.032, CREAM, [0, -0.075, 0.24]);
    for (const side of SIDES) {
      k.ball(0.032, paint, [side * 0.06, 0, 0.315]);
      k.ball([0.036, 0.07, 0.036], paint, [side * 0.07, -0.08, 0.036]);
    }
  },
  "box, parcel, package, wallet, bag"(k, { paint = OAK }) {
    k.box([0.24, 0.19, 0.16], paint, [0, 0, 0], { round: 0.01 });
    k.box([0.045, 0.194, 0.163], CREAM);
  },
  "kettle, teapot, coffee machine, coffee maker"(k, { paint = STEEL, active }) {
    k.rod(0.115, 0.025, active ? "#ff8a4c" : CHARCOAL, [0, 0, 0], { glow: active });
    k.rod([0.11, 0.075], 0.2, paint, [0, 0, 0.025]);
    k.ball(0.022, CHARCOAL, [0, 0, 0.235]);
    k.ring(0.06, 0.015, CHARCOAL, [0.11, 0, 0.14], UPRIGHT);
    k.rod([0.03, 0.016], 0.11, paint, [-0.075, 0, 0.13], { turn: [0, -0.8, 0] });
    if (active)
      for (const n of [1, 2, 3]) k.ball(0.018 * n, "#fff", [-0.16, 0, 0.17 + 0.08 * n], { glow: true });
  },
  "microwave, toaster"(k, { paint = WHITE, active }) {
    k.box([0.46, 0.32, 0.27], paint, [0, 0, 0], { round: 0.02 });
    k.box([0.29, 0.01, 0.19], active ? LAMPLIGHT : CHARCOAL, [-0.05, -0.16, 0.04], { glow: active });
    k.rod(0.025, 0.02, CHARCOAL, [0.16, -0.155, 0.17], UPRIGHT);
  },
  "radio, speaker, stereo"(k, { paint = CLAY, active }) {
    k.box([0.32, 0.13, 0.19], paint, [0, 0, 0], { round: 0.03 });
    k.rod(0.06, 0.01, CHARCOAL, [-0.07, -0.062, 0.095], UPRIGHT);
    k.box([0.1, 0.01, 0.05], active ? "#7dffb0" : CREAM, [0.07, -0.065, 0.1], { glow: active });
    k.rod(0.006, 0.2, STEEL, [0.1, 0, 0.18], { turn: [0, 0.4, 0] });
  },
  "tv, television, monitor, screen"(k, { paint = CHARCOAL, active }) {
    k.box([0.45, 0.2, 0.025], paint);
    k.box([0.08, 0.04, 0.1], paint);
    k.box([1.15, 0.05, 0.68], paint, [0, 0, 0.08], { round: 0.015 });
    k.box([1.08, 0.01, 0.61], active ? "#8fd3ff" : "#1b2026", [0, -0.025, 0.115], { glow: true });
    if (!active) return;
    k.box([1.08, 0.01, 0.2], "#6cc47c", [0, -0.029, 0.115], { glow: true });
    k.rod(0.09, 0.01, "#fff2a8", [0.28, -0.026, 0.55], { ...UPRIGHT, glow: true });
  },
  "lamp, light"(k, { paint = "#cfc3ac", active }) {
    k.ball([0.08, 0.08, 0.1], CLAY, [0, 0, 0.09]);
    k.rod(0.012, 0.1, CHARCOAL, [0, 0, 0.17]);
    k.rod([0.16, 0.1], 0.19, active ? LAMPLIGHT : paint, [0, 0, 0.25], { glow: active });
  },
  "plant, flower, fern"(k, { paint = LEAF }) {
    k.rod([0.06, 0.085], 0.13, CLAY);
    for (let leaf = 0; leaf < 6; leaf++) {
      const at = [0.06 * Math.cos(leaf), 0.06 * Math.sin(leaf), 0.23] as const;
      k.ball([0.016, 0.045, 0.12], mix(paint, MUSTARD, 0.08 * (leaf % 3)), at, { turn: [0, 0.5, leaf] });
    }
  },
};

/** For a label that has no model. The room shows its name beside it. */
export const plainThing: ThingModel = (k, { paint = STEEL, active }) => {
  k.box([0.19, 0.19, 0.17], paint, [0, 0, 0], { round: 0.04 });
  k.rod(0.05, 0.012, active ? LAMPLIGHT : mix(paint, WHITE, 0.6), [0, 0, 0.168], { glow: active });
};
