import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { LanguageModel } from "../contracts/language-model.ts";
import type { Usage } from "../contracts/metering.ts";
import {
  type Embedder,
  ModelLoading,
  type Recogniser,
  type Sandbox,
  type Synthesiser,
  type VoiceDetector,
} from "../contracts/models.ts";
import type { PlanWriter } from "../contracts/plan-writer.ts";
import type {
  AppearanceModel,
  Finder,
  ObjectDetector,
  Segmenter,
  VisionLanguageModel,
} from "../contracts/vision.ts";
import { InputError, messageOf } from "../core/errors.ts";
import { once } from "../core/once.ts";
import { freezeBackground } from "../io/background.ts";
import { cacheFolder } from "../io/folders.ts";
import { grammarOf } from "../language/grammar.ts";
import { isEnglish } from "../language/language-set.ts";
import { createPlainDetector } from "../models/detector/plain.ts";
import { loadSilero } from "../models/detector/silero.ts";
import { loadDetr } from "../models/detr/detector.ts";
import { loadDino } from "../models/dino/appearance.ts";
import { loadEmbedder } from "../models/embedder/embedder.ts";
import { createHub, type ModelSetup, ModelUnavailable, type Progress } from "../models/hub.ts";
import { kokoroLanguageOf } from "../models/kokoro/names.ts";
import { loadKokoro } from "../models/kokoro/voice.ts";
import { loadLlama } from "../models/llama/language-model.ts";
import { loadOwl } from "../models/owl/finder.ts";
import { loadPiper } from "../models/piper/voice.ts";
import { loadPlanner } from "../models/planner/planner.ts";
import { loadSam } from "../models/sam/segmenter.ts";
import { loadSandbox } from "../models/sandbox/sandbox.ts";
import { loadVlm } from "../models/vlm/model.ts";
import { rechecked } from "../models/whisper/confidence.ts";
import { loadWhisper } from "../models/whisper/recogniser.ts";
import { inBackground, soonOrLater } from "./background-model.ts";
import { chatServerOf } from "./chat-server.ts";
import type { Config } from "./config.ts";
import { codeOf, loadAllWords } from "./language.ts";
import { NO_MODEL, planFor, type Role } from "./profile.ts";
import { createSlots } from "./slots.ts";
import { connectRecogniser, connectVoice } from "./speech-servers.ts";
import { loadForeignVoice, phonemiserUntil, usualVoice, voiceFor } from "./voices.ts";

/** The configured models. Each is downloaded, loaded and warmed the first time that it is asked for. */
export interface Models {
  detector(): Promise<VoiceDetector>;
  /** These three take the settings as they are now, where those have changed since the start. */
  recogniser(now?: Config): Promise<Recogniser>;
  synthesiser(now?: Config, language?: string): Promise<Synthesiser>;
  language(now?: Config): Promise<LanguageModel>;
  embedder(): Promise<Embedder>;
  /** For every language but English. */
  multilingualEmbedder(): Promise<Embedder>;
  objects(): Promise<ObjectDetector>;
  appearance(): Promise<AppearanceModel>;
  /** The model that answers questions about pictures. Nothing while it cannot be had, which the user is told. */
  visionLanguage(): Promise<VisionLanguageModel | undefined>;
  /** The open-vocabulary finder, if there is one. In a session that starts early, it may fail with ModelLoading. */
  finder(): Promise<Finder | undefined>;
  /** The model for masks, if there is one. A session that starts early has none until it is loaded. */
  segmenter(): Promise<Segmenter | undefined>;
  sandbox(): Promise<Sandbox>;
  /** V2, or V3 if it is grounded. `weights` is a folder that training/ wrote. */
  planner(weights: string, isGrounded: boolean): Promise<PlanWriter>;
  /** Gives `loader` the role's model, and then its fallback if that cannot be had. */
  load<T>(role: Role, loader: (model: string) => Promise<T>): Promise<T>;
  /** Shows how far a long job has got. */
  progress(progress: Progress): void;
  /** For whatever else runs in a supervised process, and ends with the models. */
  readonly setup: ModelSetup;
  /** The name of each model that has been loaded. */
  readonly chosen: Partial<Record<Role, string>>;
  /** What the user should know, such as a fallback being in use. */
  readonly notices: readonly string[];
  /** Tells the person at the terminal, now. */
  notify(text: string): void;
  /** Calls `listener` whenever a model's process dies and is started again. */
  onCrash(listener: (message: string) => void, signal: AbortSignal): void;
  /** Tells the listeners of `onUsage` what a request to a model took. */
  used(usage: Usage): void;
  onUsage(listener: (usage: Usage) => void, signal: AbortSignal): void;
}

export interface ModelsOptions {
  /** Ends the models' processes. */
  signal: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onNotice?: (notice: string) => void;
  /** Lets a session start before the embedded language model is ready. */
  startsEarly?: boolean;
}

