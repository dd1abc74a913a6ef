import { after } from "../../core/clock.ts";
import type { ToolScope } from "../../core/tool.ts";
import { distance, type Pose } from "../../math/geometry.ts";
import type { Base } from "./base.ts";
import type { Goals } from "./goals.ts";
import type { Message } from "./graph.ts";
import { flat, NAVIGATION_FEEDBACK, timeOf } from "./messages.ts";
import { failure, type Robot } from "./robot.ts";

/** rosbridge may never tell of a goal that was rejected. */
const FIRST_FEEDBACK_MS = 10_000;
/** move_base is silent for as long as a recovery takes. */
const FEEDBACK_MS = 60_000;
/** One reading of the speed may be noise, and so may a little more than the limit. */
const SPEEDING = { share: 1.2, readings: 3 };

function goalOf(version: 1 | 2, frame: string, { x, y, yawRad }: Pose): Message {
  const orientation = { x: 0, y: 0, z: Math.sin(yawRad / 2), w: Math.cos(yawRad / 2) };
  // A stamp of 0 means the latest transform, whatever the two clocks say.
  const pose = {
    header: { stamp: timeOf(0), frame_id: frame },
    pose: { position: { x, y, z: 0 }, orientation },
  };
  return version === 1 ? { target_pose: pose } : { pose };
}

/** The planner chooses its own speed, so one that passes the limit is stopped. */
export function navigator(robot: Robot, base: Base, goals: Goals, name: string) {
  const { clock, limits } = robot;
  return async (goal: Pose, scope: ToolScope): Promise<boolean> => {
    const own = new AbortController();
    function giveUp(text: string): void {
      if (!own.signal.aborted) robot.notify(text);
      own.abort(failure(robot, "refusedByRobot"));
    }
    const silent = (): void => giveUp(`${name} does not answer. Check that it is active, and localised.`);
    let stopWaiting = after(clock, FIRST_FEEDBACK_MS, silent, own.signal);
    let [wholeM, speeding] = [distance(base.driver.pose(), goal), 0];

    function feedback(message: unknown): void {
      stopWaiting();
      stopWaiting = after(clock, FEEDBACK_MS, silent, own.signal);
      speeding = base.speedMps() > SPEEDING.share * limits.maxSpeedMps ? speeding + 1 : 0;
      if (speeding >= SPEEDING.readings)
        giveUp(`${name} drove faster than ${limits.maxSpeedMps} m/s. Lower its speed, or raise the limit.`);
      const { data } = NAVIGATION_FEEDBACK.safeParse(message);
      const at = data?.current_pose ?? data?.base_position;
      // Nav2 gives a distance of 0 until it has a path.
      const leftM = data?.distance_remaining || distance(at ? flat(at.pose) : base.driver.pose(), goal);
      wholeM = Math.max(wholeM, leftM);
      if (wholeM > 0 && !own.signal.aborted) scope.progress(1 - leftM / wholeM);
    }

    try {
      const message = goalOf(robot.graph.version, base.settings.frame, goal);
      const { status, text } = await goals.pursue(
        message,
        AbortSignal.any([scope.signal, own.signal]),
        feedback,
      );
      if (status !== "succeeded" && text) robot.notify(`${name} gave up. ${text}`);
      return status === "succeeded";
    } finally {
      own.abort("it is over");
    }
  };
}
