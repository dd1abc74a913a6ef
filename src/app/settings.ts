import type { Language } from "../contracts/language.ts";
import { OUTFLOWS, type SettingsView } from "../contracts/settings.ts";
import { InputError } from "../core/errors.ts";
import { isRecord } from "../core/records.ts";
import type { Tool } from "../core/tool.ts";
import { FEATURES } from "../features/index.ts";
import { suggest } from "../io/suggest.ts";
import { baseOf } from "../language/language-set.ts";
import { brainKindOf, speechOf } from "../setup/brain-choice.ts";
import type { Config } from "../setup/config.ts";
import { shippedLanguages } from "../setup/language.ts";
import { withinPrivacy } from "../setup/privacy.ts";
import { type Change, LIVE_KEYS } from "../setup/session.ts";
import { keyedProviders } from "../setup/speech-brain.ts";
import { languageOfVoice } from "../setup/voices.ts";
import { configOf, summaryOf } from "./config.ts";
import { outflowsOf } from "./outflows.ts";

/**
 * Tables are merged, a list replaces a list, and null goes back to the default. In place of a list, a table of
 * true and false puts single items in or takes them out.
 */
export function merged(old: unknown, change: unknown): unknown {
  if (!isRecord(change)) return change ?? undefined;
  if (Array.isArray(old) && Object.values(change).every((isIn) => typeof isIn === "boolean"))
    return [...new Set([...old, ...Object.keys(change)])].filter((item) => change[item] !== false);
  const before = isRecord(old) ? old : {};
  const changed = Object.entries(change).filter(([, value]) => value !== undefined);
  return {
    ...before,
    ...Object.fromEntries(
      changed.map(([key, value]) => [
        key,
        merged(Object.hasOwn(before, key) ? before[key] : undefined, value),
      ]),
    ),
  };
}

/** The configuration after a change, or an InputError that says what is wrong with the change. */
export function changed({ file, ...config }: Config, change: Change): Config {
  const fixed = Object.keys(change).find((key) => !LIVE_KEYS.some((live) => live === key));
  if (fixed)
    throw new InputError(`"${fixed}" cannot be changed while running. These can: ${LIVE_KEYS.join(", ")}.`);
  for (const feature of FEATURES) feature.checkChange?.(change);
  if (["only", "except"].some((key) => Object.hasOwn(change.tools ?? {}, key)))
    throw new InputError("tools.only and tools.except count only at the start. Change tools.off.");
  const provider = change.brain?.speech?.provider;
  // One provider's model, voice and key mean nothing to another.
  const speech =
    provider && provider !== speechOf(config)?.provider
      ? undefined
      : change.brain?.speech
        ? speechOf(config)
        : config.brain.speech;
  const next = configOf(merged({ ...config, brain: { ...config.brain, speech } }, change) as Config);
  const languages = [...new Set([config.language, ...config.languages, ...next.languages])].filter(
    (code) => code !== next.language,
  );
  return { ...next, file, languages };
}

/** The tools that start switched off. `only` and `except` are for any robot, so they may name what this one lacks. */
export function offAtStart(
  config: Config,
  tools: readonly Tool[],
  notify: (notice: string) => void,
): string[] {
  const { off, only, except } = config.tools;
  const names = tools.filter(({ internal }) => !internal).map(({ name }) => name);
  const lacking = [...(only ?? []), ...except].filter((name) => !names.includes(name));
  if (lacking.length > 0)
    notify(`These tools are named, and this robot has none of them: ${lacking.join(", ")}.`);
  const unwanted = names.filter((name) => except.includes(name) || (only && !only.includes(name)));
  return [...new Set([...off, ...unwanted])];
}

export function checkTools({ tools: { off } }: Config, tools: ReadonlyMap<string, Tool>): void {
  const stray = off.find((name) => !tools.has(name));
  if (stray !== undefined)
    throw new InputError(
      `tools.off has "${stray}", which is no tool of this robot. ${suggest(stray, [...tools.keys()])}`,
    );
}

export interface Viewed {
  config: Config;
  brainName: string;
  code: string;
  language: Language;
  tools: ReadonlyMap<string, Tool>;
}

/** `voice.name` counts only for its own language. */
function voiceIn({ voice }: Config, code: string, { models }: Language): string {
  if (Object.hasOwn(voice.names, code)) return voice.names[code] as string;
  const speaks = languageOfVoice(voice.name) ?? code;
  return baseOf(speaks) === baseOf(code) ? voice.name : (models.voice ?? voice.name);
}

export function viewOf({ config, brainName, code, language, tools }: Viewed): SettingsView {
  const { brain, voice, hearing, listening, privacy } = config;
  const { instructions } = language.conversation;
  const { url: _url, keyEnv: _key, ...speech } = speechOf(config) ?? { url: "", keyEnv: "" };
  const { server: recogniser, source, ...turns } = hearing;
  const [now, unbound] = [outflowsOf(withinPrivacy(config)), outflowsOf(config)];
  const providers = [...new Set([...keyedProviders(), ...(brain.speech ? [brain.speech.provider] : [])])];
  const possible = { text: true, code: true, speech: providers.length > 0, script: brain.script };
  return {
    brain: {
      kind: brainKindOf(config),
      name: brainName,
      recall: brain.recall,
      source: brain.server && (brain.source ?? "server"),
      serverModel: brain.server?.model,
      persona: brain.persona ?? instructions.presets[config.preset ?? ""] ?? instructions.persona,
      speech: "provider" in speech ? speech : undefined,
    },
    voice: { name: voiceIn(config, code, language), speed: voice.speed, serverVoice: voice.server?.voice },
    hearing: { ...turns, source: recogniser && source !== "local" ? "server" : "local" },
    listening,
    language: code,
    team: summaryOf(config).team,
    tools: [...tools.values()]
      .filter(({ internal }) => !internal)
      .map(({ name, description }) => ({ name, description, on: !config.tools.off.includes(name) })),
    privacy: OUTFLOWS.map((what) => ({
      what,
      allowed: privacy[what],
      to: privacy[what] ? now[what] : [],
      wouldGoTo: unbound[what],
    })),
    choices: {
      kinds: Object.entries(possible).flatMap(([kind, is]) => (is ? kind : [])),
      providers,
      languages: [...new Set([code, ...shippedLanguages()])],
      voices: [language.models.voice ?? [], language.models.otherVoices ?? []].flat(),
      hasRecogniserServer: recogniser !== undefined,
    },
  };
}
