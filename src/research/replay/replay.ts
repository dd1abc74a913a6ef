import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startRobot } from "../../app/robot.ts";
import { NO_TAP, overriding, type Tap } from "../../app/tap.ts";
import type { Equipped } from "../../contracts/body.ts";
import type { Outside } from "../../contracts/recording.ts";
import type { Part } from "../../core/part.ts";
import type { Config } from "../../setup/config.ts";
import type { Models } from "../../setup/models.ts";
import { withRecording } from "../../storage/recording.ts";
import { openStores } from "../../storage/stores.ts";
import { ACT_TOPICS, type Act, actOf, type Difference, differencesOf } from "../recording/differences.ts";
import { createReplayClock } from "./clock.ts";
import { createFeed } from "./feed.ts";
import { readReplayLog } from "./replay-log.ts";
import { configFor } from "./setup.ts";
import { recordedBrain, recordedModel, recordedPart, recordedTools, recordedVoice } from "./stand-ins.ts";

export interface ReplayOptions {
  /** Today's. Only its models are taken, and with `anew` its brain. */
  config: Config;
  models: Models;
  /** Asks the configuration's brain, in place of the recorded outputs. */
  anew?: boolean;
  /** An act that moves by more than this is a difference too. */
  withinMs?: number;
}

export interface ReplayResult {
  file: string;
  ok: boolean;
  /** How many utterances and runs of the recording were compared. */
  compared: number;
  differences: Difference[];
  /** Requests to the language model that the recording has no answer to. */
  unanswered: number;
  isWhole: boolean;
}

/** What ends this near the cut of a recording may have fallen on either side of it. */
const RAGGED_MS = 1000;

/** Stores and dates are read from the process's environment, so one process runs one replay at a time. */
async function apart<T>(timeZone: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "rapport-replay-"));
  const { RAPPORT_HOME, TZ } = process.env;
  Object.assign(process.env, { RAPPORT_HOME: folder, TZ: timeZone });
  try {
    return await work(folder);
  } finally {
    for (const [name, value] of Object.entries({ RAPPORT_HOME, TZ }))
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    await rm(folder, { recursive: true, force: true });
  }
}

/** Runs a recording's input through today's code on a virtual clock. It moves no robot and leaves no trace. */
export async function replay(file: string, options: ReplayOptions): Promise<ReplayResult> {
  const { log, isWhole, endMs } = await withRecording(file, async (recording) => ({
    ...recording,
    log: await readReplayLog(file, recording),
  }));
  const { setup } = log;
  const { anew = false } = options;
  const clock = createReplayClock();
  const acts: Act[] = [];
  let unanswered = 0;
  let feed: ReturnType<typeof createFeed> | undefined;

  const tools = recordedTools(log, clock);
  const toolsOf = (...kinds: Outside[]) => tools.filter(({ outside }) => kinds.includes(outside));
  const body: Equipped | undefined = setup.body && {
    name: setup.body.name,
    fullDuplex: setup.body.fullDuplex,
    tools: toolsOf("body"),
    halt() {},
  };
  const listener: Part = {
    name: "replay",
    tools: toolsOf("eyes", "services"),
    start(scope) {
      feed = createFeed(clock, scope);
      scope.timeline.on(ACT_TOPICS, (event) => void acts.push(...[actOf(event) ?? []].flat()), scope.signal);
    },
  };
  const tap: Tap = {
    ...NO_TAP,
    world: setup.world,
    outside: (kind, part) =>
      kind === "services" || (kind === "eyes" && log.outside.has(kind))
        ? (recordedPart(part, log, clock) as typeof part)
        : part,
    begin: async () => [listener],
  };
  const lastAnswerMs = log.of("model.answered").at(-1)?.seenAt ?? 0;
  const model = recordedModel(log, clock, async (signal) => {
    // The model was still at work when the recording was cut off.
    if (!isWhole && clock.now() >= lastAnswerMs) await clock.lapse(endMs + RAGGED_MS, signal);
    else unanswered++;
  });
  const voice = recordedVoice(log, clock);
  const models = overriding(options.models, {
    synthesiser: async () => voice,
    ...(!anew && { language: async () => model }),
  });
  const hasOnlyOutputs =
    setup.ownBrain ||
    (setup.settings.brain as Config["brain"] | undefined)?.kind === "speech" ||
    log.inputs.some(
      ({ topic, data }) =>
        topic === "session.commanded" && data.command === "configure" && "brain" in Object(data.args[0]),
    );

  await apart(setup.timeZone, async (folder) => {
    const config = await configFor(setup, options.config, folder, anew ? options.config.brain : undefined);
    const store = openStores().memories;
    await store.put(
      log
        .of("memory.read")
        .flatMap(({ data }) => data.memories)
        .sort((a, b) => a.id - b.id),
    );
    await clock.until(log.beganMs);
    const robot = await startRobot({
      // A configured world counts as the user's own scene. The tap gives it, so the name is never opened.
      config: setup.worldFrom === "settings" ? { ...config, world: file } : config,
      models,
      clock,
      tap,
      store,
      seed: setup.seed,
      date: () => setup.dateMs + clock.now(),
      mobile: setup.mobile,
      simulated: !body,
      partner: setup.partner,
      participant: setup.participant,
      world: setup.worldFrom === "caller" ? setup.world : undefined,
      brain: hasOnlyOutputs && !anew ? recordedBrain(log, clock) : undefined,
      additions: [...(body ? [body] : []), { name: "recorded", tools: toolsOf("own") }],
      hears: false,
      speaks: setup.speaks || Boolean(setup.body?.ownVoice),
    });
    try {
      await feed?.(robot, log.inputs);
      await clock.until(endMs);
    } finally {
      await robot.session.stop();
    }
  });

  const isCompared = ({ endMs: ms }: Act): boolean => isWhole || ms < endMs - RAGGED_MS;
  const differences = differencesOf(log.acts, acts, options.withinMs).filter(({ recorded, replayed }) =>
    [recorded, replayed].every((act) => !act || isCompared(act)),
  );
  return {
    file,
    ok: differences.length === 0,
    compared: log.acts.filter(isCompared).length,
    differences,
    unanswered,
    isWhole,
  };
}
