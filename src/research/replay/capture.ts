import { summaryOf } from "../../app/config.ts";
import { ALL_TOPICS } from "../../app/install.ts";
import { type Robot, type RobotOptions, startRobot } from "../../app/robot.ts";
import { overriding, requestKeyOf, type Tap, wordingKeyOf } from "../../app/tap.ts";
import type { LanguageModel, ModelAnswer } from "../../contracts/language-model.ts";
import type { Memory, MemoryStore, NewMemory } from "../../contracts/memory.ts";
import { nameKey } from "../../contracts/people.ts";
import type { Command, Outside, RecordOptions, ToolNote } from "../../contracts/recording.ts";
import { schemaOf } from "../../contracts/schema.ts";
import type { Turn } from "../../contracts/topics.ts";
import type { Clock } from "../../core/clock.ts";
import { messageOf } from "../../core/errors.ts";
import type { Part } from "../../core/part.ts";
import type { Timeline, Topic, Topics } from "../../core/timeline.ts";
import type { Tool } from "../../core/tool.ts";
import { createRecorder } from "../../storage/recorder.ts";
import { openStores } from "../../storage/stores.ts";
import { behaviourOf, filesOf, type Setup } from "./setup.ts";

export interface RecordedOptions extends RobotOptions {
  /** The file to record the session to. */
  record?: string | RecordOptions;
}

type Note = <T extends Topic>(topic: T, data: Topics[T]) => void;

function captureModel(model: LanguageModel, clock: Clock, note: Note): LanguageModel {
  return overriding(model, {
    async *reply(request, signal) {
      const askedMs = clock.now();
      const outputs: ModelAnswer["outputs"] = [];
      let end: ModelAnswer["end"] = "dropped";
      try {
        for await (const output of model.reply(request, signal)) {
          outputs.push({ ms: clock.now() - askedMs, output: structuredClone(output) });
          yield output;
        }
        if (!signal.aborted) end = "done";
      } catch (error) {
        if (!signal.aborted) end = { error: messageOf(error), name: (error as Error)?.name };
        throw error;
      } finally {
        note("model.answered", {
          request: requestKeyOf(request),
          askedMs,
          outputs,
          ms: clock.now() - askedMs,
          end,
        });
      }
    },
  });
}

/** Only what the session reads is written down, so a recording does not carry all that the robot knows of others. */
function captureStore(store: MemoryStore, note: Note): MemoryStore {
  const known = new Set<string>();
  const keyOf = ({ kind, owner, key }: NewMemory): string => JSON.stringify([kind, nameKey(owner), key]);
  function read<M extends Memory | undefined>(found: M[]): M[] {
    const memories = found.filter((one): one is M & Memory => one !== undefined && !known.has(keyOf(one)));
    for (const memory of memories) known.add(keyOf(memory));
    if (memories.length > 0) note("memory.read", { memories: structuredClone(memories) });
    return found;
  }
  const reading = <F extends (...args: never[]) => Promise<unknown>>(method: F): F =>
    (async (...args) => {
      const found = await method(...args);
      read([found].flat() as Memory[]);
      return found;
    }) as F;
  const written = (memories: readonly NewMemory[] = []): void => {
    for (const memory of memories) known.add(keyOf(memory));
  };
  return {
    ...store,
    put(memories) {
      written(memories);
      return store.put(memories);
    },
    change(change) {
      written(change.add);
      return store.change(change);
    },
    has: async (filter) => read(await store.list(filter, 1)).length > 0,
    get: reading(store.get),
    byId: reading(store.byId),
    list: reading(store.list),
    nearest: reading(store.nearest),
  };
}

