import { createRealClock, createVirtualClock } from "../../core/clock.ts";
import type { Config } from "../config.ts";
import type { Models } from "../models.ts";
import { startRobot } from "../robot.ts";
import { playScenario, type ScenarioResult } from "./player.ts";
import type { Scenario } from "./scenario-file.ts";

export interface RunOptions {
  config: Config;
  models: Models;
  /** On the real clock with the real voice, so that `replyMs` is a measurement. */
  realtime?: boolean;
  record?: string;
  signal: AbortSignal;
}

/** Plays a scenario to a fresh robot. The body is the simulator, even if the configuration brings a real one. */
export async function runScenario(
  scenario: Scenario,
  { config, models, realtime = false, record, signal }: RunOptions,
): Promise<ScenarioResult> {
  const robot = await startRobot({
    config: {
      ...config,
      preset: scenario.preset ?? config.preset,
      languages: [...config.languages, ...(scenario.languages ?? [])],
      cameras: [],
      trackers: [],
      team: { ...config.team, task: scenario.task, seed: scenario.partner ?? config.team.seed },
    },
    record,
    partner: scenario.partner === undefined ? undefined : {},
    models,
    mobile: scenario.ownsWorld,
    clock: realtime ? createRealClock() : createVirtualClock(),
    world: scenario.world,
    simulated: true,
    hears: scenario.steps.some(({ play }) => play),
    speaks: realtime,
  });
  return playScenario(scenario, robot, signal);
}
