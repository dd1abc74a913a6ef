import { Group, type Vector3 } from "three";
import type { Layout } from "../../../src/contracts/scene.ts";
import { distance } from "../../../src/math/geometry.ts";
import { type Kit, model, QUARTER, SIDES } from "./kit.ts";
import { CLAY, CREAM, MUSTARD, SAGE, WALNUT, WHITE } from "./palette.ts";

const PLASTER = "#f8f0e3";
const SLAB = "#c9b394";
export const THICKNESS_M = 0.14;
export const SLAB_M = 0.2;
const KERB_M = 0.16;
const INNER_WALL_M = 0.5;
export const BACK_WALL_M = 2;
const BAY_M = 2.5;

export interface House {
  object: Group;
  /** Raises only the outer walls that are behind the rooms, as in a doll's house. */
  cutAway(eye: Vector3): void;
}

function windowAt(k: Kit, x: number): void {
  k.box([1.2, 0.04, 0.72], WHITE, [x, 0, 1.12]);
  k.box([1.3, 0.14, 0.04], WHITE, [x, 0, 1.09]);
  for (const side of SIDES) k.box([0.52, 0.05, 0.6], "#c4e6f5", [x + side * 0.28, 0, 1.18], { glow: true });
}

function pictureAt(k: Kit, x: number, paint: string): void {
  k.box([0.62, 0.04, 0.48], WALNUT, [x, 0, 1.32]);
  k.box([0.55, 0.05, 0.41], CREAM, [x, 0, 1.355]);
  k.box([0.55, 0.056, 0.15], paint, [x, 0, 1.355]);
  k.rod(0.07, 0.03, MUSTARD, [x + 0.1, 0, 1.62], { turn: [QUARTER, 0, 0] });
}

/** One outer wall, with its inner face along x and the rooms towards -y. */
function outerWall(lengthM: number, isClear: (x: number) => boolean): Group {
  return model((k) => {
    const span = lengthM + 2 * THICKNESS_M;
    k.box([span, THICKNESS_M, BACK_WALL_M - KERB_M], PLASTER, [0, THICKNESS_M / 2, KERB_M]);
    k.box([span, THICKNESS_M, 0.02], WHITE, [0, THICKNESS_M / 2, BACK_WALL_M]);
    const bays = Math.max(1, Math.round(lengthM / BAY_M));
    for (let bay = 0; bay < bays; bay++) {
      const x = ((bay + 0.5) / bays - 0.5) * lengthM;
      if (!isClear(x)) continue;
      if (bay % 3 === 0 && bays > 1) pictureAt(k, x, bay % 2 ? CLAY : SAGE);
      else windowAt(k, x);
    }
  });
}

export function houseModel({ widthM, depthM, walls, furniture }: Layout): House {
  const [midX, midY] = [widthM / 2, depthM / 2];
  const rim = 2 * THICKNESS_M;
  const base = model((k) => {
    for (const side of SIDES) {
      const [x, y] = [midX + side * (midX + rim / 4), midY + side * (midY + rim / 4)];
      for (const [colour, z, height] of [
        [SLAB, -SLAB_M, SLAB_M],
        [WHITE, 0, KERB_M],
      ] as const) {
        k.box([widthM + rim, THICKNESS_M, height], colour, [midX, y, z]);
        k.box([THICKNESS_M, depthM, height], colour, [x, midY, z]);
      }
    }
    for (const wall of walls) {
      const height = Math.min(wall.heightM, INNER_WALL_M);
      k.box([wall.widthM, wall.depthM, height], PLASTER, [wall.x, wall.y, 0]);
      k.box([wall.widthM + 0.02, wall.depthM + 0.02, 0.025], WHITE, [wall.x, wall.y, height]);
    }
  });

  const tall = furniture.filter(({ heightM }) => heightM > 1.1);
  const outer = [0, 1, 2, 3].map((quarter) => {
    const turn = quarter * QUARTER;
    const out = { x: -Math.sin(turn), y: Math.cos(turn) };
    const middle = { x: midX * (1 + out.x), y: midY * (1 + out.y) };
    const along = (x: number) => ({ x: middle.x + x * out.y, y: middle.y - x * out.x });
    const wall = outerWall(quarter % 2 ? depthM : widthM, (x) =>
      tall.every((p) => distance(p, along(x)) > 1.05),
    );
    wall.position.set(middle.x, middle.y, 0);
    wall.rotation.z = turn;
    return { wall, out };
  });

  return {
    object: new Group().add(base, ...outer.map(({ wall }) => wall)),
    cutAway(eye) {
      const [x, y] = [eye.x - midX, eye.y - midY];
      for (const { wall, out } of outer) wall.visible = x * out.x + y * out.y < -0.15 * Math.hypot(x, y);
    },
  };
}
