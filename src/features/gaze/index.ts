import type { IdleGate } from "../../contracts/sight.ts";
import { freezeBackground } from "../../io/background.ts";
import { presetOf } from "../../setup/presets.ts";
import type { Feature, Installation } from "../feature.ts";
import { createAttention } from "./attention/attention.ts";
import { createHints } from "./hints.ts";
import { createIdleGate } from "./idle-gate.ts";

export { classifyGaze } from "./filter/ivt.ts";
export * from "./filter/settings.ts";

/** What the person is looking at. Other senses wait at `idleGate` while a reply is worked out. */
export const feature: Feature<Installation & { idleGate: IdleGate }> = {
  topics: { "gaze.searched": { keep: 16, privacy: "personal" } },
  install({ config, language }) {
    let attention: ReturnType<typeof createAttention> | undefined;
    const idleGate = createIdleGate(() => attention?.isAwaited ?? false, freezeBackground);
    return {
      idleGate,
      parts(surroundings) {
        const { world, has, outside } = surroundings;
        attention = createAttention(world);
        const hints = presetOf(config).hints
          ? [createHints(surroundings, () => language().looking, has("point"))]
          : [];
        return [attention, idleGate, ...hints].map((part) => outside("eyes", part));
      },
    };
  },
};
