import { z } from "zod";
import type { Equipped } from "../../contracts/body.ts";
import { InputError } from "../../core/errors.ts";
import { assemble, type BodySetup } from "./assemble.ts";
import type { Driver, DriverSetup } from "./driver.ts";
import { COMMON } from "./settings.ts";

const SETTINGS = z.strictObject(COMMON);
export type RobotSettings = z.input<typeof SETTINGS>;

/** A user's driver, which is not connected until a session needs it. */
export interface Robot {
  name: string;
  connectDriver(setup: BodySetup): Promise<Equipped>;
}

/** Makes a robot of a driver, for `startSession` or as a module's default export. Each session calls `connect` once. */
export function defineRobot(
  connect: (setup: DriverSetup) => Driver | Promise<Driver>,
  settings: RobotSettings = {},
): Robot {
  const { data, error } = SETTINGS.safeParse(settings);
  if (error) throw new InputError(`The robot's settings are not valid.\n${z.prettifyError(error)}`);
  return {
    name: data.name ?? "a driver",
    connectDriver: async (setup) => assemble(await connect(setup), data, setup),
  };
}
