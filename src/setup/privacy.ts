import type { Config } from "../app/config.ts";
import type { Outflow } from "../contracts/settings.ts";
import { keyOf, SERVICES } from "../features/web/settings.ts";
import { brainKindOf, speechOf } from "./brain-choice.ts";
import { hasToolbox } from "./presets.ts";
import { addressOf } from "./speech-brain.ts";

/** The host of an address on another machine. A module's path and this machine's own addresses have none. */
export function remoteHost(address: string | undefined): string | undefined {
  const url = address !== undefined && /^(http|ws)s?:/i.test(address) ? URL.parse(address) : null;
  return url && !/^(127(\.\d+){3}|localhost|\[::1\])$/.test(url.hostname) ? url.hostname : undefined;
}

function brainHost(config: Config): string | undefined {
  const [kind, speech] = [brainKindOf(config), speechOf(config)];
  if (kind === "script") return undefined;
  return remoteHost(kind === "speech" ? speech && addressOf(speech) : config.brain.server?.url);
}

export function maySendWords({ privacy }: Config, address: string | undefined): boolean {
  return privacy.words || remoteHost(address) === undefined;
}

/** Where tools send their arguments. */
function toolHosts(config: Config): (string | undefined)[] {
  const web = hasToolbox(config) ? SERVICES.map((name) => config.web[name]).filter(keyOf) : [];
  const servers = config.mcp.servers.filter(({ personas }) => personas || !config.persona);
  return [...web, ...servers].map(({ url }) => remoteHost(url));
}

/** The hosts to which a configuration sends each kind of thing, whatever its switches say. */
export function outflowsOf(config: Config): Record<Outflow, string[]> {
  const brain = brainHost(config);
  const speech = brainKindOf(config) === "speech" ? speechOf(config) : undefined;
  const recogniser = config.hearing.source === "local" ? undefined : remoteHost(config.hearing.server?.url);
  const sees = speech ? speech.images : brainKindOf(config) === "text" && config.brain.server?.images;
  const hosts = (...all: (string | false | undefined)[]): string[] => [
    ...new Set(all.filter((one) => typeof one === "string")),
  ];
  return {
    audio: hosts(recogniser, speech?.input === "audio" && brain),
    words: hosts(brain, recogniser, remoteHost(config.voice.server?.url), ...toolHosts(config)),
    scene: hosts(brain, ...config.arm.hosts),
    pictures: hosts(sees && brain, ...Object.values(config.vision).map(remoteHost), ...config.arm.hosts),
  };
}

/** The configuration that is really run: whatever would send what is switched off is replaced by a local part. */
export function withinPrivacy(config: Config): Config {
  const { audio, words, scene, pictures } = config.privacy;
  const allowed = structuredClone({
    ...config,
    brain: { ...config.brain, kind: brainKindOf(config), speech: speechOf(config) },
  });
  const { brain, hearing, voice } = allowed;
  const isRemote = (address: string | undefined): boolean => remoteHost(address) !== undefined;
  const speech = brain.speech && isRemote(addressOf(brain.speech)) ? brain.speech : undefined;
  const server = isRemote(brain.server?.url) ? brain.server : undefined;

  if (!(audio && words) && isRemote(hearing.server?.url)) hearing.source = "local";
  if (!audio && speech) speech.input = "text";
  for (const model of pictures ? [] : [speech, server]) if (model) model.images = false;
  if (!pictures)
    allowed.vision = Object.fromEntries(
      Object.entries(allowed.vision).filter(([, stage]) => !isRemote(stage)),
    );
  // A program is written against the whole scene.
  if (!scene && server && brain.kind === "code") brain.kind = "text";
  if (words) return allowed;
  if (isRemote(voice.server?.url)) voice.server = undefined;
  if (server) brain.server = undefined;
  if (brain.kind === "speech" ? speech : brain.kind === "code" && server) brain.kind = "text";
  return allowed;
}

export function tellsContext(config: Config): boolean {
  return config.privacy.scene || brainHost(config) === undefined;
}
