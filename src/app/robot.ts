import { fileURLToPath } from "node:url";
import { createWarnings } from "../bodies/kit/warnings.ts";
import { createSimulator, type Simulator } from "../bodies/sim/simulator.ts";
import { WORLD, type WorldSpec } from "../bodies/sim/world-file.ts";
import type { Equipped } from "../contracts/body.ts";
import type { Recogniser, Synthesiser, TurnJudge } from "../contracts/models.ts";
import type { Clock } from "../core/clock.ts";
import { InputError } from "../core/errors.ts";
import type { Part } from "../core/part.ts";
import type { FeatureOptions } from "../features/feature.ts";
import { createHearing } from "../hearing/hearing.ts";
import { markSecrets, redact } from "../io/secrets.ts";
import { readYaml } from "../io/yaml-file.ts";
import { createLanguageSet } from "../language/language-set.ts";
import { loadAudio } from "../setup/audio.ts";
import { connectBody } from "../setup/bodies.ts";
import type { Config } from "../setup/config.ts";
import { codeOf } from "../setup/language.ts";
import { judgeOf } from "../setup/listen.ts";
import { type Addition, isBody, isTool, loadModules } from "../setup/modules.ts";
import { hasToolbox, presetOf } from "../setup/presets.ts";
import { tellsContext } from "../setup/privacy.ts";
import { createSenses } from "../setup/senses.ts";
import type { Session } from "../setup/session.ts";
import { settled, type Webcams, webcamsOf } from "../setup/webcams.ts";
import { createLog } from "../storage/log.ts";
import { createSceneContext } from "../world/scene-context.ts";
import { loadComponents, type Needs } from "./components.ts";
import { createDateWatch } from "./date-watch.ts";
import { createFailsafe } from "./failsafe.ts";
import { ALL_TOPICS, type Installed, installFeatures } from "./install.ts";
import { withSettings } from "./reconfigure.ts";
import { type WiredSession, wireSession } from "./session.ts";
import { checkTools, offAtStart } from "./settings.ts";
import { NO_TAP, type Tap } from "./tap.ts";

export interface RobotOptions extends FeatureOptions, Needs {
  config: Config;
  clock: Clock;
  /** In place of the configured one. */
  world?: WorldSpec;
  /** Tools, parts and at most one body, besides those of the configured modules. */
  additions?: readonly Addition[];
  /** In place of the built-in one. */
  turnJudge?: TurnJudge;
  /** Gives the simulator wheels and an arm, whatever the preset. */
  mobile?: boolean;
  /** How a replay stands in for the outside. */
  tap?: Tap;
}

export interface Robot {
  session: Session;
  simulator: Simulator;
  /** Unless the body is simulated. */
  real?: Equipped;
  webcams: Webcams;
  features: Installed;
}

/** Real cameras show the real world, so the simulator's own is then empty. */
export function loadWorld(config: Config): Promise<WorldSpec> {
  const name =
    config.cameras.length + config.trackers.length > 0 ? "bare" : (presetOf(config).world ?? "home");
  return readYaml(
    config.world ?? fileURLToPath(new URL(`../../worlds/${name}.yaml`, import.meta.url)),
    WORLD,
  );
}

/** A misspelt limit would protect nothing. */
function checkLimits({ limits }: Config, { world }: Session, simulator: Simulator): void {
  const stray = limits.offLimits.find((id) => world.get(id) === undefined && !(id in simulator.whereIs()));
  if (stray === undefined) return;
  const ids = world.all().map(({ id }) => id);
  throw new InputError(
    `limits.offLimits has "${stray}", which is not in the world. Use its ids: ${ids.join(", ")}.`,
  );
}

