import { spawn } from "node:child_process";
import { expect, onTestFinished } from "vitest";
import { beside, kill } from "./master.ts";

/** The same robot stands behind ROS 1 and ROS 2. Its odometry starts at (1, 2) on its map. */
export interface Truth {
  pose: [x: number, y: number, yawRad: number];
  joints: Record<string, number>;
  /** When the base last moved, on the wall clock. */
  movedAtMs: number;
  /** The velocities that it took, as speed and turn. */
  commands: [number, number][];
  goals: ("running" | "succeeded" | "cancelled" | "aborted")[];
  heard: Record<string, unknown[]>;
}

export interface Change extends Partial<Truth> {
  stamped?: boolean;
  /** Its wheels and its lamp do nothing. */
  stuck?: boolean;
  /** It publishes nothing. */
  silent?: boolean;
  /** Its planner takes no cancel. */
  stubborn?: boolean;
  plannerMps?: number;
  listen?: string[];
}

export interface StandIn {
  /** The `body` setting, as far as it differs between the versions. */
  link: { kind: "ros1" | "ros2"; address: string };
  truth(change?: Change): Promise<Truth>;
  stop(): Promise<void>;
}

export const fresh = (): Change => ({
  pose: [0, 0, 0],
  commands: [],
  goals: [],
  heard: {},
  stuck: false,
  silent: false,
  stubborn: false,
  plannerMps: 0.4,
});

export const HEAD = {
  topic: "/head_controller/command",
  pan: { joint: "head_pan" },
  tilt: { joint: "head_tilt" },
  degPerS: 180,
};
export const PLACES = { dock: { x: 1.5, y: 2, yawDeg: 90 }, far: { x: 9, y: 2 }, outside: { x: 11, y: 2 } };

export const soon = <T>(read: () => T) => expect.poll(read, { timeout: 15_000, interval: 25 });
export const succeeded = { status: "succeeded" };
export const failedWith = (words: string) => ({ status: "failed", reason: expect.stringContaining(words) });
export const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 0.7));

/** Resolves once the base has moved from where it is now. */
export async function underWay<T>(robot: StandIn, start: () => T): Promise<{ started: T }> {
  const [x, y] = (await robot.truth()).pose;
  const started = start();
  await soon(() => robot.truth().then(({ pose }) => Math.hypot(pose[0] - x, pose[1] - y))).toBeGreaterThan(
    0.04,
  );
  return { started };
}

/** When the base last moved, once it has stood for a while. */
export async function restedAt(robot: StandIn): Promise<number> {
  await soon(async () => Date.now() - (await robot.truth()).movedAtMs).toBeGreaterThan(300);
  return (await robot.truth()).movedAtMs;
}

export type Call = readonly [tool: string, args: object];

/** Another process, once it has the robot moving. */
export async function runtimeOn(robot: StandIn, call: Call) {
  const args = [{ ...robot.link, places: PLACES }, ...call].map((one) => JSON.stringify(one));
  const { started } = await underWay(robot, () =>
    spawn(process.execPath, [beside("runtime.ts"), ...args], { stdio: "inherit" }),
  );
  onTestFinished(() => kill(started));
  return started;
}
