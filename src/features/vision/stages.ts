import type { Language } from "../../contracts/language.ts";
import type { IdleGate, ObjectSight } from "../../contracts/sight.ts";
import type { Finder } from "../../contracts/vision.ts";
import { once } from "../../core/once.ts";
import type { Part } from "../../core/part.ts";
import { startWorker } from "../../io/worker.ts";
import { isEnglish } from "../../language/language-set.ts";
import { loadOwnStage } from "../../models/stages/own-stage.ts";
import type { Config } from "../../setup/config.ts";
import { codeOf, loadWords } from "../../setup/language.ts";
import type { Models } from "../../setup/models.ts";
import { openStores } from "../../storage/stores.ts";
import type { DescriberMethods } from "./describer-worker.ts";
import { ownStages } from "./settings.ts";
import { createPlainCaptioner } from "./sight/caption.ts";
import { createLabelFinder, detectedFirst, inEnglish } from "./sight/find.ts";
import { createSight, type Vision } from "./sight/sight.ts";
import type { VisionWords } from "./words.ts";
import { WORDS } from "./words.ts";

interface VisionScope {
  config: Config;
  models: Models;
  /** In place of the configured one. */
  language?(): Language;
}

export interface ObjectSightOptions {
  /** Asked at each frame, so that a privacy switch takes a remote stage out at once. */
  config(): Config;
  models: Models;
  idleGate: IdleGate;
  /** The one being spoken. */
  language(): Language;
}

const loaded = new WeakMap<Models, Map<string, Promise<Vision>>>();

async function load({ config, models }: VisionScope): Promise<Vision> {
  const own = ownStages(config);
  const { setup } = models;
  const [{ vision: words }, detector, segmenter, captioner, describer] = await Promise.all([
    loadWords<Language>(isEnglish(codeOf(config.language)) ? config.language : "en", [WORDS]),
    own.detector ? loadOwnStage("detector", own.detector, setup) : models.objects(),
    own.segmenter ? loadOwnStage("segmenter", own.segmenter, setup) : undefined,
    own.captioner ? loadOwnStage("captioner", own.captioner, setup) : undefined,
    startWorker<DescriberMethods>({
      name: "describer of objects",
      entry: new URL("./describer-worker.ts", import.meta.url),
      settings: {},
      background: true,
      signal: setup.signal,
      onCrash: setup.onCrash,
    }),
  ]);

  const byLabels = once(async () => createLabelFinder(await models.embedder(), detector.labels, words));
  const byName: Finder = {
    find: async (...args) => ((await models.finder()) ?? (await byLabels())).find(...args),
  };
  const finder = async (): Promise<Finder> =>
    own.finder ? loadOwnStage("finder", own.finder, setup) : detectedFirst(byName, words);

  return {
    detector,
    segmenter,
    fineSegmenter: () => models.segmenter(),
    describe: (picture, objects, signal) => describer.request("describe", { picture, objects }, signal),
    captioner: captioner ?? createPlainCaptioner(words),
    finder: once(finder),
  };
}

/** Each stage: the user's own, or else the default. They are loaded once, and end with the models. */
export async function loadVision(scope: VisionScope): Promise<Vision> {
  const key = JSON.stringify(ownStages(scope.config));
  const all = loaded.get(scope.models) ?? new Map<string, Promise<Vision>>();
  const vision = all.get(key) ?? load(scope);
  loaded.set(scope.models, all.set(key, vision));
  const [stages, configured] = await Promise.all([
    vision,
    loadWords<Language>(scope.config.language, [WORDS]),
  ]);
  const words = (): VisionWords => (scope.language?.() ?? configured).vision;
  return {
    ...stages,
    captioner: ownStages(scope.config).captioner
      ? stages.captioner
      : { caption: (...args) => createPlainCaptioner(words()).caption(...args) },
    finder: async () => inEnglish(await stages.finder(), words()),
  };
}

/** Nothing is loaded before the first frame. Taught things are kept in the user's data folder. */
export function createObjectSight({
  config,
  models,
  idleGate,
  language,
}: ObjectSightOptions): Part & ObjectSight {
  return createSight({
    vision: () => loadVision({ config: config(), models, language }),
    appearance: () => models.appearance(),
    words: () => language().vision,
    store: openStores().things,
    idleGate,
  });
}
