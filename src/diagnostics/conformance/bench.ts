import type { RobotState } from "../../contracts/scene.ts";
import { after } from "../../core/clock.ts";
import type { Event } from "../../core/timeline.ts";
import type { Call, Outcome, Run } from "../../core/tool.ts";
import { distance, wrapAngle } from "../../math/geometry.ts";
import type { Session } from "../../setup/session.ts";

/** Thrown by a check that the body does not pass. */
export class Nonconformity extends Error {}

export function demand(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Nonconformity(otherwise);
}

export type Stamp = Pick<Event, "topic" | "source" | "at" | "seenAt">;

/** A body in a session with no brain, and the means to watch it. */
export interface Bench {
  session: Omit<Session, "configure">;
  /** Absent for a body that does not publish `robot.moved`. */
  state(): RobotState | undefined;
  stamps: Stamp[];
  start(call: Call): Run;
  /** The run's outcome. It does not wait for ever. */
  ending(run: Run, withinMs?: number): Promise<Outcome>;
  complete(call: Call): Promise<void>;
  staysStill(when: string): Promise<void>;
  until(condition: () => boolean, withinMs: number): Promise<boolean>;
}

const WATCH_MS = 300;
/** In metres and radians: more than a sensor's noise, and less than a creep. */
const STILL = 0.02;
const LONGEST_RUN_MS = 60_000;
const MOST_STAMPS = 20_000;

export function apart(a: RobotState, b: RobotState): number {
  const turned = [
    a.pose.yawRad - b.pose.yawRad,
    a.head.panRad - b.head.panRad,
    a.head.tiltRad - b.head.tiltRad,
  ];
  return Math.max(distance(a.pose, b.pose), ...turned.map((rad) => Math.abs(wrapAngle(rad))));
}

export const told = (outcome: Outcome): string =>
  outcome.status === "succeeded" ? "succeeded" : `${outcome.status} (${outcome.reason})`;

export function createBench(session: Bench["session"], signal: AbortSignal): Bench {
  const { clock, timeline } = session;
  const stamps: Stamp[] = [];
  timeline.on(
    ["robot.moved", "camera.framed", "audio.heard", "touch.felt"],
    ({ topic, source, at, seenAt }) =>
      stamps.length < MOST_STAMPS && stamps.push({ topic, source, at, seenAt }),
    signal,
  );
  const bench: Bench = {
    session,
    stamps,
    state: () => timeline.latest("robot.moved")?.data,
    start: ({ tool, args }) => session.call(tool, args),
    ending(run, withinMs = LONGEST_RUN_MS) {
      return new Promise((resolve, reject) => {
        const drop = after(clock, withinMs, () =>
          reject(new Nonconformity(`${run.tool} had not ended after ${withinMs / 1000} s.`)),
        );
        void run.done.then(resolve).finally(drop);
      });
    },
    async complete(call) {
      const outcome = await bench.ending(bench.start(call));
      demand(outcome.status === "succeeded", `${call.tool} ${told(outcome)}.`);
    },
    async staysStill(when) {
      const before = bench.state();
      await clock.sleep(WATCH_MS);
      const now = bench.state();
      demand(!before || !now || apart(before, now) < STILL, `It was still moving ${when}.`);
    },
    async until(condition, withinMs) {
      const endAt = clock.now() + withinMs;
      while (!condition() && clock.now() < endAt) await clock.sleep(10);
      return condition();
    },
  };
  return bench;
}
