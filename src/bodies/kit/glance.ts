import { z } from "zod";
import { after } from "../../core/clock.ts";
import { defineTool, type Scope, type Tool, type ToolScope } from "../../core/tool.ts";

interface Aim {
  panRad: number;
  tiltRad: number;
}

export interface Neck {
  read(): Aim;
  /** It takes about GLANCE_MS, and no abort but a halt's ends it. */
  aim(goal: Aim, scope: ToolScope): Promise<void>;
}

const GLANCE = "thinking_glance";
export const GLANCE_MS = 150;
/** A turn that is answered sooner needs no sign. */
const SLOW_MS = 200;
const HOLD_MS = 600;
/** Small, so that a camera in the head keeps the person in view. */
export const GLANCE_RAD = 0.12;

/** Up and aside, and back. It goes back even when it makes way, unless the robot is halted. */
export function glanceTool(neck: Neck): Tool {
  return defineTool({
    name: GLANCE,
    description: "Glance aside while thinking",
    input: z.strictObject({}),
    claims: ["head"],
    internal: true,
    yields: true,
    async run(_, scope) {
      const rest = neck.read();
      const steady = { ...scope, signal: new AbortController().signal };
      try {
        await neck.aim({ panRad: rest.panRad + GLANCE_RAD, tiltRad: rest.tiltRad + GLANCE_RAD }, steady);
        await scope.clock.sleep(HOLD_MS, scope.signal);
      } finally {
        if (!scope.timeline.latest("halt.changed")?.data.halted) await neck.aim(rest, steady);
      }
    },
  });
}

/** One glance for each turn that the robot is still thinking about after a moment. */
export function glanceWhileThinking({ clock, timeline, signal, call }: Scope, isLive = () => true): void {
  let drop = (): void => {};
  timeline.on(
    "turn.committed",
    ({ data: { id } }) => {
      drop();
      const glance = (): void => {
        const decided = timeline.latest("reply.decided")?.data;
        const isAnswered = decided?.turnId === id && decided.via !== "model";
        if (!isAnswered && isLive() && timeline.latest("status.changed")?.data.status === "thinking")
          call(GLANCE);
      };
      drop = after(clock, SLOW_MS, glance, signal);
    },
    signal,
  );
}
