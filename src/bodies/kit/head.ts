import { standardTool } from "../../contracts/standard-tools.ts";
import { type Tool, ToolFailure, type ToolScope } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import type { Position } from "../../math/geometry.ts";
import { clamp } from "../../math/numbers.ts";
import { radians } from "../../math/space.ts";
import type { Head, HeadDriver } from "./driver.ts";
import { createSender, POLL_MS, untilRest } from "./rest.ts";
import type { CommonSettings } from "./settings.ts";
import { type Surroundings, sightTo } from "./targets.ts";

export const DIRECTIONS: Record<"left" | "right" | "up" | "down" | "ahead", Head> = {
  left: { panRad: 0.9, tiltRad: 0 },
  right: { panRad: -0.9, tiltRad: 0 },
  up: { panRad: 0, tiltRad: 0.45 },
  down: { panRad: 0, tiltRad: -0.45 },
  ahead: { panRad: 0, tiltRad: 0 },
};

/** Geared servos settle a few degrees off. */
const ARRIVED_RAD = 0.08;
const NOISE_RAD = 0.01;
const SHORTEST_MS = 150;
/** How much later than planned the head may arrive. */
const LATE_MS = 1500;

export const headOf = ({ panDeg, tiltDeg }: CommonSettings["positions"][string]): Head => ({
  panRad: radians(panDeg),
  tiltRad: radians(tiltDeg),
});

export function headTools(head: HeadDriver, around: Surroundings, { positions }: CommonSettings): Tool[] {
  const apart = (a: Head, b: Head): number =>
    Math.max(Math.abs(a.panRad - b.panRad), Math.abs(a.tiltRad - b.tiltRad));
  const within = ({ panRad, tiltRad }: Head): Head => ({
    panRad: clamp(panRad, ...head.pan),
    tiltRad: clamp(tiltRad, ...head.tilt),
  });
  const named = (name: string): Head | undefined =>
    Object.hasOwn(positions, name) && positions[name] ? headOf(positions[name]) : undefined;

  async function pass(goals: Head[], { clock, signal }: ToolScope): Promise<void> {
    const sender = createSender();
    try {
      for (const goal of goals.map(within)) {
        signal.throwIfAborted();
        const ms = Math.max(SHORTEST_MS, (1000 * apart(goal, head.read())) / head.radPerS);
        const dueAt = clock.now() + ms;
        sender.send(() => head.send(goal, ms));
        // Counted in polls and not in time, so that a stall of this program is not blamed on the robot.
        for (let latePolls = 0; clock.now() < dueAt || apart(goal, head.read()) > ARRIVED_RAD; ) {
          await clock.sleep(POLL_MS, signal);
          sender.check();
          if (clock.now() > dueAt && ++latePolls * POLL_MS > LATE_MS)
            throw new ToolFailure(phrase(around.phrases, "headStuck"));
        }
      }
    } catch (error) {
      await new Promise((resolve) => resolve(head.hold())).catch(() => {});
      throw error;
    } finally {
      await untilRest(clock, () => Object.values(head.read()), NOISE_RAD);
    }
  }

  function towards({ x, y, z }: Position): Head {
    return { panRad: Math.atan2(y, x), tiltRad: Math.atan2(z - head.heightM, Math.hypot(x, y)) };
  }

  function wag(swings: Partial<Head>[], scope: ToolScope): Promise<void> {
    const rest = head.read();
    const goals = swings.map(({ panRad = 0, tiltRad = 0 }) => ({
      panRad: rest.panRad + panRad,
      tiltRad: rest.tiltRad + tiltRad,
    }));
    return pass([...goals, rest], scope);
  }

  const tools = [
    standardTool("turn_head", ({ direction }, scope) =>
      pass([named(direction) ?? DIRECTIONS[direction]], scope),
    ),
    standardTool("look_at", async ({ target }, scope) => {
      const goal = named(target) ?? towards(sightTo(target, around));
      await pass([goal], scope);
      // Past this, the camera's view does not reach it either.
      if (Math.abs(goal.panRad - within(goal).panRad) > 0.5)
        throw new ToolFailure(phrase(around.phrases, "beyondSight"));
    }),
    standardTool("shake_head", (_, scope) =>
      wag([{ panRad: 0.3 }, { panRad: -0.3 }, { panRad: 0.3 }], scope),
    ),
    standardTool("nod", (_, scope) => wag([{ tiltRad: -0.3 }, { tiltRad: 0.1 }, { tiltRad: -0.3 }], scope)),
  ];
  return tools
    .filter(({ name }) => name !== "nod" || head.tilt[0] < head.tilt[1])
    .map((tool) => ({ ...tool, claims: [...tool.claims, ...(head.claims ?? [])] }));
}
