import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { z } from "zod";
import { LISTENING_ADDRESS } from "../bodies/kit/settings.ts";
import { DESK } from "../contracts/desk.ts";
import { CODE_PROMPT } from "../contracts/language.ts";
import { LISTENING } from "../contracts/listening.ts";
import { InputError } from "../core/errors.ts";
import { ARM, WORKBENCH } from "../features/arm/skill-files.ts";
import { MCP } from "../features/mcp/settings.ts";
import { TEAM } from "../features/teamwork/task-files.ts";
import { WEB } from "../features/web/settings.ts";
import { readYaml } from "../io/yaml-file.ts";
import { AUDIO } from "../setup/audio.ts";
import { BODIES } from "../setup/body-settings.ts";
import { HTTP_URL, KEY_ENV } from "../setup/keys.ts";
import { PRESETS } from "../setup/presets.ts";
import { CAMERA, TRACKER } from "../setup/senses.ts";
import { SPEECH_BRAIN } from "../setup/speech-brain.ts";
import { RECOGNISER_SERVER, VOICE_SERVER } from "../setup/speech-servers.ts";
import { DEFAULT_LIMITS } from "../world/limits.ts";

export const PROFILES = ["small", "two-cores", "laptop"] as const;

const name = z.string().min(1);
const toolNames = z.array(name).max(1000);
const allowed = z.boolean().default(true);
const silence = z.number().min(100).max(5000).optional();

export const CONFIG = z.strictObject({
  version: z.literal(1).optional(),
  preset: z.enum(PRESETS).optional(),
  body: BODIES,
  tablet: z.union([LISTENING_ADDRESS, z.literal(false)]).default(":4244"),
  language: name.default("en"),
  languages: z.array(name).max(8).default([]),
  world: name.optional(),
  modules: z.array(name).default([]),
  port: z.int().min(0).max(65_535).default(4242),
  network: z
    .strictObject({ address: LISTENING_ADDRESS.default(":4245"), names: z.array(name).max(16).default([]) })
    .optional(),
  log: z.union([name, z.literal(false)]).optional(),
  profile: z.enum(["auto", ...PROFILES]).default("auto"),
  threads: z.int().min(1).max(256).optional(),
  offline: z.boolean().default(false),
  models: z
    .strictObject({
      detector: name,
      recogniser: name,
      multilingualRecogniser: name,
      voices: name,
      embedder: name,
      multilingualEmbedder: name,
      language: name,
      objects: name,
      appearance: name,
      finder: name,
      faces: name,
    })
    .partial()
    .prefault({}),
  vision: z
    .strictObject({ detector: name, segmenter: name, captioner: name, finder: name })
    .partial()
    .prefault({}),
  cameras: z.array(CAMERA).max(16).default([]),
  trackers: z.array(TRACKER).max(4).default([]),
  hearing: z
    .strictObject({
      understoodMs: silence,
      endOfTurnMs: silence,
      unfinishedMs: silence,
      confirmBelow: z.number().min(0).max(1).optional(),
      server: RECOGNISER_SERVER.optional(),
      source: z.enum(["local", "server"]).optional(),
    })
    .prefault({}),
  voice: z
    .strictObject({
      name: name.default("en_US-ljspeech-medium"),
      names: z.record(name, name).default({}),
      speed: z.number().min(0.5).max(2).default(1),
      server: VOICE_SERVER.optional(),
    })
    .prefault({}),
  toolbox: z.boolean().optional(),
  rules: name.optional(),
  memory: z
    .strictObject({
      on: allowed,
      plans: allowed,
      talk: allowed,
      talkDays: z.number().positive().max(3650).default(30),
      silenceMs: z.number().min(5000).max(86_400_000).default(180_000),
      person: z.string().trim().min(1).max(100).optional(),
    })
    .prefault({}),
  web: WEB.prefault({}),
  mcp: MCP.prefault({}),
  persona: name.optional(),
  desk: DESK.prefault({}),
  team: TEAM.prefault({}),
  arm: ARM.prefault({}),
  audio: AUDIO.prefault({}),
  listening: LISTENING.prefault({}),
  tools: z
    .strictObject({ off: toolNames.default([]), only: toolNames.optional(), except: toolNames.default([]) })
    .prefault({}),
  privacy: z.strictObject({ audio: allowed, words: allowed, scene: allowed, pictures: allowed }).prefault({}),
  brain: z
    .strictObject({
      kind: z.enum(["text", "code", "speech", "script"]).optional(),
      speech: SPEECH_BRAIN.optional(),
      script: name.optional(),
      fallback: z.boolean().default(true),
      prompt: CODE_PROMPT.partial().default({}),
      server: z
        .strictObject({
          url: HTTP_URL,
          model: name,
          images: z.boolean().default(false),
          keyEnv: KEY_ENV.optional(),
        })
        .optional(),
      temperature: z.number().min(0).max(2).nullable().default(0),
      persona: z.string().max(4000).optional(),
      recall: z.boolean().default(true),
      firstWords: z.int().min(1).max(20).optional(),
      maxSentences: z.int().min(1).max(100).optional(),
      retries: z.int().min(0).max(6).default(3),
    })
    .refine(({ kind, server }) => kind !== "code" || server !== undefined, {
      path: ["kind"],
      error: "The code brain needs a model that can write programs. Set brain.server as well.",
    })
    .prefault({}),
  limits: z
    .strictObject({
      maxSpeedMps: z.number().positive().max(3).default(DEFAULT_LIMITS.maxSpeedMps),
      maxDistanceM: z.number().positive().default(DEFAULT_LIMITS.maxDistanceM),
      offLimits: z.array(name).default([]),
    })
    .prefault({}),
});

