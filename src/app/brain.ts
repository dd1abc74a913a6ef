import { createAgent } from "../brains/agent/agent.ts";
import { createCodeBrain } from "../brains/code/code-brain.ts";
import { withFallback } from "../brains/fallback.ts";
import { createJudgements, type Judgements } from "../brains/judgements.ts";
import { createSpeechBrain } from "../brains/realtime/speech-brain.ts";
import { withRecall } from "../brains/recall/recall.ts";
import { createScriptBrain } from "../brains/script/script-brain.ts";
import { type Script, scriptSchema } from "../brains/script/script-file.ts";
import type { Brain, BrainMaker, Knowledge } from "../contracts/brain.ts";
import type { Language } from "../contracts/language.ts";
import type { LanguageModel } from "../contracts/language-model.ts";
import type { Embedder } from "../contracts/models.ts";
import type { World } from "../contracts/world.ts";
import { createRealClock } from "../core/clock.ts";
import { InputError } from "../core/errors.ts";
import type { Tool } from "../core/tool.ts";
import { FEATURES } from "../features/index.ts";
import { suggest } from "../io/suggest.ts";
import { readYaml } from "../io/yaml-file.ts";
import { isEnglish } from "../language/language-set.ts";
import { modelsAt } from "../models/chat/listing.ts";
import { ggufOf } from "../models/llama/model-file.ts";
import { brainKindOf, speechOf } from "../setup/brain-choice.ts";
import { chatServerOf } from "../setup/chat-server.ts";
import type { Config } from "../setup/config.ts";
import { codeOf } from "../setup/language.ts";
import type { Models } from "../setup/models.ts";
import { planFor } from "../setup/profile.ts";
import { modelOf, reach, realtimeModelOf, type SpeechBrainSettings } from "../setup/speech-brain.ts";
import { loadLanguage } from "./language.ts";

export interface PreparedBrain {
  make: BrainMaker;
  /** What answers, such as a model's name. */
  name: string;
  /** Whether it can afford to read the whole scene with each turn, and does not get that another way. */
  readsScene: boolean;
  isEmbedded?: boolean;
  /** Its language model, which a planner may ask too. */
  model?: LanguageModel;
  /** By that model, unless it is too small to be trusted with them. */
  judgements?: Judgements;
}

/** What the brains of one language are made from. */
interface Makings extends Knowledge {
  language: Language;
  embedder: Embedder;
}

type Embedders = Record<"english" | "other", Embedder>;

async function embeddersOf({ language, languages }: Config, models: Models): Promise<Embedders> {
  const english = await models.embedder();
  const isAllEnglish = [language, ...languages].map(codeOf).every(isEnglish);
  return { english, other: isAllEnglish ? english : await models.multilingualEmbedder() };
}

function makingsOf(knowledge: Knowledge, language: Language, { english, other }: Embedders): Makings {
  const embedder = isEnglish(language.tag) ? english : other;
  return { ...knowledge, language, embedder };
}

const personaOf = ({ brain, preset }: Config, { conversation }: Language): string | undefined =>
  brain.persona ?? conversation.instructions.presets[preset ?? ""];

/** `isEmbedded` is set where the model is this machine's own, as the fallback for a server also is. */
function agent(config: Config, makings: Makings, model: LanguageModel, isEmbedded = true): Brain {
  const { language } = makings;
  const own = personaOf(config, language);
  const added = isEmbedded ? [] : FEATURES.flatMap((one) => one.instructions?.(config, language) ?? []);
  const isSmall = planFor(config).profile === "small";
  return createAgent({
    ...makings,
    model,
    persona:
      added.length > 0 ? [own ?? language.conversation.instructions.persona, ...added].join("\n") : own,
    isDoubtful: isEmbedded && isSmall,
    pick: isEmbedded && !isSmall ? createJudgements(model, language).pick : undefined,
    retries: config.brain.retries,
    firstWords: config.brain.firstWords,
  });
}

function recalling({ brain: { recall } }: Config, makings: Makings, brain: Brain): Brain {
  return withRecall(brain, { ...makings, words: makings.language.conversation.words, examples: recall });
}

const embedded = (config: Config, models: Models): Promise<LanguageModel> =>
  models.language({ ...config, brain: { ...config.brain, server: undefined } });

const onDemand = (config: Config, models: Models): LanguageModel => ({
  async *reply(request, signal) {
    yield* (await embedded(config, models)).reply(request, signal);
  },
});

async function judgementsOf(
  config: Config,
  model: LanguageModel,
  isEmbedded = true,
): Promise<Judgements | undefined> {
  if (isEmbedded && planFor(config).profile === "small") return undefined;
  return createJudgements(model, await loadLanguage(config.language));
}