/** Changes a robot's options so that all that a replay will need goes into its recording. */
function withRecorder(options: RecordedOptions): RobotOptions {
  const record = typeof options.record === "string" ? { file: options.record } : options.record;
  if (!record) return options;
  const { config, clock, models, seed = Date.now() % 2 ** 31 } = options;
  const originMs = Math.round(Date.now() - clock.now());
  const dateMs = options.date ? options.date() - clock.now() : originMs;
  const origins = new WeakMap<object, Outside>();
  const tools: ToolNote[] = [];
  const worded = new Set<string>();
  const early: (() => void)[] = [];
  let live: Timeline | undefined;
  let lastId = 0;

  const note: Note = (topic, data) =>
    live ? live.publish(topic, data, { source: "recorder" }) : void early.push(() => note(topic, data));

  function commanded(kind: Outside, command: Command, args: unknown[]): number {
    const data = { id: ++lastId, command, args };
    origins.set(data, kind);
    note("session.commanded", data);
    return data.id;
  }

  const watched =
    <A extends unknown[], R>(kind: Outside, command: Command, act: (...args: A) => R) =>
    (...args: A): R => {
      const id = commanded(kind, command, args);
      const begun = act(...args);
      if (!(begun instanceof Object && "cancel" in begun)) return begun;
      const { cancel } = begun as { cancel(reason: string): void };
      const abort = (reason: string): void => {
        commanded(kind, "abort", [id, reason]);
        cancel(reason);
      };
      return { ...begun, cancel: abort };
    };

  const marked = (kind: Outside, timeline: Timeline): Timeline => ({
    ...timeline,
    publish(topic, data, origin) {
      if (data instanceof Object) origins.set(data, kind);
      timeline.publish(topic, data, origin);
      if (
        topic === "turn.committed" &&
        timeline.latest("desk.changed")?.data.heldTurns.some(({ id }) => id === (data as Turn).id)
      )
        commanded(kind, "publish", [topic, data, origin]);
    },
  });

  function captureTool(kind: Outside, tool: Tool): Tool {
    const { input: _, run: __, intent, report, ...plain } = { ...tool };
    const words = (["intent", "report"] as const).filter((one) => tool[one]);
    tools.push({ ...plain, outside: kind, parameters: schemaOf(tool), words });
    const said = (which: string, given: unknown[], text: string | undefined): string | undefined => {
      const key = wordingKeyOf(tool.name, which, given);
      if (text !== undefined && !worded.has(key + text)) note("tool.worded", { key, text });
      worded.add(key + text);
      return text;
    };
    return {
      ...tool,
      ...(intent && { intent: (args, name) => said("intent", [args], tool.intent?.(args, name)) }),
      ...(report && {
        report: (value, args, name) => said("report", [value, args], tool.report?.(value, args, name)),
      }),
      run: (args, scope) => tool.run(args, { ...scope, timeline: marked(kind, scope.timeline) }),
    };
  }

  /** Which turns an outside part is sure of may depend on what it senses. */
  function captureRecognising(part: Part): Part["recognise"] {
    const latest = new Map<string, string>();
    return (said) => {
      const calls = part.recognise?.(said);
      const [key, text] = [wordingKeyOf(part.name, "recognise", [said]), calls ? JSON.stringify(calls) : ""];
      if (text === (latest.get(key) ?? "")) return calls;
      note("tool.worded", { key, text });
      latest.set(key, text);
      return calls;
    };
  }

  const tap: Tap = {
    outside: (kind, part) =>
      overriding<Part>(part, {
        tools: part.tools?.map((tool) => captureTool(kind, tool)),
        ...(part.recognise && { recognise: captureRecognising(part) }),
        start: (scope) =>
          part.start?.({
            ...scope,
            timeline: marked(kind, scope.timeline),
            call: watched(kind, "request", scope.call),
          }),
      }) as typeof part,

    async begin({ components: { allowed, brain }, world, real, features }) {
      const setup: Setup = {
        settings: behaviourOf(allowed),
        files: await filesOf(config),
        world,
        seed,
        dateMs,
        worldFrom: options.world
          ? "caller"
          : config.world || config.cameras.length > 0
            ? "settings"
            : "preset",
        body: real && { name: real.name, fullDuplex: real.fullDuplex, ownVoice: Boolean(real.ownVoice) },
        model: brain.model && { sees: brain.model.sees },
        ownBrain: Boolean(options.brain),
        skills: summaryOf(config).skills,
        speaks: options.speaks,
        realtime: Boolean(clock.isReal),
        mobile: Boolean(options.mobile),
        partner: options.partner && { wants: options.partner.wants },
        participant: options.participant,
        timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      };
      const about = {
        preset: config.preset ?? "",
        ...Object.assign({}, ...features.all.map((one) => one.about)),
        seed: `${seed}`,
        configuration: JSON.stringify(setup.settings),
        models: JSON.stringify({ ...models.chosen, brain: brain.name }),
        ...record.about,
      };
      const recorder = createRecorder({
        topics: ALL_TOPICS,
        ...record,
        about,
        originMs,
        onFailure: models.notify,
        outsideOf: ({ data }) => origins.get(data),
      });
      const prologue: Part = {
        name: "prologue",
        start({ timeline }) {
          live = timeline;
          note("recording.began", { setup, tools });
          for (const publish of early.splice(0)) publish();
        },
      };
      return [recorder, prologue];
    },

    session: (session) => ({
      ...session,
      timeline: marked("session", session.timeline),
      tell: watched("session", "tell", session.tell),
      call: watched("session", "call", session.call),
      halt: watched("session", "halt", session.halt),
      reset: watched("session", "reset", session.reset),
      cancel: watched("session", "cancel", session.cancel),
      interrupt: watched("session", "interrupt", session.interrupt),
      startTask: watched("session", "startTask", session.startTask),
      stop: watched("session", "stop", session.stop),
      async configure(change) {
        await session.configure(change);
        commanded("session", "configure", [behaviourOf(change)]);
      },
    }),

    simulator: (simulator) => overriding(simulator, { fail: watched("session", "fail", simulator.fail) }),
  };

  return {
    ...options,
    tap,
    seed,
    date: options.date ?? (() => dateMs + clock.now()),
    store: captureStore(options.store ?? openStores().memories, note),
    models: overriding(models, {
      language: async (now) => captureModel(await models.language(now), clock, note),
    }),
  };
}

export const startRecordedRobot = (options: RecordedOptions): Promise<Robot> =>
  startRobot(withRecorder(options));
