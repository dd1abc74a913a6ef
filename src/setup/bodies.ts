import { assemble, type BodySetup } from "../bodies/kit/assemble.ts";
import { combine } from "../bodies/kit/combine.ts";
import type { Robot } from "../bodies/kit/define.ts";
import type { Connect } from "../bodies/kit/driver.ts";
import type { Equipped, Finding } from "../contracts/body.ts";
import type { Body } from "../core/part.ts";
import type { BodySettings } from "./body-settings.ts";

type Kind = BodySettings["kind"];
type Driven = Exclude<Kind, "browser" | "remote">;

// Only the kind in use is loaded.
const DRIVERS: Record<Driven, () => Promise<{ connect: Connect<never> }>> = {
  naoqi: () => import("../bodies/naoqi/driver.ts"),
  ros1: () => import("../bodies/ros1/driver.ts"),
  ros2: () => import("../bodies/ros2/driver.ts"),
  pi: () => import("../bodies/pi/driver.ts"),
  so101: () => import("../bodies/so101/driver.ts"),
  reachy: () => import("../bodies/reachy/driver.ts"),
};

const DOCTORS: Record<Kind, () => Promise<{ diagnose(settings: never): AsyncIterable<Finding> }>> = {
  naoqi: () => import("../bodies/naoqi/doctor.ts"),
  ros1: () => import("../bodies/ros1/doctor.ts"),
  ros2: () => import("../bodies/ros2/doctor.ts"),
  pi: () => import("../bodies/pi/doctor.ts"),
  so101: () => import("../bodies/so101/doctor.ts"),
  reachy: () => import("../bodies/reachy/doctor.ts"),
  browser: () => import("../bodies/browser/doctor.ts"),
  remote: () => import("../bodies/browser/doctor.ts"),
};

async function connectOne(settings: BodySettings, setup: BodySetup): Promise<Equipped> {
  if (settings.kind === "browser" || settings.kind === "remote")
    return (await import("../bodies/browser/attached.ts")).awaitDevice(settings, setup);
  const { connect } = await DRIVERS[settings.kind]();
  return assemble(await connect(settings as never, setup), settings, setup);
}

/** The user's own robot, or else the configured one, connected and not yet started. Whoever gets it must close it. */
export async function connectBody(
  [first, second]: readonly BodySettings[],
  setup: BodySetup,
  own?: Body | Robot,
): Promise<Equipped | undefined> {
  if (own) return "connectDriver" in own ? own.connectDriver(setup) : own;
  const rider = first && (await connectOne(first, setup));
  if (!rider || !second) return rider;
  try {
    return combine(rider, await connectOne(second, setup));
  } catch (error) {
    await rider.close?.();
    throw error;
  }
}

/** Looks at a robot's connection, and moves nothing. */
export async function* diagnoseBody(settings: BodySettings): AsyncGenerator<Finding> {
  yield* (await DOCTORS[settings.kind]()).diagnose(settings as never);
}