/** Downloads the embedded model while there is a network. If that fails, the robot says so when it needs it. */
async function stock(config: Config, { setup }: Models): Promise<void> {
  for (const model of planFor(config).models.language)
    if (await ggufOf(model, setup.hub).catch(() => undefined)) return;
}

export function readScript(file: string | undefined, tools?: readonly Tool[]): Promise<Script> {
  if (!file) throw new InputError("The scripted brain needs a script. Set brain.script to a YAML file.");
  return readYaml(file, scriptSchema({ suggest, tools }));
}

export function speechSettingsOf(config: Config): SpeechBrainSettings {
  const settings = speechOf(config);
  if (settings) return settings;
  throw new InputError(
    "The speech brain needs a provider's key, such as OPENAI_API_KEY, in the environment or in .env. See docs/brain.md.",
  );
}

async function prepareScript({ brain: { script } }: Config): Promise<PreparedBrain> {
  await readScript(script);
  const made = new WeakMap<World, Brain>();
  return {
    name: script?.split(/[/\\]/).at(-1) ?? "",
    readsScene: false,
    make({ world, references }, language) {
      const load = (tools: readonly Tool[]): Promise<Script> => readScript(script, tools);
      if (!made.has(world)) made.set(world, createScriptBrain({ load, language, references }));
      return made.get(world) as Brain;
    },
  };
}

async function prepareSpeech(config: Config, models: Models): Promise<PreparedBrain> {
  const settings = speechSettingsOf(config);
  const model = realtimeModelOf(settings, config.voice.speed, { onUsage: models.used });
  const embedders = await embeddersOf(config, models);
  if (config.brain.fallback) await stock(config, models);
  const made = new WeakMap<World, { brain: Brain; languages: Map<string, Makings> }>();

  function brainFor(first: Makings, languages: ReadonlyMap<string, Makings>): Brain {
    const persona = personaOf(config, first.language);
    const { input: hears, images: sees, turns } = settings;
    const brain = createSpeechBrain({ model, languages, persona, hears, sees, detects: turns !== undefined });
    if (!config.brain.fallback) return brain;
    return withFallback(brain, {
      clock: model.clock,
      reach: (signal) => reach(model, signal, first.language.realtime.detecting),
      async local(code = "") {
        const makings = languages.get(code) ?? first;
        return recalling(config, makings, agent(config, makings, await embedded(config, models)));
      },
    });
  }

  return {
    name: modelOf(settings),
    readsScene: true,
    judgements: config.brain.fallback ? await judgementsOf(config, onDemand(config, models)) : undefined,
    make(knowledge, language) {
      const makings = makingsOf(knowledge, language, embedders);
      const known = made.get(knowledge.world);
      const languages = known?.languages ?? new Map<string, Makings>();
      languages.set(language.tag, makings);
      const brain = known?.brain ?? brainFor(makings, languages);
      made.set(knowledge.world, { brain, languages });
      return brain;
    },
  };
}

async function prepareText(config: Config, models: Models): Promise<PreparedBrain> {
  const { prompt, retries, server, fallback } = config.brain;
  const backed = fallback ? server : undefined;
  const [embedders, model] = await Promise.all([
    embeddersOf(config, models),
    models.language(config),
    backed && stock(config, models),
  ]);
  const sandbox = brainKindOf(config) === "code" ? await models.sandbox() : undefined;
  return {
    name: server?.model ?? models.chosen.language ?? planFor(config).models.language.at(-1) ?? "",
    readsScene: !sandbox,
    isEmbedded: !server,
    model,
    judgements: await judgementsOf(config, model, !server),
    make(knowledge, language) {
      const makings = makingsOf(knowledge, language, embedders);
      const brain = sandbox
        ? createCodeBrain({ ...makings, model, sandbox, prompt, retries, isEmbedded: !server })
        : agent(config, makings, model, !server);
      if (!backed) return recalling(config, makings, brain);
      const surviving = withFallback(brain, {
        clock: createRealClock(),
        reach: (signal) => modelsAt(chatServerOf(backed), signal),
        local: async () => agent(config, makings, await embedded(config, models)),
      });
      return recalling(config, makings, surviving);
    },
  };
}

/** Loads what the configured brain needs. */
export function prepareBrain(config: Config, models: Models): Promise<PreparedBrain> {
  const kind = brainKindOf(config);
  if (kind === "script") return prepareScript(config);
  return kind === "speech" ? prepareSpeech(config, models) : prepareText(config, models);
}
