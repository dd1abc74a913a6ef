import type { Picture } from "../../contracts/vision.ts";
import { encodeJpeg } from "../../io/image-file.ts";
import { brainSees } from "../../setup/privacy.ts";
import type { Feature } from "../feature.ts";
import { feature as gaze } from "../gaze/index.ts";
import { VISION } from "./settings.ts";
import { createObjectSight } from "./stages.ts";
import { createLooking } from "./tools/looking.ts";
import { WORDS } from "./words.ts";

declare module "../../setup/config.ts" {
  interface FeatureSettings {
    vision: typeof VISION;
  }
}

/** What hosted models shrink a picture to anyway. */
const PICTURE_SIDE = 768;

async function encode(picture: Picture): Promise<string> {
  return `data:image/jpeg;base64,${(await encodeJpeg(picture, PICTURE_SIDE)).toString("base64")}`;
}

/** Things in the cameras' pictures, and the tools that look at them. No model is loaded until a frame arrives. */
export const feature: Feature = {
  settings: { vision: VISION },
  locate: ({ vision }, path) => ({
    vision: Object.fromEntries(
      Object.entries(vision).map(([stage, at]) => [stage, at.includes("://") ? at : path(at)]),
    ),
  }),
  outflows: ({ vision }) => ({ pictures: Object.values(vision) }),
  words: WORDS,
  install: ({ config, current, models, language, installed, robot }) => ({
    parts({ world, references, standsAt, has, outside }) {
      const sight = createObjectSight({
        config: current,
        models,
        idleGate: installed(gaze).idleGate,
        language,
      });
      const pansInPicture = Boolean(standsAt) || config.body[0]?.kind === "browser";
      const looking = createLooking({
        world,
        references,
        phrases: () => language().looking,
        sight,
        encode,
        has,
        pansInPicture,
        brainSees: () => brainSees(current()),
        mayHaveCamera: robot !== undefined || config.cameras.length + config.trackers.length > 0,
      });
      return [sight, looking].map((part) => outside("eyes", part));
    },
  }),
};
