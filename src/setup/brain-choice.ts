import type { Config } from "./config.ts";
import { presetOf } from "./presets.ts";
import { planFor } from "./profile.ts";
import { keyedProviders, SPEECH_BRAIN, type SpeechBrainSettings } from "./speech-brain.ts";

export type BrainKind = NonNullable<Config["brain"]["kind"]>;

/** A key in the environment is used only where a preset or `brain.kind` asks for a speech model. */
export function speechOf(config: Config): SpeechBrainSettings | undefined {
  const [provider] = config.brain.kind === "speech" || presetOf(config).speaks ? keyedProviders() : [];
  return config.brain.speech ?? (provider && SPEECH_BRAIN.parse({ provider }));
}

export function brainKindOf(config: Config): BrainKind {
  const { kind, script, speech, server } = config.brain;
  if (kind) return kind;
  if (script) return "script";
  if (speech) return "speech";
  if (presetOf(config).writesCode && (server || planFor(config).profile !== "small")) return "code";
  if (server) return "text";
  return speechOf(config) ? "speech" : "text";
}
