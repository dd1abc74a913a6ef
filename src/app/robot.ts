import { fileURLToPath } from "node:url";
import { createSimulator, type Simulator } from "../bodies/sim/simulator.ts";
import { WORLD, type WorldSpec } from "../bodies/sim/world-file.ts";
import { createHearing } from "../conversation/hearing/hearing.ts";
import type { Clock } from "../core/clock.ts";
import { InputError } from "../core/errors.ts";
import type { Part } from "../core/part.ts";
import { readYaml } from "../io/yaml-file.ts";
import { createSceneContext } from "../perception/scene-context.ts";
import type { Brain } from "../vocabulary/brain.ts";
import { brainKindOf, prepareBrain } from "./brain.ts";
import type { Config } from "./config.ts";
import { type BrowserCamera, browserCamerasOf, createEyes } from "./eyes.ts";
import { loadLanguage } from "./language.ts";
import type { Models } from "./models.ts";
import { type Addition, isBody, isTool, loadModules } from "./modules.ts";
import { presetOf } from "./presets.ts";
import { wireSession } from "./session.ts";
import type { Session } from "./session-types.ts";

export interface RobotOptions {
  config: Config;
  models: Models;
  clock: Clock;
  /** In place of the configured one. */
  world?: WorldSpec;
  /** Tools, parts and at most one body, besides those of the configured modules. */
  additions?: readonly Addition[];
  /** In place of the configured one. */
  brain?: Brain;
  /** Leaves out a body that the configuration brings. */
  simulated?: boolean;
  /** Gives the simulator wheels and an arm, whatever the preset. */
  mobile?: boolean;
  hears: boolean;
  speaks: boolean;
}

export interface Robot {
  session: Session;
  simulator: Simulator;
  /** The cameras that pages may open, in order. */
  browserCameras: BrowserCamera[];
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

/** The session that a configuration describes. Its body is the simulator unless the user brings one. */
export async function startRobot(options: RobotOptions): Promise<Robot> {
  const { config, models, clock, hears, speaks } = options;
  const language = await loadLanguage(config.language);
  const additions = [...(await loadModules(config.modules)), ...(options.additions ?? [])];
  const bodies = additions.filter(isBody);
  if (bodies.length > 1) {
    throw new InputError(
      `A session has one robot, and ${bodies.map(({ name }) => name).join(" and ")} were given. Keep one.`,
    );
  }
  const simulator = createSimulator({
    world: options.world ?? (await loadWorld(config)),
    phrases: language.simulator,
    maxSpeedMps: config.limits.maxSpeedMps,
    tools: options.mobile ? undefined : presetOf(config).tools,
  });
  const body = (options.simulated ? undefined : bodies[0]) ?? simulator;
  const standsAt = body === simulator ? simulator.startPose : undefined;

  const { brain: given } = options;
  const [brain, synthesiser, detector, recogniser] = await clock.hold(
    Promise.all([
      given ? () => given : prepareBrain(config, models, language),
      speaks ? models.synthesiser() : undefined,
      hears ? models.detector() : undefined,
      hears ? models.recogniser() : undefined,
    ]),
  );
  const own = additions
    .filter((addition) => !isBody(addition))
    .map((addition): Part => (isTool(addition) ? { name: addition.name, tools: [addition] } : addition));
  const crashes: Part = {
    name: "models",
    start: ({ timeline, signal }) =>
      models.onCrash((message) => timeline.publish("fault", { part: "models", message }), signal),
  };
  const session = await wireSession({
    ...{ clock, language, brain, synthesiser, limits: config.limits },
    body,
    parts: ({ world, references }) => [
      crashes,
      createSceneContext(
        world,
        references,
        language.conversation,
        Boolean(given || (config.brain.server && brainKindOf(config) === "text")),
      ),
      ...createEyes({ config, models, language, others: [body, ...own], standsAt }, { world, references }),
      ...own,
      ...(detector && recogniser
        ? [
            createHearing({
              ...config.hearing,
              detector,
              recogniser,
              words: language.hearing,
              names: references.vocabulary,
            }),
          ]
        : []),
    ],
  });
  // A misspelt limit would protect nothing. Only the configured world is checked, since a scenario brings its own.
  const isKnown = (id: string): boolean => session.world.get(id) !== undefined || id in simulator.whereIs();
  const stray =
    options.world || bodies.length > 0 ? undefined : config.limits.offLimits.find((id) => !isKnown(id));
  if (stray !== undefined) {
    await session.stop();
    const ids = session.world.all().map(({ id }) => id);
    throw new InputError(
      `limits.offLimits has "${stray}", which is not in the world. Use its ids: ${ids.join(", ")}.`,
    );
  }
  return { session, simulator, browserCameras: browserCamerasOf(config, standsAt) };
}
