import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { dataFolder } from "../../io/folders.ts";
import { readYaml } from "../../io/yaml-file.ts";
import { clamp } from "../../math/numbers.ts";
import { radians } from "../../math/space.ts";
import type { Range } from "../kit/driver.ts";
import type { PiSettings } from "./settings.ts";

/** No hobby servo turns further than these pulses ask. */
export const PULSES_US: Range = [400, 2600];
export const US_PER_DEG: Range = [3, 30];

const pulse = z.number().min(PULSES_US[0]).max(PULSES_US[1]);

const SERVO = z
  .strictObject({
    centreUs: pulse,
    minUs: pulse,
    maxUs: pulse,
    usPerDeg: z.number().min(US_PER_DEG[0]).max(US_PER_DEG[1]),
    /** A longer pulse turns it right, or down. */
    reversed: z.boolean(),
  })
  .refine(({ minUs, centreUs, maxUs }) => minUs <= centreUs && centreUs <= maxUs && minUs < maxUs, {
    path: ["centreUs"],
    error: "The centre must lie between minUs and maxUs. Run `rapport calibrate servos pi` again.",
  });

const FILE = z.strictObject({
  version: z.literal(1, "This is not a Pi's calibration of version 1. Update Rapport, or calibrate again."),
  pan: SERVO.optional(),
  tilt: SERVO.optional(),
});

export type Servo = z.output<typeof SERVO>;
export type Calibration = z.output<typeof FILE>;

/** 0.5 to 2.5 ms for half a turn, kept well short of the end stops. */
export const USUAL: Servo = {
  centreUs: 1500,
  minUs: 800,
  maxUs: 2200,
  usPerDeg: 2000 / 180,
  reversed: false,
};

export const fileOf = ({ calibration }: PiSettings): string =>
  calibration ?? join(dataFolder(), "pi-servos.json");

/** Only a file that the settings name must be there. */
export async function readCalibration(settings: PiSettings): Promise<Calibration> {
  const file = fileOf(settings);
  return settings.calibration || existsSync(file) ? readYaml(file, FILE) : { version: 1 };
}

const usPerRad = ({ usPerDeg, reversed }: Servo): number => (reversed ? -usPerDeg : usPerDeg) / radians(1);

export const pulseOf = (servo: Servo, rad: number): number =>
  clamp(servo.centreUs + rad * usPerRad(servo), servo.minUs, servo.maxUs);

export const angleOf = (servo: Servo, us: number): number =>
  (clamp(us, servo.minUs, servo.maxUs) - servo.centreUs) / usPerRad(servo);

export function rangeOf(servo: Servo): Range {
  const ends = [angleOf(servo, servo.minUs), angleOf(servo, servo.maxUs)];
  return [Math.min(...ends), Math.max(...ends)];
}