const WITHOUT_MODEL: Partial<Record<Role, string>> = {
  detector: "the voice detector that needs no model",
  carefulRecogniser: "the quick recogniser alone",
  visionLanguage: "the object detector alone",
  reranker: "a search by words and meaning alone",
  finder: "a search among the object detector's own labels",
  segmenter: "the colour of the pixels in each box",
};

/** A session that starts early does so without these, so they leave the cores and the network to the rest. */
const LATE_ROLES: readonly Role[] = ["language", "carefulRecogniser"];

/** A model for pictures that is in the cache loads within this, and a reply then simply waits. */
const LOAD_WAIT_MS = 8000;

export function createModels(config: Config, options: ModelsOptions): Models {
  const { signal, onProgress, onNotice, startsEarly } = options;
  const plan = planFor(config);
  const chosen: Models["chosen"] = {};
  const notices: string[] = [];
  const listeners = new Set<(message: string) => void>();
  const meters = new Set<(usage: Usage) => void>();
  const used = (usage: Usage): void => meters.forEach((meter) => void meter(usage));
  const setup: ModelSetup = {
    hub: createHub({ cache: cacheFolder(), signal, offline: config.offline, onProgress, onNotice }),
    threads: plan.threads,
    signal,
    onCrash: (message) => listeners.forEach((listener) => void listener(message)),
  };

  function notify(notice: string): void {
    if (notices.includes(notice)) return;
    notices.push(notice);
    onNotice?.(notice);
  }

  async function loadNow<T>(
    role: Role,
    loader: (model: string) => Promise<T>,
    [model = "", ...rest] = plan.models[role],
  ): Promise<T> {
    try {
      // Damage that left a file's size and time alone shows only as a model that does not load.
      const loaded = await loader(model).catch(async (error) => {
        if (signal.aborted || error instanceof ModelUnavailable || !(await setup.hub.findDamage()))
          throw error;
        return loader(model);
      });
      chosen[role] = model;
      return loaded;
    } catch (error) {
      if (!(error instanceof ModelUnavailable)) throw error;
      if (rest.length === 0) {
        throw new InputError(
          `${error.message} Connect to the internet once, or set models.${role} to another model or a folder.`,
        );
      }
      const instead = rest[0] === NO_MODEL ? WITHOUT_MODEL[role] : rest[0];
      notify(`${model} could not be downloaded, so ${instead} is used instead.`);
      return loadNow(role, loader, rest);
    }
  }

  const awaited = new Set<Promise<unknown>>();
  async function load<T>(role: Role, loader: (model: string) => Promise<T>): Promise<T> {
    if (startsEarly && LATE_ROLES.includes(role)) {
      while (awaited.size > 0) await Promise.allSettled(awaited);
      return loadNow(role, loader);
    }
    const loading = loadNow(role, loader).finally(() => awaited.delete(loading));
    awaited.add(loading);
    return loading;
  }

  let pauseThinking = (_paused: boolean): void => {};
  let urgentJobs = 0;
  /** Hearing and the voice come first: the language model and vision wait for them instead of fighting for the cores. */
  function urgent<A extends unknown[], R>(job: (...args: A) => Promise<R>): (...args: A) => Promise<R> {
    if (availableParallelism() >= 2 * plan.threads) return job;
    return (...args) => {
      if (urgentJobs++ === 0) pauseThinking(true);
      const thaw = freezeBackground();
      return job(...args).finally(() => {
        thaw();
        if (--urgentJobs === 0) pauseThinking(false);
      });
    };
  }

  const whisper = (role: Role) => once(() => load(role, (model) => loadWhisper(model, setup)));
  const [english, multilingual] = [whisper("recogniser"), whisper("multilingualRecogniser")];
  const careful = once(() =>
    load("carefulRecogniser", async (model) => (model === NO_MODEL ? undefined : loadWhisper(model, setup))),
  );
  const loadEmbedded = async (): Promise<LanguageModel> => {
    const own = {
      temperature: config.brain.temperature ?? 0,
      contextTokens: plan.contextTokens,
      stateFolder: join(cacheFolder(), "prompts"),
      onProgress,
      onUsage: used,
    };
    const loaded = await load("language", (model) => loadLlama(model, { ...setup, ...own }));
    pauseThinking = loaded.pause;
    return loaded;
  };
  const llama = once(async () =>
    startsEarly ? inBackground(loadEmbedded(), signal, (error) => notify(messageOf(error))) : loadEmbedded(),
  );
  // One short sentence is too little work to share between threads.
  const embedder = (role: Role) =>
    once(() => load(role, (model) => loadEmbedder(model, { ...setup, threads: 1 })));
  /** A model that a role can do without. No reply of a session that starts early waits longer than `waitMs` for it. */
  function optional<T>(role: Role, loader: (model: string, setup: ModelSetup) => Promise<T>, waitMs: number) {
    const loading = () =>
      load(role, async (model) => (model === NO_MODEL ? undefined : loader(model, setup)));
    return startsEarly ? soonOrLater(loading, waitMs) : once(loading);
  }
  const segmenter = optional("segmenter", loadSam, 0);
  const visionLanguage = optional("visionLanguage", loadVlm, LOAD_WAIT_MS);
  const voices = createSlots<Synthesiser>(signal);
  const planners = createSlots<PlanWriter>(signal);

  async function recogniser(now = config): Promise<Recogniser> {
    const { server, source } = now.hearing;
    const heard = [...(await loadAllWords(now))].map(([code, { models, tools, hearing }]) => ({
      code,
      prompt: models.recogniserPrompt,
      names: grammarOf(tools).spoken,
      cries: hearing.cries,
    }));
    const codes = heard.map(({ code }) => code);
    if (server && source !== "local") return connectRecogniser(server, codes);
    const isAllEnglish = codes.every(isEnglish);
    const loading = (isAllEnglish ? english : multilingual)();
    let recheck: Recogniser["recheck"];
    const checking = (isAllEnglish ? careful() : Promise.resolve(undefined)).then(async (model) => {
      const better = await model?.among(heard);
      if (better)
        recheck = urgent(async (samples, names, first, abort) =>
          rechecked(first, await better.transcribe(samples, names, abort)),
        );
    });
    // The quick model hears alone until the larger one is there.
    if (startsEarly) checking.catch((error) => signal.aborted || notify(messageOf(error)));
    const [loaded] = await Promise.all([loading, startsEarly || checking]);
    const quick = await loaded.among(heard);
    return {
      ...loaded,
      transcribe: urgent(quick.transcribe),
      spot: quick.spot && urgent(quick.spot),
      get recheck() {
        return recheck;
      },
    };
  }

  async function synthesiser(now = config, code = codeOf(now.language)): Promise<Synthesiser> {
    const { speed, server } = now.voice;
    const name = await voiceFor(now, code, codeOf(config.language));
    return voices(code, { name, speed, server }, async (signal) => {
      if (server) return connectVoice(server, speed, signal);
      const own = { ...setup, signal, speed };
      const piper = (name: string | undefined) =>
        load("voices", (model) =>
          isEnglish(code) && name
            ? loadPiper(model, name, own)
            : loadForeignVoice({ code, model, name, speed, notify }, own),
        );
      const kokoro = (name: string) =>
        load("kokoro", (model) =>
          loadKokoro(model, name, { ...own, phonemiser: phonemiserUntil(signal) }),
        ).catch(async (error) => {
          if (!(error instanceof InputError)) throw error;
          notify(`The Kokoro voice ${name} is not available, so Piper speaks instead. ${error.message}`);
          return piper(await usualVoice(now, code));
        });
      const voice = await (name && kokoroLanguageOf(name) ? kokoro(name) : piper(name));
      return { ...voice, synthesise: urgent(voice.synthesise) };
    });
  }

  async function language({ brain: { server, temperature } } = config): Promise<LanguageModel> {
    if (!server) return llama();
    const { images, thinking } = server;
    const { connectChatServer } = await import("../models/chat/language-model.ts");
    return connectChatServer({
      ...chatServerOf(server),
      images,
      thinking,
      temperature,
      onUsage: used,
      onNotice,
    });
  }

  return {
    load,
    progress: (progress) => onProgress?.(progress),
    setup,
    chosen,
    notices,
    notify: (text) => onNotice?.(text),
    detector: once(() =>
      load("detector", async (model) =>
        model === NO_MODEL ? createPlainDetector() : loadSilero(model, setup),
      ),
    ),
    recogniser,
    synthesiser,
    embedder: embedder("embedder"),
    multilingualEmbedder: embedder("multilingualEmbedder"),
    language,
    sandbox: once(() => loadSandbox(setup)),
    planner: (weights, isGrounded) =>
      planners("planner", { weights, isGrounded }, (signal) =>
        loadPlanner(weights, isGrounded, { ...setup, signal }),
      ),
    objects: once(() => load("objects", (model) => loadDetr(model, setup))),
    appearance: once(() => load("appearance", (model) => loadDino(model, setup))),
    visionLanguage: () =>
      visionLanguage().catch((error) => {
        signal.throwIfAborted();
        const why =
          error instanceof ModelLoading ? "The vision-language model is still loading." : messageOf(error);
        notify(`${why} Meanwhile ${WITHOUT_MODEL.visionLanguage} answers questions about pictures.`);
        return undefined;
      }),
    finder: optional("finder", loadOwl, LOAD_WAIT_MS),
    segmenter: () =>
      segmenter().catch((error) => (error instanceof ModelLoading ? undefined : Promise.reject(error))),
    used,
    onUsage(listener, abort) {
      meters.add(listener);
      abort.addEventListener("abort", () => meters.delete(listener), { once: true });
    },
    onCrash(listener, abort) {
      listeners.add(listener);
      abort.addEventListener("abort", () => listeners.delete(listener), { once: true });
    },
  };
}
