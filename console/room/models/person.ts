import type { Group } from "three";
import { model, QUARTER, SIDES, type Triple } from "./kit.ts";
import { CHARCOAL, WHITE } from "./palette.ts";

const SKIN = "#d9a27c";
const HAIR = "#4a3328";
const JUMPER = "#7a66dc";
const TROUSERS = "#3f4d66";

/** Where the person holds their nth thing. It is out to the side, where it shows from behind. */
export function handAt(index: number): Triple {
  return [index % 2 ? 0.36 : -0.36, -0.27, 1 + 0.22 * Math.floor(index / 2)];
}

/** `holding` is how many things they have, which raises their hands. */
export function personModel(holding: number): Group {
  return model((k) => {
    k.box([0.42, 0.25, 0.6], JUMPER, [0, 0, 0.74], { round: 0.11 });
    k.rod(0.055, 0.1, SKIN, [0, 0, 1.3]);
    k.ball([0.15, 0.15, 0.165], SKIN, [0, 0, 1.5]);
    k.ball([0.162, 0.155, 0.15], HAIR, [0, 0.03, 1.54]);
    k.ball(0.07, HAIR, [0, 0.15, 1.64]);
    SIDES.forEach((side, hand) => {
      k.rod([0.065, 0.092], 0.76, TROUSERS, [side * 0.1, 0, 0.05]);
      k.box([0.13, 0.26, 0.09], WHITE, [side * 0.1, -0.04, 0], { round: 0.04 });
      k.ball(0.016, CHARCOAL, [side * 0.055, -0.138, 1.5]);
      k.ball(0.068, JUMPER, [side * 0.22, 0, 1.24]);
      k.rod([0.055, 0.066], 0.29, JUMPER, [side * 0.28, 0, 0.96], { turn: [0, -side * 0.2, 0] });
      k.ball(0.056, JUMPER, [side * 0.28, 0, 0.96]);
      const raised = holding > hand;
      const turn: Triple = raised ? [QUARTER, 0, side * 0.29] : [Math.PI - 0.2, 0, 0];
      k.rod([0.055, 0.046], 0.22, JUMPER, [side * 0.28, 0, 0.96], { turn });
      k.ball(0.052, SKIN, raised ? [side * 0.355, -0.25, 0.96] : [side * 0.28, -0.05, 0.72]);
    });
  });
}
