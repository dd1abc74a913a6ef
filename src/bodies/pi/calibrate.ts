import { existsSync } from "node:fs";
import type { Clock } from "../../core/clock.ts";
import { InputError } from "../../core/errors.ts";
import { saveJson } from "../../io/durable-file.ts";
import { clamp } from "../../math/numbers.ts";
import { createGlide, STEP_MS } from "../kit/glide.ts";
import { choose, type Guide } from "../kit/guide.ts";
import { fileOf, PULSES_US, readCalibration, type Servo, US_PER_DEG, USUAL } from "./calibration.ts";
import { findChannels } from "./chips.ts";
import { openPwm, type Pwm } from "./pwm.ts";
import type { Axis, PiSettings } from "./settings.ts";

const WAYS = { pan: ["left", "right"], tilt: ["up", "down"] } as const;
const NUDGE_US = { fine: 10, coarse: 50 };
/** About 13°: plain to see, and short of any bracket. */
const TRIAL_US = 150;
const US_PER_MS = 0.5;

async function measure(axis: Axis, pwm: Pwm, startUs: number, guide: Guide, clock: Clock): Promise<Servo> {
  const [positive, negative] = WAYS[axis];
  let us = clamp(pwm.foundUs ?? startUs, ...PULSES_US);

  async function go(toUs: number): Promise<void> {
    const glide = createGlide(clock, [us]);
    glide.to([toUs], Math.abs(toUs - us) / US_PER_MS, "even");
    do {
      await clock.sleep(STEP_MS);
      await pwm.pulse(glide.at()[0] as number);
    } while (glide.isMoving());
    us = toUs;
  }

  /** Each + or - on a line is a step. + goes the way of `sign`. */
  async function nudged(stepUs: number, sign: number, least: number, most: number): Promise<number> {
    for (;;) {
      const keys = await guide.ask(`${us} µs. + or - to move, or Enter alone to keep it:`);
      if (keys === "") return us;
      const steps = keys.split("+").length - keys.split("-").length;
      await go(clamp(us + sign * stepUs * steps, least, most));
    }
  }

  await go(startUs);
  guide.say(
    `The ${axis} servo's centre. Move it until the camera looks straight ahead. Try +++ for three steps.`,
  );
  const centreUs = await nudged(NUDGE_US.fine, 1, PULSES_US[0] + TRIAL_US, PULSES_US[1] - TRIAL_US);

  await guide.ask("Its direction. Watch the camera, and press Enter:");
  await go(centreUs + TRIAL_US);
  const question = `Seen from behind, did it turn ${positive} or ${negative}? ${positive[0]} or ${negative[0]}:`;
  const reversed = (await choose(guide, question, `${positive[0]}${negative[0]}`)) === negative[0];

  const ends: number[] = [];
  for (const way of WAYS[axis]) {
    await go(centreUs);
    guide.say(
      `Its limit ${way}. + goes further. Step back if it buzzes, touches anything or pulls the ribbon.`,
    );
    const isLonger = (way === positive) !== reversed;
    const [least, most] = isLonger ? [centreUs, PULSES_US[1]] : [PULSES_US[0], centreUs];
    ends.push(await nudged(NUDGE_US.coarse, isLonger ? 1 : -1, least, most));
  }
  await go(centreUs);
  const [minUs, maxUs] = [Math.min(...ends), Math.max(...ends)];
  if (minUs === maxUs)
    throw new InputError(`Both limits of the ${axis} servo are at its centre. Calibrate again, and use +.`);

  const usualDeg = Math.round((maxUs - minUs) / USUAL.usPerDeg);
  for (;;) {
    const given = await guide.ask(
      `How many degrees lay between the two limits? Enter alone takes ${usualDeg}:`,
    );
    const usPerDeg = given ? (maxUs - minUs) / Number.parseFloat(given.replace(",", ".")) : USUAL.usPerDeg;
    if (usPerDeg >= US_PER_DEG[0] && usPerDeg <= US_PER_DEG[1])
      return { centreUs, minUs, maxUs, reversed, usPerDeg: Number(usPerDeg.toFixed(2)) };
    guide.say(`No servo turns like that. Give a number near ${usualDeg}.`);
  }
}

/** A hobby servo cannot be read, so the person is its sensor. Nothing is stored until all are done. */
export async function calibrate(settings: PiSettings, guide: Guide, clock: Clock) {
  const channels = await clock.hold(findChannels(settings));
  if (channels.length === 0) throw new InputError("This Pi has no servo. Set `pan` to where it is wired.");
  const file = fileOf(settings);
  // A damaged file is a reason to calibrate, and must not prevent it.
  const before = existsSync(file) ? await clock.hold(readCalibration(settings)).catch(() => {}) : undefined;
  const calibration = { ...before, version: 1 };
  const opened: Pwm[] = [];
  await guide.ask("This moves the servos, and each may jump to its middle first. Enter starts:");
  try {
    for (const channel of channels) {
      const { axis } = channel;
      const pwm = await openPwm(channel, clock);
      opened.push(pwm);
      const startUs = clamp(
        (before?.[axis] ?? USUAL).centreUs,
        PULSES_US[0] + TRIAL_US,
        PULSES_US[1] - TRIAL_US,
      );
      calibration[axis] = await measure(axis, pwm, startUs, guide, clock);
    }
  } finally {
    await Promise.allSettled(opened.map((pwm) => pwm.release()));
  }
  await saveJson(file, calibration);
  return { file, calibration };
}
