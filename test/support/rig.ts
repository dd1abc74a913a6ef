import { onTestFinished } from "vitest";
import { configOf } from "../../src/app/config.ts";
import { loadLanguage } from "../../src/app/language.ts";
import { loadWorld } from "../../src/app/robot.ts";
import { wireSession } from "../../src/app/session.ts";
import { createSimulator } from "../../src/bodies/sim/simulator.ts";
import { createAgent } from "../../src/brains/agent/agent.ts";
import type { CodeBrainOptions } from "../../src/brains/code/code-brain.ts";
import { withRecall } from "../../src/brains/recall/recall.ts";
import type { Brain } from "../../src/contracts/brain.ts";
import type { ModelOutput, ModelRequest } from "../../src/contracts/language-model.ts";
import { LISTENING, type ListeningSettings } from "../../src/contracts/listening.ts";
import type { Embedder, Synthesiser } from "../../src/contracts/models.ts";
import type { ObjectSight } from "../../src/contracts/sight.ts";
import { createVirtualClock } from "../../src/core/clock.ts";
import type { Part } from "../../src/core/part.ts";
import type { Topic } from "../../src/core/timeline.ts";
import { createAttention } from "../../src/features/gaze/attention/attention.ts";
import { createHints } from "../../src/features/gaze/hints.ts";
import { createLooking } from "../../src/features/vision/tools/looking.ts";
import { createHearing, type HearingOptions } from "../../src/hearing/hearing.ts";
import { createLanguageSet } from "../../src/language/language-set.ts";
import { type PresetName, presetOf } from "../../src/setup/presets.ts";
import { DEFAULT_LIMITS, type Limits } from "../../src/world/limits.ts";
import { createSceneContext } from "../../src/world/scene-context.ts";

export interface RigOptions {
  embedder?: Embedder;
  /** Stands for a model on a server. By default it says "Hello there." */
  model?: (request: ModelRequest) => ModelOutput[];
  brain?: Brain;
  /** In place of the text brain, behind recall. */
  inner?: (parts: Pick<CodeBrainOptions, "model" | "references" | "language" | "world">) => Brain;
  parts?: Part[];
  /** Stands for the vision models. */
  sight?: Partial<ObjectSight>;
  /** Whether the simulated head carries the camera, as a real one does. */
  turnsCamera?: boolean;
  sees?: boolean;
  languages?: string[];
  listening?: Partial<ListeningSettings>;
  /** Adds the real hearing part, with these models. */
  hearing?: Omit<HearingOptions, "words" | "names">;
  preset?: PresetName;
  limits?: Partial<Limits>;
  synthesiser?: Synthesiser;
  fullDuplex?: boolean;
  firstWords?: number;
  persona?: string;
  mostSentences?: number;
  /** Stands for the judge of danger. */
  isDangerous?: (situation: string) => Promise<boolean>;
  isDoubtful?: boolean;
  /** Stands for the judge of whether words are said to a robot. By default all are. */
  isDirected?: (text: string) => Promise<number>;
  /** Stands for the judge of cries and warnings. By default it goes by an exclamation mark. */
  isAlarm?: (text: string) => Promise<boolean>;
}

/** Every text is like every other, so recall goes by its examples' words alone. */
const embedder: Embedder = { embed: async (texts) => texts.map(() => Float32Array.of(1)) };

export const words = (text: string): ModelOutput => ({ type: "text", text });
export const call = (tool: string, args = {}): ModelOutput => ({ type: "call", tool, args });

/** The real session, simulator, recall and text brain on the virtual clock, with only the models scripted. */
export async function startRig(options: RigOptions = {}) {
  const clock = createVirtualClock();
  const codes = options.languages ?? ["en"];
  const languageSet = createLanguageSet(
    new Map(await Promise.all(codes.map(async (code) => [code, await loadLanguage(code)] as const))),
  );
  const language = languageSet.current;
  const listening = LISTENING.parse(options.listening ?? {});
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const simulator = createSimulator({
    world: await loadWorld(configOf({ preset: options.preset })),
    tools: presetOf(options).tools,
    phrases: () => language().simulator,
    maxSpeedMps: limits.maxSpeedMps,
    offLimits: limits.offLimits,
  });
  const requests: ModelRequest[] = [];
  const model = {
    sees: options.sees,
    async *reply(request: ModelRequest) {
      requests.push(structuredClone(request));
      yield* options.model?.(request) ?? [words("Hello there.")];
    },
  };
  const has = (name: string) => simulator.tools?.some((tool) => tool.name === name) ?? false;
  const session = await wireSession({
    clock,
    languageSet,
    limits,
    isDirected: options.isDirected,
    synthesiser: options.synthesiser && (() => options.synthesiser as Synthesiser),
    listening: () => listening,
    isDangerous: options.isDangerous,
    isAlarm: options.isAlarm ?? (async (text) => text.includes("!")),
    mostSentences: () => options.mostSentences,
    body: { ...simulator, fullDuplex: options.fullDuplex ?? true },
    parts: (knowledge, ears) => [
      createAttention(knowledge.world),
      createLooking({
        ...knowledge,
        has,
        phrases: () => language().looking,
        pansInPicture: !options.turnsCamera,
        sight: options.sight as ObjectSight,
        encode: async ({ width, height }) => `data:${width}x${height}`,
      }),
      createHints(knowledge, () => language().looking, has("point")),
      createSceneContext(knowledge.world, knowledge.references, language, () => true),
      ...(options.parts ?? []),
      ...(options.hearing
        ? [
            createHearing({
              ...options.hearing,
              ears,
              words: (code) => languageSet.each(({ hearing }) => hearing)(code),
              names: knowledge.references.vocabulary,
            }),
          ]
        : []),
    ],
    brain: ({ world, references }, language) =>
      options.brain ??
      withRecall(
        options.inner?.({ model, references, language, world }) ??
          createAgent({
            model,
            embedder: options.embedder ?? embedder,
            world,
            isDoubtful: options.isDoubtful,
            language,
            references,
            retries: 3,
            firstWords: options.firstWords,
            persona: options.persona,
          }),
        {
          embedder,
          world,
          references,
          words: language.conversation.words,
          examples: true,
        },
      ),
  });
  onTestFinished(() => session.stop());

  const { timeline } = session;
  const all = <T extends Topic>(topic: T) => timeline.between(topic, 0, Infinity).map(({ data }) => data);
  let turns = 0;
  return {
    session,
    listening,
    simulator,
    clock,
    timeline,
    requests,
    all,
    /** What was heard of each utterance. */
    said: () => all("voice.ended").flatMap(({ heard }) => heard || []),
    /** Each top-level run other than speech, as "tool:status". */
    ran: () =>
      all("run.ended")
        .filter(({ tool, parent }) => !["say", "thinking_glance"].includes(tool) && parent === undefined)
        .map(({ tool, outcome }) => `${tool}:${outcome.status}`),
    look: (target: string | null) => timeline.publish("gaze.rested", { target, via: "script" }),
    async ask(text: string) {
      session.tell(text);
      await session.idle();
    },
    /** A spoken turn that has just ended, to be proposed or committed. */
    spoken: (text: string, ms = 1000) =>
      ({
        id: `spoken-${++turns}`,
        text,
        confidence: 1,
        mode: "spoken",
        startMs: clock.now() - ms,
        endMs: clock.now(),
      }) as const,
    async until(condition: () => unknown) {
      for (let waited = 0; !condition(); waited += 20) {
        if (waited > 120_000) throw new Error("The condition was never met.");
        await clock.sleep(20);
      }
    },
  };
}
