import type { StandardName } from "../contracts/standard-tools.ts";

export const PRESETS = ["pan-camera", "social", "gaze-guide", "teammate"] as const;
export type PresetName = (typeof PRESETS)[number];

/** What a preset changes. The configuration comes before it. */
export interface Preset {
  /** A file in worlds/. */
  world?: string;
  /** The simulated body's tools. Left out, it is the mobile robot. */
  tools?: readonly StandardName[];
  /** Whether its brain writes programs, where the model is large enough for that. */
  writesCode?: boolean;
  /** Whether it takes a speech-to-speech model whose key is in the environment. */
  speaks?: boolean;
  /** Whether it has the social tools, games and rules. */
  toolbox?: boolean;
  /** Whether it shares tasks and offers help. */
  teams?: boolean;
  /** Whether it speaks up when the person's gaze keeps searching. */
  hints?: boolean;
}

const HEAD = ["turn_head", "look_at", "nod", "shake_head"] as const;

const SETUPS: Record<PresetName, Preset> = {
  "pan-camera": { world: "study", tools: HEAD },
  "gaze-guide": { world: "workshop", tools: [...HEAD, "point"], writesCode: true, hints: true },
  social: { speaks: true, toolbox: true },
  teammate: { teams: true },
};

export function presetOf({ preset }: { preset?: PresetName }): Preset {
  return preset ? SETUPS[preset] : {};
}

export function hasToolbox(config: { preset?: PresetName; toolbox?: boolean }): boolean {
  return config.toolbox ?? presetOf(config).toolbox ?? false;
}
