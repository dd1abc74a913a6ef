import { z } from "zod";
import { LISTENING_ADDRESS } from "../bodies/kit/settings.ts";
import { DESK } from "../contracts/desk.ts";
import { CODE_PROMPT } from "../contracts/language.ts";
import { LISTENING } from "../contracts/listening.ts";
import { DEFAULT_LIMITS } from "../world/limits.ts";
import { AUDIO } from "./audio.ts";
import { BODIES } from "./body-settings.ts";
import { CHAT_SERVER } from "./chat-server.ts";
import { PRESETS } from "./presets.ts";
import { CAMERA, TRACKER } from "./senses.ts";
import { SPEECH_BRAIN } from "./speech-brain.ts";
import { RECOGNISER_SERVER, VOICE_SERVER } from "./speech-servers.ts";

export const PROFILES = ["small", "two-cores", "laptop"] as const;

const name = z.string().min(1);
export const TOOL_NAMES = z.array(name.max(200)).max(1000);
const allowed = z.boolean().default(true);
const silence = z.number().min(100).max(5000).optional();

/** The settings that belong to no feature. */
export const BASE_SETTINGS = {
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
      carefulRecogniser: name,
      multilingualRecogniser: name,
      voices: name,
      kokoro: name,
      embedder: name,
      multilingualEmbedder: name,
      reranker: name,
      language: name,
      objects: name,
      appearance: name,
      visionLanguage: name,
      finder: name,
      segmenter: name,
      faces: name,
    })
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
  persona: name.optional(),
  desk: DESK.prefault({}),
  audio: AUDIO.prefault({}),
  listening: LISTENING.prefault({}),
  tools: z
    .strictObject({
      off: TOOL_NAMES.default([]),
      only: TOOL_NAMES.optional(),
      except: TOOL_NAMES.default([]),
    })
    .prefault({}),
  privacy: z.strictObject({ audio: allowed, words: allowed, scene: allowed, pictures: allowed }).prefault({}),
  brain: z
    .strictObject({
      kind: z.enum(["text", "code", "speech", "script"]).optional(),
      speech: SPEECH_BRAIN.optional(),
      script: name.optional(),
      fallback: z.boolean().default(true),
      prompt: CODE_PROMPT.partial().default({}),
      server: CHAT_SERVER.optional(),
      source: z.enum(["local", "server"]).optional(),
      temperature: z.number().min(0).max(2).nullable().default(0),
      persona: z.string().max(4000).optional(),
      recall: z.boolean().default(true),
      gaze: z.boolean().default(true),
      explains: z.boolean().default(true),
      firstWords: z.int().min(1).max(20).optional(),
      maxSentences: z.int().min(1).max(100).optional(),
      retries: z.int().min(0).max(6).default(3),
    })
    .prefault({}),
  limits: z
    .strictObject({
      maxSpeedMps: z.number().positive().max(3).default(DEFAULT_LIMITS.maxSpeedMps),
      maxDistanceM: z.number().positive().default(DEFAULT_LIMITS.maxDistanceM),
      offLimits: z.array(name).default([]),
    })
    .prefault({}),
};

/** Each feature merges in the schemas of its own keys. */
// biome-ignore lint/suspicious/noEmptyInterface: it is merged into
export interface FeatureSettings {}

export type ConfigSchema = z.ZodObject<
  typeof BASE_SETTINGS & { [K in keyof FeatureSettings]: FeatureSettings[K] },
  z.core.$strict
>;
export type Config = z.output<ConfigSchema> & { /** Absent when all is default. */ file?: string };
export type Settings = z.input<ConfigSchema>;

/** Those that are in both lists, where a list that is left out holds everything. */
export const common = (a?: string[], b?: string[]): string[] | undefined =>
  a && b ? a.filter((one) => b.includes(one)) : (a ?? b);
