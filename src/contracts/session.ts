import type { Clock } from "../core/clock.ts";
import type { Timeline } from "../core/timeline.ts";
import type { Args, Run, Tool } from "../core/tool.ts";
import type { Task, TaskRequest } from "./task.ts";
import type { World } from "./world.ts";

/** A running robot. Sensors reach it by publishing on its timeline. */
export interface BareSession {
  readonly clock: Clock;
  readonly timeline: Timeline;
  readonly world: World;
  readonly tools: ReadonlyMap<string, Tool>;
  /** Gives the robot one finished turn of text, as if the person had typed it. */
  tell(text: string): void;
  /** Runs a tool as the operator, who comes before the brain. Arguments name things by id. */
  call(tool: string, args?: Args): Run;
  /** Gives the interaction a goal, until a condition is met. It replaces the task under way. */
  startTask(request: TaskRequest): Task;
  /** Ends the robot's speech. Motion goes on. */
  interrupt(): void;
  /** Ends speech and every run, and keeps the grip. */
  cancel(): void;
  /** Stops the body directly, and refuses all motion until `reset`. */
  halt(reason?: string): void;
  reset(): void;
  /** Resolves when nothing is being heard, thought, said or done. */
  idle(signal?: AbortSignal): Promise<void>;
  /** Brings the robot to rest and ends the session. */
  stop(): Promise<void>;
}

/** A few minutes of talk. */
export const LONGEST_TURN = 2000;
