import { IDENTITY, radians, within } from "../../math/space.ts";
import type { BaseDriver, Velocity } from "../kit/driver.ts";
import { Trouble } from "../kit/trouble.ts";
import type { Frames } from "./frames.ts";
import type { Publisher } from "./graph.ts";
import { flat, ODOMETRY, timeOf } from "./messages.ts";
import { follow, type Robot } from "./robot.ts";
import type { BaseSettings } from "./settings.ts";
import { demandTopic, STAMPED, velocityType } from "./survey.ts";
import { until } from "./waiting.ts";

const FIRST_READING_MS = 5000;
const STILL: Velocity = { forwardMps: 0, leftMps: 0, turnRadPerS: 0 };
/** A simulator's time may run slow or stand still, so the robot's is never guessed further ahead than this. */
const MOST_AHEAD_MS = 100;

export type Base = ReturnType<typeof createBase>;

/** `heard` is called for each reading of the odometry. */
export function createBase(robot: Robot, settings: BaseSettings, frames: Frames, heard: () => void) {
  const { clock, heartbeat } = robot;
  let reading = { transform: IDENTITY, frame: "", speedMps: 0, robotMs: 0, at: 0 };
  let wheels: { publisher: Publisher; type: string } | undefined;
  const odometryOnMap = () => frames.find(reading.frame, settings.frame);

  function send({ forwardMps, leftMps, turnRadPerS }: Velocity): void {
    const twist = { linear: { x: forwardMps, y: leftMps, z: 0 }, angular: { x: 0, y: 0, z: turnRadPerS } };
    // A controller judges a command's age by its own clock, which is the one that stamps its odometry.
    const stamp = timeOf(reading.robotMs + Math.min(clock.now() - reading.at, MOST_AHEAD_MS));
    wheels?.publisher.send(wheels.type === STAMPED ? { header: { stamp }, twist } : twist);
  }

  const driver = {
    holonomic: settings.holonomic,
    maxSpeedMps: settings.maxSpeedMps,
    maxTurnRadPerS: radians(settings.maxTurnDegPerS),
    pose: () => flat(within(odometryOnMap() ?? IDENTITY, reading.transform)),
    odometry: () => flat(reading.transform),
    drive(velocity: Velocity): void {
      heartbeat.mark(settings.velocity, true);
      send(velocity);
    },
    stop(): void {
      send(STILL);
      // If the stop could not be sent, it is still owed.
      if (!robot.graph.closed.aborted) heartbeat.mark(settings.velocity, false);
    },
  } satisfies BaseDriver;

  return {
    driver,
    settings,
    speedMps: (): number => reading.speedMps,
    isOnMap: (): boolean => odometryOnMap() !== undefined,
    /** The frame that `pose` is in. */
    frame: (): string => (odometryOnMap() ? settings.frame : reading.frame),
    stopIfDriving(): void {
      if (heartbeat.isBusy(settings.velocity)) driver.stop();
    },
    async attach(): Promise<void> {
      const { graph, topics } = robot;
      const type = await velocityType(graph, topics, settings);
      demandTopic(topics, settings.odometry, ["nav_msgs/Odometry"], "base.odometry");
      const before = reading;
      let trouble = new Trouble(`Nothing arrives on ${settings.odometry}.`, "Start the base's driver.");
      follow(
        robot,
        settings.odometry,
        ODOMETRY,
        ({ header, pose, twist }) => {
          const speedMps = Math.hypot(twist.twist.linear.x, twist.twist.linear.y);
          reading = {
            transform: pose.pose,
            frame: header.frame,
            speedMps,
            robotMs: header.ms,
            at: clock.now(),
          };
          heard();
        },
        { failed: (why) => (trouble = why) },
      );
      wheels = { type, publisher: await graph.advertise(settings.velocity, type) };
      heartbeat.guard(settings.velocity, type === STAMPED ? "stamped" : "twist");
      if (!(await until(clock, () => reading !== before, FIRST_READING_MS))) throw trouble;
      const unheard = wheels.publisher.unheard();
      if (unheard) robot.notify(unheard.message);
    },
  };
}
