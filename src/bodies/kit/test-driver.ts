import { after, type Clock } from "../../core/clock.ts";
import { clamp } from "../../math/numbers.ts";
import type { Driver, Head, Reporter, Velocity } from "./driver.ts";

const TICK_MS = 20;
const WATCHDOG_MS = 300;

export interface TestRobot {
  driver: Driver;
  truth: { pose: { x: number; y: number; yawRad: number }; head: Head; isClosed: boolean; gestures: number };
  faults: { wallX: number; hindrance?: string; ignoresStop?: boolean };
  report(): Reporter | undefined;
}

/** A wheeled robot with a head, which gets each command after `lagMs`. */
export function createTestRobot(clock: Clock, lagMs = 60): TestRobot {
  const truth = {
    pose: { x: 0, y: 0, yawRad: 0 },
    head: { panRad: 0, tiltRad: 0 },
    isClosed: false,
    gestures: 0,
  };
  const faults: TestRobot["faults"] = { wallX: Infinity };
  let driving: (Velocity & { until: number }) | undefined;
  let goal: Head | undefined;
  let report: Reporter | undefined;
  const later = (action: () => void): void => void after(clock, lagMs, action);
  const stop = (): void =>
    later(() => {
      if (!faults.ignoresStop) [driving, goal] = [undefined, undefined];
    });

  function tick(): void {
    const { pose, head } = truth;
    const seconds = TICK_MS / 1000;
    if (driving && (faults.ignoresStop || clock.now() < driving.until)) {
      truth.pose = {
        x: Math.min(faults.wallX, pose.x + seconds * driving.forwardMps * Math.cos(pose.yawRad)),
        y: pose.y + seconds * driving.forwardMps * Math.sin(pose.yawRad),
        yawRad: pose.yawRad + seconds * driving.turnRadPerS,
      };
    }
    const step = (joint: keyof Head): number =>
      head[joint] + clamp((goal ?? head)[joint] - head[joint], -3 * seconds, 3 * seconds);
    truth.head = { panRad: step("panRad"), tiltRad: step("tiltRad") };
    report?.moved();
    if (!truth.isClosed) after(clock, TICK_MS, tick);
  }

  const driver: Driver = {
    name: "Trundle",
    fullDuplex: true,
    head: {
      pan: [-1.5, 1.5],
      tilt: [-0.5, 0.5],
      radPerS: 3,
      heightM: 1,
      read: () => truth.head,
      hold: stop,
      send: (to) =>
        later(() => {
          goal = to;
        }),
    },
    base: {
      holonomic: false,
      maxSpeedMps: 1,
      maxTurnRadPerS: 1,
      pose: () => truth.pose,
      stop,
      hindrance: () => faults.hindrance,
      drive: (velocity) =>
        later(() => {
          driving = { ...velocity, until: clock.now() + WATCHDOG_MS };
        }),
    },
    animations: { wave: (signal) => clock.sleep(500, signal) },
    async gesture(signal) {
      truth.gestures++;
      await clock.sleep(5000, signal);
    },
    start(_, given) {
      report = given;
      tick();
    },
    halt: stop,
    dropLink() {
      report?.lost("The cable is out.");
      after(clock, 500, () => report?.live());
    },
    async close() {
      truth.isClosed = true;
    },
  };
  return { driver, truth, faults, report: () => report };
}
