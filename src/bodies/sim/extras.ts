import { z } from "zod";
import type { Animation, FloorMap } from "../../contracts/body.ts";
import type { Layout } from "../../contracts/scene.ts";
import { defineTool, type Tool, type ToolScope } from "../../core/tool.ts";
import { ahead } from "../../math/geometry.ts";
import { animateTool } from "../kit/animate.ts";
import type { Action } from "./action.ts";
import { type Head, LEVEL } from "./motion.ts";
import { middleOf } from "./sites.ts";
import { type Arm, type Stage, TUCKED } from "./stage.ts";

/** Runs an action that needs these claims. */
export type Simulate = <T>(
  claims: readonly string[],
  scope: ToolScope,
  action: (action: Action) => Promise<T>,
) => Promise<T>;

type Pose = Partial<Head & Arm>;

const twice = (...poses: Pose[]): Pose[] => [...poses, ...poses];
const POSES: Partial<Record<Animation, Pose[]>> = {
  wave: twice({ heightM: 1.3, swingRad: 0.5 }, { heightM: 1.3, swingRad: -0.5 }),
  bow: [{ tiltRad: -0.8, heightM: 0.7 }],
  laugh: twice({ tiltRad: 0.4 }, { tiltRad: 0.1 }),
  happy: twice({ heightM: 1.3, tiltRad: 0.3 }, { heightM: 1 }),
  funny: twice({ panRad: 0.6, swingRad: -0.7 }, { panRad: -0.6, swingRad: 0.7 }),
  think: [{ panRad: 0.4, tiltRad: 0.4, heightM: 1.1 }],
  show_floor: [{ tiltRad: -0.7, reachM: 0.5, heightM: 0.5 }],
  show_sky: [{ tiltRad: 0.7, reachM: 0.4, heightM: 1.4 }],
};
const HOLD_MS = 150;

const CELL_M = 0.1;
const LASER = { rays: 720, reachM: 6 };

/** The same for as long as the walls and the furniture are. */
export function roomNameOf({ widthM, depthM, walls, furniture }: Layout): string {
  const text = JSON.stringify([widthM, depthM, walls, furniture]);
  return `room-${[...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0).toString(36)}`;
}

/** Marks what a laser would see from where the robot stands. */
function sweep({ floor, joints }: Stage, { cells, width, height }: FloorMap): void {
  for (let ray = 0; ray < LASER.rays; ray++) {
    for (let metres = 0; metres < LASER.reachM; metres += CELL_M / 2) {
      const point = ahead(joints.pose, (2 * Math.PI * ray) / LASER.rays, metres);
      const [column, row] = [Math.floor(point.x / CELL_M) + 1, Math.floor(point.y / CELL_M) + 1];
      if (column < 0 || row < 0 || column >= width || row >= height) break;
      const isTaken = floor.clearanceM(point) <= 0;
      cells[row * width + column] = isTaken ? 100 : Math.max(0, cells[row * width + column] ?? 0);
      if (isTaken) break;
    }
  }
}

async function explore({ stage, motion, cruiseMps, scope }: Action): Promise<void> {
  const { layout } = stage;
  const [width, height] = [Math.ceil(layout.widthM / CELL_M) + 2, Math.ceil(layout.depthM / CELL_M) + 2];
  const map: FloorMap = {
    id: roomNameOf(layout),
    metresPerCell: CELL_M,
    width,
    height,
    origin: { x: -CELL_M, y: -CELL_M },
    cells: Array(width * height).fill(-1),
  };
  const whole = {
    id: "",
    label: "",
    x: layout.widthM / 2,
    y: layout.depthM / 2,
    widthM: layout.widthM,
    depthM: layout.depthM,
  };
  await motion.tuck();
  sweep(stage, map);
  for (const room of layout.rooms.length > 0 ? layout.rooms : [whole]) {
    const routes = stage.routes();
    const spot = middleOf(routes, room);
    if (spot) await motion.follow(routes.pathTo(spot), cruiseMps);
    await motion.turnBy(2 * Math.PI);
    sweep(stage, map);
  }
  scope.timeline.publish("map.changed", map, { source: "simulator" });
}

/** What the simulated robot does for the social toolbox: animations, and mapping. */
export function extraTools(simulate: Simulate): Tool[] {
  const play = (poses: Pose[]) => (_: AbortSignal, scope: ToolScope) =>
    simulate(["head"], scope, async ({ motion }) => {
      for (const pose of [...poses, {}]) {
        const { panRad, tiltRad, ...arm } = { ...LEVEL, ...TUCKED, ...pose };
        await Promise.all([motion.aimHead({ panRad, tiltRad }), motion.moveArm(arm)]);
        await motion.pause(HOLD_MS);
      }
    });
  return [
    animateTool(Object.fromEntries(Object.entries(POSES).map(([name, poses]) => [name, play(poses)]))),
    defineTool({
      name: "make_map",
      description: "Drive around and make a map of the surroundings",
      input: z.strictObject({}),
      claims: ["base"],
      occasional: true,
      run: (_, scope) => simulate([], scope, explore),
    }),
  ];
}
