import type { RobotState } from "../../contracts/scene.ts";
import type { World } from "../../contracts/world.ts";
import { type Call, isMotion, type Tool } from "../../core/tool.ts";
import { wrapAngle } from "../../math/geometry.ts";
import { radians } from "../../math/space.ts";

/** Two small motions, of which the second undoes the first. */
export interface Probe {
  name: string;
  out: Call;
  back: Call;
  /** How far the robot went the way that `out` asks, in metres or radians. */
  gain?(from: RobotState, to: RobotState): number;
  /** What `out` should gain from rest, where that is known. */
  expected?: number;
}

const TURN_DEG = 30;
const MOVE_M = 0.2;

const STANDARD: Probe[] = [
  {
    name: "head",
    out: { tool: "turn_head", args: { direction: "left" } },
    back: { tool: "turn_head", args: { direction: "right" } },
    gain: (from, to) => to.head.panRad - from.head.panRad,
  },
  {
    name: "base",
    out: { tool: "move", args: { direction: "forward", distanceM: MOVE_M } },
    back: { tool: "move", args: { direction: "backward", distanceM: MOVE_M } },
    gain: ({ pose: from }, { pose: to }) =>
      (to.x - from.x) * Math.cos(from.yawRad) + (to.y - from.y) * Math.sin(from.yawRad),
    expected: MOVE_M,
  },
  {
    name: "base",
    out: { tool: "turn", args: { direction: "left", degrees: TURN_DEG } },
    back: { tool: "turn", args: { direction: "right", degrees: TURN_DEG } },
    gain: (from, to) => wrapAngle(to.pose.yawRad - from.pose.yawRad),
    expected: radians(TURN_DEG),
  },
];

/** One probe for the head and one for the base. A body with neither is tried with whatever else it can do. */
export function probesFor(tools: readonly Tool[], world: World): Probe[] {
  const has = (name: string): boolean => tools.some((tool) => tool.name === name);
  const fitting = STANDARD.filter(({ out }) => has(out.tool));
  const standard = fitting.filter(({ name }, index) => fitting[index - 1]?.name !== name);
  if (standard.length > 0) return standard;

  const [home, away] = world.all().filter(({ kind }) => kind === "place");
  const go = (target: string): Call => ({ tool: "go", args: { target } });
  if (has("go") && home && away) return [{ name: "go", out: go(away.id), back: go(home.id) }];
  const plain = tools.find(({ claims, input }) => isMotion(claims) && input.safeParse({}).success);
  const call = plain && { tool: plain.name, args: {} };
  return call ? [{ name: call.tool, out: call, back: call }] : [];
}
