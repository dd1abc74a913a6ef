import { situationOf } from "../brains/judgements.ts";
import type { Equipped } from "../contracts/body.ts";
import type { BrainMaker, Knowledge } from "../contracts/brain.ts";
import { DESK, type DeskSettings } from "../contracts/desk.ts";
import type { Language } from "../contracts/language.ts";
import { type Ears, LISTENING, type ListeningSettings } from "../contracts/listening.ts";
import type { Recollect } from "../contracts/memory.ts";
import type { Synthesiser } from "../contracts/models.ts";
import { type BareSession, LONGEST_TURN } from "../contracts/session.ts";
import { retentionOf, type TopicTable } from "../contracts/topics.ts";
import { createBrainPool } from "../conversation/brain-pool.ts";
import { type Conversation, startConversation } from "../conversation/conversation.ts";
import { createDesk } from "../conversation/desk/desk.ts";
import { createListening } from "../conversation/listening.ts";
import { ENDED } from "../conversation/unfinished.ts";
import { foreseeableIntents, withWording } from "../conversation/wording.ts";
import type { Clock } from "../core/clock.ts";
import { InputError } from "../core/errors.ts";
import type { Part } from "../core/part.ts";
import { createRunner, type Runner } from "../core/runner.ts";
import { createTimeline, type Timeline } from "../core/timeline.ts";
import type { Args, Call, Tool } from "../core/tool.ts";
import { vocabularyOf } from "../hearing/vocabulary.ts";
import type { LanguageSet } from "../language/language-set.ts";
import { type Phrases, phrase } from "../language/phrases.ts";
import { householdSkills } from "../skills/household.ts";
import { createTaskLoop } from "../skills/task-loop.ts";
import { createForesight } from "../voice/foresight.ts";
import { createSounds } from "../voice/sounds.ts";
import { createVoice } from "../voice/voice.ts";
import { enforce, type Limits } from "../world/limits.ts";
import { createReferences, inCurrentLanguage } from "../world/references.ts";
import { createWorld } from "../world/world.ts";

export interface Wiring {
  clock: Clock;
  languageSet: LanguageSet;
  /** Left out, only the shared ones. */
  topics?: TopicTable;
  limits: Limits;
  body: Equipped;
  brain: BrainMaker;
  /** Whether words are a cry or a warning. Left out, all but the plainest are taken for one. */
  isAlarm?(text: string, language: string): Promise<boolean | "unsure">;
  /** The chance that words are said to a robot. Left out, all are. */
  isDirected?(text: string, language?: string): Promise<number>;
  /** A slower and better judge, for where that one is unsure. */
  isHarmless?(text: string, signal: AbortSignal): Promise<boolean> | undefined;
  /** Whether what the robot is about to do, as `situationOf` words it, could do harm. */
  isDangerous?(situation: string, signal: AbortSignal): Promise<boolean> | undefined;
  /** Their `references` follow the language being spoken. */
  parts?(knowledge: Knowledge, ears: Ears, vocabulary: () => readonly string[]): Part[];
  /** The voice in use. Without one, speech takes its time in silence. */
  synthesiser?(): Synthesiser;
  /** The tools that the brain is not offered. */
  toolsOff?(tools: readonly Tool[]): readonly string[];
  listening?(): ListeningSettings;
  /** Whether the brain may be told what the parts know. */
  tellsContext?(): boolean;
  recollect?: Recollect;
  /** Takes secrets out of whatever goes wrong, before any page, log or recording has it. */
  redact?(text: string): string;
  desk?: DeskSettings;
  /** Whether the robot may know where the person looks. It is recorded either way. */
  usesGaze?(): boolean;
  /** Whether the robot says what it is about to do. */
  explains?(): boolean;
  /** The most sentences to say in answer to one turn. */
  mostSentences?(): number | undefined;
}

export interface WiredSession extends BareSession {
  /** Replaces the brain, and keeps the history. Work under way stays with the old one. */
  rethink(
    brain: BrainMaker,
    languages?: ReadonlyMap<string, Language>,
    toolsOff?: readonly string[],
  ): Promise<void>;
}

const DEFAULT_LISTENING = LISTENING.parse({});

