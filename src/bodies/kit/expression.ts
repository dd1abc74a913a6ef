import { z } from "zod";
import { standardTool } from "../../contracts/standard-tools.ts";
import { defineTool, type Run, type Scope, type Tool } from "../../core/tool.ts";
import { clamp } from "../../math/numbers.ts";
import { animateTool } from "./animate.ts";
import type { Driver } from "./driver.ts";
import { GLANCE_MS, GLANCE_RAD, glanceTool } from "./glance.ts";
import { createSender } from "./rest.ts";
import { type Surroundings, sightTo } from "./targets.ts";

const GESTURE = "gesture";

/** A head that needs more than itself to turn, such as an arm, is left alone. */
export const glances = ({ head, showsStatus }: Driver): boolean =>
  !!head && !head.claims?.length && !showsStatus;

export function expressionTools(driver: Driver, around: Surroundings): Tool[] {
  const { head, point, animations = {}, gesture } = driver;
  const tools: Tool[] = [];
  if (point) {
    const tool = standardTool("point", ({ target }, { signal }) => point(sightTo(target, around), signal));
    tools.push({ ...tool, claims: ["arm"] });
  }
  if (Object.keys(animations).length > 0) tools.push(animateTool(animations));
  if (gesture)
    tools.push(
      defineTool({
        name: GESTURE,
        description: "Move a little while speaking",
        input: z.strictObject({}),
        claims: ["arm"],
        internal: true,
        yields: true,
        run: (_, { signal }) => gesture(signal),
      }),
    );
  if (head && glances(driver))
    tools.push(
      glanceTool({
        read: () => ({ ...head.read() }),
        // It does not wait to arrive, so a slow head holds up no other run.
        aim({ panRad, tiltRad }, { clock }) {
          const goal = { panRad: clamp(panRad, ...head.pan), tiltRad: clamp(tiltRad, ...head.tilt) };
          const ms = Math.max(GLANCE_MS, (1000 * GLANCE_RAD) / head.radPerS);
          createSender().send(() => head.send(goal, ms));
          return clock.sleep(GLANCE_MS);
        },
      }),
    );
  return tools;
}

/** One gesture for each clause that finds the last one over. The end of the speech ends it. */
export function gestureWhileSpeaking({ timeline, signal, call }: Scope, isLive: () => boolean): void {
  let run: Run | undefined;
  timeline.on(
    ["voice.clause", "voice.ended"],
    ({ topic }) => {
      if (topic === "voice.ended") return run?.cancel("the speech ended");
      if (run || !isLive() || timeline.latest("halt.changed")?.data.halted) return;
      run = call(GESTURE);
      void run.done.then(() => {
        run = undefined;
      });
    },
    signal,
  );
}
