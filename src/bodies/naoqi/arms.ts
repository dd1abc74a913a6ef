import type { Position } from "../../math/geometry.ts";
import type { Driver } from "../kit/driver.ts";
import { POLL_MS, untilRest } from "../kit/rest.ts";
import type { Angles, Joints } from "./joints.ts";
import { failure, type Robot } from "./robot.ts";

const RAISE_MS = 1000;
const SHOW_MS = 1200;
const BEAT_MS = 500;
/** Well within the second that a cancelled run has. */
const LOWER_MS = 350;
const LATE_MS = 2000;
/** An outstretched arm sags, and the robot keeps its hands clear of its body. */
const ARRIVED_RAD = 0.2;
const NOISE_RAD = 0.02;
/** An arm that is further off the line than this points at something else. */
const ASTRAY_RAD = 0.5;
/** How far each gesture bends the elbows from rest, as [left, right]. They are taken in turn. */
const BEATS = [
  [0, 0.6],
  [0.5, 0.5],
  [0.6, 0],
  [0.3, 0.55],
];

export function armsOf(robot: Robot, joints: Joints): Pick<Driver, "point" | "gesture"> {
  if (!robot.joints.has("LShoulderPitch") || !robot.joints.has("RShoulderPitch")) return {};
  const { clock, build } = robot;
  /** How the arms hang once the robot is awake. */
  const rest = { ...joints.angles };
  const restOf = (goal: Angles): Angles =>
    Object.fromEntries(Object.keys(goal).map((name) => [name, rest[name] ?? 0]));
  const still = (goal: Angles): Promise<void> =>
    untilRest(clock, () => Object.keys(goal).map((name) => joints.angles[name] ?? 0), NOISE_RAD);
  let beats = 0;

  async function move(goal: Angles, ms: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const giveUpAt = clock.now() + ms + LATE_MS;
    await joints.send(goal, ms);
    const isThere = ([name, rad]: [string, number]): boolean =>
      !name.includes("Shoulder") || Math.abs(rad - (joints.angles[name] ?? 0)) < ARRIVED_RAD;
    await clock.sleep(ms, signal);
    while (!Object.entries(goal).every(isThere)) {
      if (clock.now() > giveUpAt) throw failure(robot, "armStuck");
      await clock.sleep(POLL_MS, signal);
    }
  }

  /** The nearer arm, straight. Its shoulder pitches down from ahead, and then rolls to the left. */
  function aim(target: Position): Angles {
    const [side, sign] = target.y > 0 ? ["L", 1] : ["R", -1];
    const { shoulder } = build;
    const [x, y, z] = [target.x - shoulder.x, target.y - sign * shoulder.y, target.z - shoulder.z];
    const goal = joints.within({
      [`${side}ShoulderPitch`]: Math.atan2(-z, x),
      [`${side}ShoulderRoll`]: Math.atan2(y, Math.hypot(x, z)),
      [`${side}ElbowRoll`]: 0,
      [`${side}Hand`]: 1,
    });
    const [pitch = 0, roll = 0] = Object.values(goal);
    const along = Math.cos(roll) * (x * Math.cos(pitch) - z * Math.sin(pitch)) + y * Math.sin(roll);
    if (along < Math.cos(ASTRAY_RAD) * Math.hypot(x, y, z)) throw failure(robot, "beyondPointing");
    return goal;
  }

  async function point(target: Position, signal: AbortSignal): Promise<void> {
    const goal = aim(target);
    try {
      await move(goal, RAISE_MS, signal);
      await clock.sleep(SHOW_MS, signal);
      await move(restOf(goal), RAISE_MS, signal);
    } catch (error) {
      await joints.hold(Object.keys(goal)).catch(() => {});
      throw error;
    } finally {
      await still(goal);
    }
  }

  /** The end of the speech lowers the arms, and a halt leaves them. */
  async function gesture(signal: AbortSignal): Promise<void> {
    const { halted } = robot;
    const [left = 0, right = 0] = BEATS[beats++ % BEATS.length] ?? [];
    const from = (name: string, rad: number): Angles => ({ [name]: (rest[name] ?? 0) + rad });
    const goal = joints.within({
      ...from("LElbowRoll", -left),
      ...from("LShoulderPitch", -left / 3),
      ...from("RElbowRoll", right),
      ...from("RShoulderPitch", -right / 3),
    });
    try {
      await move(goal, BEAT_MS, signal);
      await clock.sleep(BEAT_MS, signal);
    } finally {
      if (!halted.aborted) await joints.send(restOf(goal), LOWER_MS);
      await still(goal);
    }
  }

  return { point, ...(robot.settings.gestures && { gesture }) };
}