export type Config = z.output<typeof CONFIG> & { /** Absent when all is default. */ file?: string };
export type Settings = z.input<typeof CONFIG>;

const DEFAULT_FILE = "rapport.yaml";

export function configOf(settings: Settings = {}): Config {
  const { data, error } = CONFIG.safeParse(settings);
  if (error)
    throw new InputError(`The settings are not valid. See docs/configuration.md.\n${z.prettifyError(error)}`);
  return data;
}

/** Reads the named file, else the one in RAPPORT_CONFIG, else rapport.yaml if there is one. Keys come from `.env`. */
export async function loadConfig(named?: string): Promise<Config> {
  if (existsSync(".env")) process.loadEnvFile(".env");
  const file = named ?? (process.env.RAPPORT_CONFIG || (existsSync(DEFAULT_FILE) ? DEFAULT_FILE : undefined));
  if (!file) return configOf();
  const config = await readYaml(file, CONFIG);
  const besideIt = join(dirname(file), ".env");
  if (existsSync(besideIt)) process.loadEnvFile(besideIt);
  return locatedAt(config, file);
}

/** The same, with its paths read as this file means them. */
export function locatedAt(config: Config, file: string): Config {
  const path = (given: string): string => resolve(dirname(file), given.replace(/^~(?=[/\\])/, homedir()));
  const nameOrPath = (given: string): string =>
    isAbsolute(given) || /^[.~]/.test(given) ? path(given) : given;
  const sourceOf = (given: string): string => (/^(browser$|\w{2,}:)/.test(given) ? given : path(given));
  const { skills } = config.arm;
  return {
    ...config,
    file,
    language: nameOrPath(config.language),
    languages: config.languages.map(nameOrPath),
    brain: { ...config.brain, script: config.brain.script && path(config.brain.script) },
    team: {
      ...config.team,
      task: config.team.task?.includes(".") ? path(config.team.task) : config.team.task,
      weights: config.team.weights && path(config.team.weights),
    },
    arm: { ...config.arm, skills: skills === WORKBENCH ? skills : skills && path(skills) },
    body: config.body.map((body) =>
      "calibration" in body && typeof body.calibration === "string"
        ? { ...body, calibration: path(body.calibration) }
        : body,
    ),
    world: config.world && path(config.world),
    log: config.log && (config.log === "-" ? config.log : path(config.log)),
    rules: config.rules && path(config.rules),
    persona: config.persona && path(config.persona),
    mcp: {
      ...config.mcp,
      servers: config.mcp.servers.map((server) => ({ ...server, cwd: path(server.cwd ?? ".") })),
    },
    modules: config.modules.map(path),
    cameras: config.cameras.map((camera) => ({
      ...camera,
      source: sourceOf(camera.source),
      depth: camera.depth && sourceOf(camera.depth),
    })),
    trackers: config.trackers.map((tracker) =>
      tracker.kind === "recording" ? { ...tracker, source: path(tracker.source) } : tracker,
    ),
    vision: Object.fromEntries(
      Object.entries(config.vision).map(([stage, at]) => [stage, at.includes("://") ? at : path(at)]),
    ),
    models: Object.fromEntries(
      Object.entries(config.models).map(([role, model]) => [role, nameOrPath(model)]),
    ),
  };
}
