import type { Language } from "../../contracts/language.ts";
import type { IdleGate, ObjectSight } from "../../contracts/sight.ts";
import type { Captioner, Finder } from "../../contracts/vision.ts";
import { once } from "../../core/once.ts";
import type { Part } from "../../core/part.ts";
import { startWorker } from "../../io/worker.ts";
import { isEnglish } from "../../language/language-set.ts";
import { loadOwnStage } from "../../models/stages/own-stage.ts";
import type { Config } from "../../setup/config.ts";
import { codeOf, loadWords } from "../../setup/language.ts";
import type { Models } from "../../setup/models.ts";
import { brainSees } from "../../setup/privacy.ts";
import { openStores } from "../../storage/stores.ts";
import { captionWith } from "./answers/caption.ts";
import type { DescriberMethods } from "./describer-worker.ts";
import { ownStages } from "./settings.ts";
import { captionOf } from "./sight/caption.ts";
import { createLabelFinder, detectedFirst, inEnglish } from "./sight/find.ts";
import { createSight, type Vision } from "./sight/sight.ts";
import type { VisionWords } from "./words.ts";
import { WORDS } from "./words.ts";

interface VisionScope {
  config: Config;
  models: Models;
  /** In place of the configured one. */
  language?(): Language;
  /** Leaves the vision-language model out of captions, as for a brain that sees the picture itself. */
  hasPlainCaptions?: boolean;
}

export interface ObjectSightOptions {
  /** Asked at each frame, so that a privacy switch takes a remote stage out at once. */
  config(): Config;
  models: Models;
  idleGate: IdleGate;
  /** The one being spoken. */
  language(): Language;
}

/** What does not depend on the language being spoken. */
type Stages = Omit<Vision, "captioner" | "answerer"> & { captioner?: Captioner; english: VisionWords };

const loaded = new WeakMap<Models, Map<string, Promise<Stages>>>();

async function load({ config, models }: VisionScope): Promise<Stages> {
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
    captioner,
    english: words,
    finder: once(finder),
  };
}

/** Each stage: the user's own, or else the default. They are loaded once, and end with the models. */
export async function loadVision(scope: VisionScope): Promise<Vision> {
  const key = JSON.stringify(ownStages(scope.config));
  const all = loaded.get(scope.models) ?? new Map<string, Promise<Stages>>();
  const vision = all.get(key) ?? load(scope);
  loaded.set(scope.models, all.set(key, vision));
  const [stages, configured] = await Promise.all([
    vision,
    loadWords<Language>(scope.config.language, [WORDS]),
  ]);
  const language = (): Language => scope.language?.() ?? configured;
  const words = (): VisionWords => language().vision;
  const answerer: Vision["answerer"] = async () => ({
    model: await scope.models.visionLanguage(),
    english: stages.english,
    isEnglish: isEnglish(language().tag),
  });
  const caption: Captioner["caption"] = async (picture, objects, signal) =>
    isEnglish(language().tag) && !scope.hasPlainCaptions
      ? captionWith(
          {
            picture,
            model: await scope.models.visionLanguage(),
            labels: stages.detector.labels,
            words: words(),
            signal,
          },
          objects,
        )
      : captionOf(objects, words());
  return {
    ...stages,
    answerer,
    captioner: stages.captioner ?? { caption },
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
    vision: () => loadVision({ config: config(), models, language, hasPlainCaptions: brainSees(config()) }),
    appearance: () => models.appearance(),
    words: () => language().vision,
    store: openStores().things,
    idleGate,
  });
}
