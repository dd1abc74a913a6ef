import { join } from "node:path";
import { z } from "zod";
import { exists } from "../../io/exists.ts";
import { dataFolder } from "../../io/folders.ts";
import { readYaml } from "../../io/yaml-file.ts";
import { clamp } from "../../math/numbers.ts";
import type { Range } from "../kit/driver.ts";
import { TURN_TICKS } from "./registers.ts";
import type { So101Settings } from "./settings.ts";

/** In the URDF's order. Unless a file says otherwise, their ids count from 1. */
export const MOTORS = [
  "shoulder_pan",
  "shoulder_lift",
  "elbow_flex",
  "wrist_flex",
  "wrist_roll",
  "gripper",
] as const;
export type MotorName = (typeof MOTORS)[number];

export const LAST_TICK = TURN_TICKS - 1;
export const MOST_OFFSET = 2047;
/** LeRobot's degrees take a turn to be 4095 ticks, and policies were trained on those. */
const TICKS_PER_RAD = LAST_TICK / (2 * Math.PI);

const tick = z.int().min(0).max(LAST_TICK);

const MOTOR = z
  .object({
    id: z.int().min(0).max(253),
    drive_mode: z.literal([0, 1]),
    homing_offset: z.int().min(-MOST_OFFSET).max(MOST_OFFSET),
    range_min: tick,
    range_max: tick,
  })
  .refine(({ range_min, range_max }) => range_min < range_max, {
    path: ["range_max"],
    error: "This joint has no range. Calibrate again, and move it from end to end.",
  });

const FILE = z
  .record(z.string(), z.unknown())
  .refine(
    (given) => !("motor_names" in given),
    "This is LeRobot's older format, which has no limits. Calibrate again.",
  )
  .pipe(z.record(z.enum(MOTORS), MOTOR))
  .refine(
    (given) => new Set(Object.values(given).map(({ id }) => id)).size === MOTORS.length,
    "Two motors have the same id. Give each its own.",
  );

export type Motor = z.output<typeof MOTOR> & { name: MotorName };

export const fileOf = ({ calibration }: So101Settings): string =>
  calibration ?? join(dataFolder(), "so101.json");

/** Only a file that the settings name must be there. */
export async function readCalibration(settings: So101Settings): Promise<Motor[] | undefined> {
  if (!settings.calibration && !(await exists(fileOf(settings)))) return undefined;
  const given = await readYaml(fileOf(settings), FILE);
  return MOTORS.map((name) => ({ ...given[name], name }));
}

/** A joint is in radians from the middle of its range. The gripper goes from 0, closed, to 1. */
function scaleOf({ name, drive_mode, range_min, range_max }: Motor): { zero: number; unit: number } {
  const sign = drive_mode ? -1 : 1;
  if (name !== "gripper") return { zero: (range_min + range_max) / 2, unit: sign * TICKS_PER_RAD };
  return { zero: drive_mode ? range_max : range_min, unit: sign * (range_max - range_min) };
}

export function valueAt(motor: Motor, ticks: number): number {
  const { zero, unit } = scaleOf(motor);
  return (ticks - zero) / unit;
}

export function ticksAt(motor: Motor, value: number): number {
  const { zero, unit } = scaleOf(motor);
  return clamp(Math.round(zero + unit * value), motor.range_min, motor.range_max);
}

export function travelOf(motor: Motor): Range {
  const half = Math.abs(valueAt(motor, motor.range_max));
  return [-half, half];
}
