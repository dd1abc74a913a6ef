import { dialling } from "../../../src/bodies/browser/dial.ts";
import { assemble } from "../../../src/bodies/kit/assemble.ts";
import { type DeviceOptions, startDevice } from "../../../src/bodies/kit/link/device.ts";
import { createTestRobot } from "../../../src/bodies/kit/test-driver.ts";
import { createRealClock } from "../../../src/core/clock.ts";
import { encodeJpeg } from "../../../src/io/image-file.ts";
import { DEFAULT_LIMITS } from "../../../src/world/limits.ts";

export const addressIn = (invitation: string) => /https:\/\/[^\s']+/.exec(invitation)?.[0] ?? "";

/** Attaches a robot whose clock is a minute ahead of anyone's. */
export async function attachTestRobot(address: string, change = (dial: DeviceOptions["dial"]) => dial) {
  const real = createRealClock();
  const clock = { ...real, now: () => real.now() + 60_000 };
  const robot = createTestRobot(clock, 5);
  const statuses: string[] = [];
  const { token, dial } = dialling(address);
  const settings = { places: { door: { x: 0.2, y: 0, yawDeg: 0 } }, positions: {} };
  const device = await startDevice({
    clock,
    token,
    dial: change(dial),
    jpegOf: encodeJpeg,
    body: (atlas, phrases) =>
      assemble(robot.driver, settings, { clock, phrases, limits: DEFAULT_LIMITS, world: () => atlas }),
    onLink: (status, reason = "") => statuses.push(`${status} ${reason}`.trim()),
  });
  return { ...robot, ...device, clock, statuses };
}
