import type { Brain } from "../contracts/brain.ts";
import type { Language } from "../contracts/language.ts";
import type { Recogniser, Synthesiser } from "../contracts/models.ts";
import { loadAlarmJudge } from "./alarms.ts";
import { type PreparedBrain, prepareBrain } from "./brain.ts";
import type { Config } from "./config.ts";
import { codeOf, loadLanguage } from "./language.ts";
import type { Models } from "./models.ts";
import { withinPrivacy } from "./privacy.ts";

/** All that a change of settings can replace, loaded for one configuration. */
export interface Components {
  /** As the user gave it. */
  config: Config;
  /** As it is run, within its privacy switches. */
  allowed: Config;
  /** By code, the session's own first. */
  languages: Map<string, Language>;
  brain: PreparedBrain;
  /** Everything that the brain was made from. While this stays the same, so does the brain. */
  brainKey: string;
  /** Whether words in a language are a cry or a warning. */
  isAlarm(text: string, language: string): Promise<boolean | "unsure">;
  recogniser?: Recogniser;
  voices?: Map<string, Synthesiser>;
}

export interface Needs {
  models: Models;
  /** In place of the configured one. */
  brain?: Brain;
  hears: boolean;
  speaks: boolean;
}

/** What is already loaded, and has not changed, is used again. */
export async function loadComponents(
  config: Config,
  { models, brain: given, hears, speaks }: Needs,
  before?: Components,
): Promise<Components> {
  const allowed = withinPrivacy(config);
  const names = [...new Set([config.language, ...config.languages])];
  const languages = new Map(
    await Promise.all(names.map(async (name) => [codeOf(name), await loadLanguage(name)] as const)),
  );
  const speed = allowed.brain.kind === "speech" && allowed.voice.speed;
  const brainKey = JSON.stringify([allowed.brain, allowed.tools, names.toSorted(), speed]);
  const own = given && { make: () => given, name: "", readsScene: true };
  const voiceOf = async (code: string) => [code, await models.synthesiser(allowed, code)] as const;
  const [brain, isAlarm, recogniser, voices] = await Promise.all([
    before?.brainKey === brainKey ? before.brain : (own ?? prepareBrain(allowed, models)),
    loadAlarmJudge(languages, models),
    hears ? models.recogniser(allowed) : undefined,
    speaks ? Promise.all([...languages.keys()].map(voiceOf)) : undefined,
  ]);
  return {
    config,
    allowed,
    languages,
    brain,
    brainKey,
    isAlarm,
    recogniser,
    voices: voices && new Map(voices),
  };
}