function withRedactedFaults(timeline: Timeline, redact: Wiring["redact"] = String): Timeline {
  const { publish } = timeline;
  timeline.publish = (topic, data, origin) =>
    publish(
      topic,
      topic === "fault" && "message" in data ? { ...data, message: redact(`${data.message}`) } : data,
      origin,
    );
  return timeline;
}

/** Wires a body, a brain and parts to one timeline and one runner. It decides nothing. */
export async function wireSession(wiring: Wiring): Promise<WiredSession> {
  const { clock, languageSet, limits, body, synthesiser, tellsContext = () => true } = wiring;
  const language = languageSet.current;
  const phrases: Phrases = () => language().conversation.phrases;
  const ending = new AbortController();
  const { signal } = ending;
  const desk = createDesk({
    languageSet,
    signal,
    settings: wiring.desk ?? DESK.parse({}),
    timeline: withRedactedFaults(
      createTimeline(clock, (topic) => retentionOf(topic, wiring.topics)),
      wiring.redact,
    ),
  });
  const { timeline } = desk;
  const world = createWorld(
    timeline,
    signal,
    () => listening.takesGazeLate(),
    wiring.usesGaze,
    () => clock.now(),
  );
  const referencesOf = languageSet.each(({ conversation }) => createReferences(world, conversation));
  const references = inCurrentLanguage(referencesOf);
  const { ownVoice } = body;
  const sounds = synthesiser && !ownVoice ? createSounds(synthesiser) : undefined;
  const speak = ownVoice && ((text: string, abort: AbortSignal) => ownVoice(text, languageSet.code, abort));
  const voice = createVoice(clock, timeline, sounds, speak);
  const tasks = createTaskLoop(world, () => language().looking);
  const brainPool = desk.oversee(createBrainPool(timeline, signal));
  const listening = createListening({
    clock,
    timeline,
    signal,
    voice,
    fullDuplex: body.fullDuplex,
    settings: wiring.listening ?? (() => DEFAULT_LISTENING),
    isDirected: wiring.isDirected,
    words: () => language().conversation.words,
  });
  const ears: Ears = {
    ...listening,
    isDirect: () => brainPool.linkFor(languageSet.code).hears,
    isBounded: () => brainPool.linkFor(languageSet.code).endsTurns && listening.takesAll(),
  };
  const vocabulary = (): string[] => [
    ...references.vocabulary(),
    ...parts.flatMap((part) => part.vocabulary?.() ?? []),
    ...toolWords,
  ];
  const parts: Part[] = [
    body,
    voice,
    tasks,
    ...(wiring.parts?.({ world, references }, ears, vocabulary) ?? []),
  ];

  const own = parts.flatMap((part) => part.tools ?? []);
  const intentOf = (name: string, args: Args): string | undefined =>
    runner.tools.get(name)?.intent?.(args, references.name);
  const bare: Tool[] = [...householdSkills({ world, references, phrases, intentOf }, own), ...own];
  const toolWords = vocabularyOf(bare.filter(({ internal }) => !internal));
  const toolsOf = languageSet.each((each, code) =>
    bare.map((tool) => withWording(tool, each, referencesOf(code))),
  );
  const tools = toolsOf().map(
    (tool, index): Tool => ({
      ...tool,
      intent: tool.intent && ((...args) => toolsOf()[index]?.intent?.(...args)),
      report: tool.report && ((...args) => toolsOf()[index]?.report?.(...args)),
    }),
  );
  const offered = (off: readonly string[], code?: string): Tool[] =>
    toolsOf(code).filter(({ name, internal }) => !internal && !off.includes(name));
  const conversing = Promise.withResolvers<Conversation>();
  const runner: Runner = createRunner({
    clock,
    timeline,
    tools,
    limits: [enforce(limits, world, phrases, references.name)],
    haltBody: () => body.halt(),
    ask: async (question, abort) => (await conversing.promise).ask(question, abort),
    vet(run, tool, abort) {
      const situation = situationOf(run, tool, world, references);
      // A skill's own steps are the same deed over again.
      const isStep = runner
        .active()
        .some(({ id, args }) => id === run.parent && args.target === run.args.target);
      const judging =
        situation && !(isStep && run.args.target) ? wiring.isDangerous?.(situation, abort) : undefined;
      return judging && clock.hold(judging).then((is) => (is ? phrase(phrases, "refuse") : undefined));
    },
    redact: wiring.redact,
    refusals: {
      unknownTool: (tool) => phrase(phrases, "unknownTool", { tool }),
      badArguments: (tool, problems) => phrase(phrases, "badArguments", { tool, problems }),
      outOfRange: (bound, limit) => phrase(phrases, `range.${bound}`, { limit }),
      halted: () => phrase(phrases, "halted"),
      busy: () => phrase(phrases, "busy"),
    },
  });
  timeline.on("halt.requested", ({ data }) => runner.halt(data.reason), signal);
  const firstBy =
    (method: "recognise" | "recollectPlan") =>
    (text: string): Call[] | undefined =>
      parts
        .values()
        .map((part) => part[method]?.(text))
        .find(Boolean);
  function think(make: BrainMaker, languages = languageSet.all, off: readonly string[] = []): Promise<void> {
    const brains = [...languages].map(([code, each]) => {
      languageSet.add(code, each);
      const brain = make({ world, references: referencesOf(code) }, each);
      const setup = {
        clock,
        recognise: firstBy("recognise"),
        recollectPlan: firstBy("recollectPlan"),
        menu: (text: string) =>
          parts
            .values()
            .map((part) => part.menu?.(text))
            .find(Boolean),
        instruction: tasks.instruction,
        tools: offered(off, code),
      };
      return [code, { brain, setup }] as const;
    });
    return clock.hold(brainPool.load(new Map(brains)));
  }

  if (sounds) {
    const likely = (): string[] => [
      phrase(phrases, "stopped"),
      ...foreseeableIntents(offered([]), world, references),
    ];
    parts.push(createForesight(sounds, likely));
  }

  const close = (): Promise<unknown> => Promise.allSettled(parts.map((part) => part.close?.()));
  try {
    await think(wiring.brain, languageSet.all, wiring.toolsOff?.(tools));
    for (const part of parts) {
      await part.start?.({
        signal,
        clock,
        timeline,
        call: (tool, args = {}) => runner.call(tool, args, runner.tools.get(tool)?.yields ? "idle" : "part"),
      });
    }
  } catch (error) {
    ending.abort("the session could not start");
    await close();
    throw error;
  }
  const conversation = startConversation({
    clock,
    timeline,
    runner,
    brainPool,
    voice,
    listening,
    parts,
    world,
    references,
    languageSet,
    signal,
    tellsContext,
    recollect: wiring.recollect,
    explains: wiring.explains,
    mostSentences: wiring.mostSentences,
    isAlarm: async (text, code) => (await wiring.isAlarm?.(text, code)) ?? true,
    isHarmless: wiring.isHarmless,
  });
  conversing.resolve(conversation);
  desk.start(runner, conversation);

  async function end(): Promise<void> {
    conversation.cancel(ENDED);
    await Promise.all(runner.active().map(({ done }) => done));
    ending.abort("the session ended");
    runner.halt("the session ended");
    await close();
  }

  let typed = 0;
  let ended: Promise<void> | undefined;
  return {
    clock,
    timeline,
    world,
    tools: runner.tools,
    tell(text) {
      if (text.length > LONGEST_TURN) {
        throw new InputError(
          `A turn may have ${LONGEST_TURN} characters, and this has ${text.length}. Say it in parts.`,
        );
      }
      if (!text.trim()) return;
      const now = clock.now();
      const turn = { id: `typed-${++typed}`, text: text.trim(), confidence: 1, startMs: now, endMs: now };
      timeline.publish("turn.committed", { ...turn, mode: "typed" }, { source: "keyboard" });
    },
    call: (tool, args = {}) => runner.call(tool, args, "operator"),
    rethink: (...change) => think(...change).then(conversation.refresh),
    startTask: tasks.begin,
    interrupt: conversation.interrupt,
    cancel: () => conversation.cancel("cancelled by the operator"),
    halt: (reason = "halted by the operator") => runner.halt(reason),
    reset: runner.reset,
    idle: conversation.idle,
    stop() {
      ended ??= end();
      return ended;
    },
  };
}
