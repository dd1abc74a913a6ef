import { dialling } from "../bodies/browser/dial.ts";
import { type Device, type DeviceOptions, startDevice } from "../bodies/kit/link/device.ts";
import { createRealClock } from "../core/clock.ts";
import { InputError } from "../core/errors.ts";
import { haltOnExit } from "../io/exits.ts";
import { encodeJpeg } from "../io/image-file.ts";
import { loadAudio } from "../setup/audio.ts";
import { connectBody } from "../setup/bodies.ts";
import type { Config } from "../setup/config.ts";
import type { Models } from "../setup/models.ts";
import { isBody, loadModules } from "../setup/modules.ts";
import { createSenses } from "../setup/senses.ts";

/** Lends this machine's robot, cameras and sound to a session on another. No model runs here. */
export async function attach(
  address: string,
  config: Config,
  { setup, notify }: Pick<Models, "setup" | "notify">,
  onLink: DeviceOptions["onLink"],
): Promise<Device> {
  const way = dialling(address);
  const clock = createRealClock();
  const own = (await loadModules(config.modules)).find(isBody);
  const parts = [
    ...createSenses({ cameras: config.cameras, trackers: [] }),
    ...(await loadAudio(config.audio, setup)),
  ];
  const device = await startDevice({
    ...way,
    clock,
    parts,
    onLink,
    jpegOf: encodeJpeg,
    hasSpeaker: Boolean(config.audio.output),
    async body(atlas, phrases) {
      const link = { clock, phrases, limits: config.limits, notify, hears: true, world: () => atlas };
      const body = await connectBody(config.body, link, own);
      if (body) return body;
      throw new InputError("There is no robot to attach. Name one, as with --body pi.");
    },
  });
  const unguard = haltOnExit({ halt: device.halt, stop: device.close });
  return { ...device, close: () => device.close().finally(unguard) };
}
