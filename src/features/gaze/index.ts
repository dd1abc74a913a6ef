import type { IdleGate } from "../../contracts/sight.ts";
import { freezeBackground } from "../../io/background.ts";
import { presetOf } from "../../setup/presets.ts";
import type { Feature, Installation } from "../feature.ts";
import { createAttention } from "./attention/attention.ts";
import { classifyGaze } from "./filter/ivt.ts";
import { IVT_PRESETS } from "./filter/settings.ts";
import { createHints } from "./hints.ts";
import { createIdleGate } from "./idle-gate.ts";
import { createLocating } from "./locating/locating.ts";

/** What the person is looking at. Other senses wait at `idleGate` while a reply is worked out. */
export const feature: Feature<Installation & { idleGate: IdleGate }> = {
  topics: { "gaze.searched": { keep: 16, privacy: "personal" } },
  words: { folder: import.meta.dirname },
  classifyGaze: (samples, filter) => classifyGaze(samples, IVT_PRESETS[filter]),
  install({ config, language, clock }) {
    let attention: ReturnType<typeof createAttention> | undefined;
    // Virtual time waits for a frame in progress, so a frozen one would stop it for good.
    const freeze = clock.isReal ? freezeBackground : () => () => {};
    const idleGate = createIdleGate(() => attention?.isAwaited ?? false, freeze);
    return {
      idleGate,
      parts(surroundings) {
        const { world, has, outside } = surroundings;
        attention = createAttention(world);
        const hints =
          presetOf(config).hints && config.brain.gaze
            ? [createHints(surroundings, () => language().looking, has("point"))]
            : [];
        const locating = config.trackers.length > 0 ? [createLocating(config.trackers)] : [];
        return [attention, idleGate, ...locating, ...hints].map((part) => outside("eyes", part));
      },
    };
  },
};
