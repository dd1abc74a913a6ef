import type { Outflow } from "../contracts/settings.ts";
import { brainKindOf, speechOf } from "./brain-choice.ts";
import type { Config } from "./config.ts";
import { addressOf } from "./speech-brain.ts";

/** The host of an address on another machine. A module's path and this machine's own addresses have none. */
export function remoteHost(address: string | undefined): string | undefined {
  const url = address !== undefined && /^(http|ws)s?:/i.test(address) ? URL.parse(address) : null;
  return url && !/^(127(\.\d+){3}|localhost|\[::1\])$/.test(url.hostname) ? url.hostname : undefined;
}

function brainAddress(config: Config): string | undefined {
  const [kind, speech] = [brainKindOf(config), speechOf(config)];
  if (kind === "script") return undefined;
  if (kind === "speech") return speech && addressOf(speech);
  return config.brain.source === "local" ? undefined : config.brain.server?.url;
}

export function maySendWords({ privacy }: Config, address: string | undefined): boolean {
  return privacy.words || remoteHost(address) === undefined;
}

/** Whether the brain is given pictures. */
export function brainSees(config: Config): boolean {
  const kind = brainKindOf(config);
  return Boolean(
    kind === "speech" ? speechOf(config)?.images : kind === "text" && config.brain.server?.images,
  );
}

/** The addresses of the models to which each kind of thing is sent. */
export function modelOutflows(config: Config): Partial<Record<Outflow, (string | undefined)[]>> {
  const brain = brainAddress(config);
  const speech = brainKindOf(config) === "speech" ? speechOf(config) : undefined;
  const recogniser = config.hearing.source === "local" ? undefined : config.hearing.server?.url;
  return {
    audio: [recogniser, speech?.input === "audio" ? brain : undefined],
    words: [brain, recogniser, config.voice.server?.url],
    scene: [brain],
    pictures: brainSees(config) ? [brain] : [],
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
  if (brain.source === "local") {
    brain.server = undefined;
    if (brain.kind === "code") brain.kind = "text";
  }
  const isRemote = (address: string | undefined): boolean => remoteHost(address) !== undefined;
  const speech = brain.speech && isRemote(addressOf(brain.speech)) ? brain.speech : undefined;
  const server = isRemote(brain.server?.url) ? brain.server : undefined;

  if (!(audio && words) && isRemote(hearing.server?.url)) hearing.source = "local";
  if (!audio && speech) speech.input = "text";
  for (const model of pictures ? [] : [speech, server]) if (model) model.images = false;
  // A program is written against the whole scene.
  if (!scene && server && brain.kind === "code") brain.kind = "text";
  if (words) return allowed;
  if (isRemote(voice.server?.url)) voice.server = undefined;
  if (server) brain.server = undefined;
  if (brain.kind === "speech" ? speech : brain.kind === "code" && server) brain.kind = "text";
  return allowed;
}

export function tellsContext(config: Config): boolean {
  return config.privacy.scene || remoteHost(brainAddress(config)) === undefined;
}