/** The session that a configuration describes. Its body is the simulator unless it names a real one, or the user brings one. */
export async function startRobot(options: RobotOptions): Promise<Robot> {
  const { config, models, clock, hears, tap = NO_TAP } = options;
  markSecrets(config);
  const additions = [...(await loadModules(config.modules)), ...(options.additions ?? [])];
  const bodies = additions.filter(isBody);
  const given = [...bodies.map(({ name }) => name), ...config.body.slice(0, 1).map(({ kind }) => kind)];
  if (given.length > 1)
    throw new InputError(`A session has one robot, and ${given.join(" and ")} were given. Keep one.`);
  const simulated = options.world ?? tap.world ?? (await loadWorld(config));
  const [first, detector] = await clock.hold(
    Promise.all([loadComponents(config, options), hears ? models.detector() : undefined]),
  );
  // Scenarios and benchmarks bring their own sound.
  const audio = hears && !options.simulated ? await loadAudio(config.audio, models.setup) : [];
  const running = { now: first };
  const languageSet = createLanguageSet(first.languages);
  const language = languageSet.current;
  const simulator = createSimulator({
    world: simulated,
    phrases: () => language().simulator,
    maxSpeedMps: config.limits.maxSpeedMps,
    offLimits: config.limits.offLimits,
    tools: options.mobile ? undefined : presetOf(config).tools,
    extras: hasToolbox(config),
  });
  const link = { clock, hears, phrases: () => language().body, limits: config.limits, notify: models.notify };
  const real: Equipped | undefined = options.simulated
    ? undefined
    : await clock.hold(connectBody(config.body, { ...link, world: () => wired.world }, bodies[0]));
  const readsScene = (): boolean => running.now.brain.readsScene;
  const disconnect = async (error: unknown): Promise<never> => {
    await real?.close?.();
    throw error;
  };
  const installing = installFeatures({
    config,
    models,
    clock,
    language,
    options,
    readsScene,
    robot: real,
    room: real ? undefined : simulator.room,
    hasOwnWorld: options.world !== undefined,
    current: () => ({ ...running.now.allowed, tools: running.now.config.tools }),
    session: () => wired,
    model: () => (tellsContext(running.now.allowed) ? running.now.brain.model : undefined),
  });
  const features = await clock.hold(installing).catch(disconnect);
  const abandon = (error: unknown): Promise<never> => features.abandon().then(() => disconnect(error));
  const body = real ?? features.all.find((one) => one.body)?.body ?? simulator;
  const tapping = await clock
    .hold(tap.begin({ components: first, world: simulated, real, features }))
    .catch(abandon);
  const standsAt = body === simulator ? simulator.startPose : undefined;
  const own = additions
    .filter((addition) => !isBody(addition))
    .map((addition): Part => (isTool(addition) ? { name: addition.name, tools: [addition] } : addition));
  const crashes: Part = {
    name: "models",
    start({ timeline, signal }) {
      models.onCrash(
        (message) => timeline.publish("fault", { part: "models", message, lost: "model" }),
        signal,
      );
      models.onUsage((usage) => timeline.publish("model.used", usage, { source: "models" }), signal);
    },
  };
  const judgements = () => (tellsContext(running.now.allowed) ? running.now.brain.judgements : undefined);
  const hearingWords = languageSet.each(({ hearing }) => hearing);
  const judge = hears ? (options.turnJudge ?? judgeOf(languageSet)) : undefined;
  const wired: WiredSession = await wireSession({
    clock,
    languageSet,
    brain: first.brain.make,
    limits: config.limits,
    body: real ? tap.outside("body", real) : body,
    toolsOff(all) {
      const tools = { ...config.tools, off: offAtStart(config, all, models.notify) };
      running.now = { ...running.now, config: { ...config, tools } };
      return tools.off;
    },
    synthesiser:
      first.voices &&
      (() =>
        (running.now.voices?.get(languageSet.code) ??
          first.voices?.get(codeOf(config.language))) as Synthesiser),
    listening: () => running.now.config.listening,
    isAlarm: (text, code) => running.now.isAlarm(text, code),
    isDirected: async (text, code = languageSet.code) => (await running.now.isDirected?.(text, code)) ?? 1,
    isHarmless: (text, signal) => judgements()?.isHarmless(text, signal),
    // A model that fails is reported by the next turn that needs it.
    isDangerous: (situation, signal) =>
      judgements()
        ?.isDangerous(situation, signal)
        .catch(() => false),
    desk: config.desk,
    usesGaze: () => running.now.config.brain.gaze,
    explains: () => running.now.config.brain.explains,
    mostSentences: () => running.now.config.brain.maxSentences,
    tellsContext: () => tellsContext(running.now.allowed),
    redact,
    topics: ALL_TOPICS,
    recollect: (words) => features.all.map((one) => one.recollect?.(words)).find(Boolean),
    parts: ({ world, references }, ears, vocabulary) => [
      ...tapping,
      ...(config.log ? [createLog(config.log)] : []),
      createFailsafe(body, () => wired),
      crashes,
      createDateWatch(),
      ...(real ? [createWarnings(() => language().body, readsScene)] : []),
      createSceneContext(
        world,
        references,
        language,
        readsScene,
        () => running.now.brain.isEmbedded === true,
      ),
      ...features.parts({ world, references }, [body, ...own], { standsAt, outside: tap.outside }),
      ...createSenses({
        trackers: config.trackers,
        cameras: config.cameras.map((camera) => settled(camera, standsAt)),
      }).map((part) => tap.outside("eyes", part)),
      ...own.map((part) => tap.outside("own", part)),
      ...audio.map((part) => tap.outside("hearing", part)),
      ...(detector
        ? [
            tap.outside(
              "hearing",
              createHearing({
                detector,
                ears,
                judge,
                words: hearingWords,
                // A server is told the names, and the documents' are not for it.
                names: () => (running.now.recogniser?.remote ? references.vocabulary() : vocabulary()),
                recogniser: first.recogniser as Recogniser,
                now: () => ({ ...running.now.allowed.hearing, recogniser: running.now.recogniser }),
              }),
            ),
          ]
        : []),
    ],
  }).catch(abandon);
  const session: Session = tap.session(withSettings(wired, running, languageSet, options));
  try {
    for (const feature of features.all) await clock.hold(feature.ready?.() ?? Promise.resolve());
    checkTools(config, session.tools);
    // Only the configured world is checked, since a scenario or a user's robot brings its own.
    if (!options.world && body === simulator) checkLimits(config, session, simulator);
    // It cannot be an error on a real robot, since a saved place waits for its map.
    const unknown = real ? config.limits.offLimits.filter((id) => !session.world.get(id)) : [];
    if (unknown.length > 0)
      models.notify(
        `limits.offLimits has ${unknown.join(", ")}, which the robot does not know yet, and so cannot keep out of. A saved place's id starts with "place-".`,
      );
  } catch (error) {
    await session.stop();
    throw error;
  }
  return {
    session,
    features,
    simulator: tap.simulator(simulator),
    real,
    webcams: webcamsOf(config, standsAt),
  };
}
