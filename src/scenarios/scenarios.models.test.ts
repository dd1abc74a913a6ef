import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, it } from "vitest";
import { configOf, loadConfig } from "../app/config.ts";
import { loadWorld } from "../app/robot.ts";
import { readHome } from "../bodies/sim/test-rig.ts";
import { HEARING_RATE } from "../contracts/audio.ts";
import { resample } from "../io/resample.ts";
import { createModels } from "../setup/models.ts";
import { describeResult } from "./report.ts";
import { runScenario } from "./run-scenario.ts";
import { readScenario, type Scenario } from "./scenario-file.ts";

const folder = fileURLToPath(new URL("../../scenarios", import.meta.url));
const ending = new AbortController();
const { signal } = ending;
// The scenarios are promised to pass with the default language model.
const given = await loadConfig();
const { language: _, ...others } = given.models;
const config = { ...given, models: others };
const models = createModels(config, { signal });
const home = await readHome();
afterAll(() => ending.abort());

async function expectToPass(scenario: Scenario): Promise<void> {
  const result = await runScenario(scenario, { config, models, signal });
  expect([...result.unmet, ...result.faults], describeResult(result, false)).toEqual([]);
}

it.each(readdirSync(folder).filter((name) => name.endsWith(".yaml")))("passes %s", async (name) => {
  await expectToPass(await readScenario(join(folder, name), (preset) => loadWorld(configOf({ preset }))));
});

it("keeps two who stand there together apart, and tells what was said to each", async () => {
  const scenario: Scenario = {
    file: "together",
    preset: "social",
    memory: "empty",
    world: home,
    steps: [
      { arrive: "Ada" },
      { arrive: "Ben" },
      { say: "Remember that I keep bees.", by: "Ada" },
      { wait: "idle" },
      { say: "What do you know about me?" },
      { wait: "idle" },
      { say: "What do you know about me?", by: "Ben" },
    ],
    expect: [
      { notSaid: "bees", to: "Ada" },
      { said: "bees", to: "Ben" },
    ],
  };
  expect((await runScenario(scenario, { config, models, signal })).unmet).toEqual([
    'The robot should not have said "bees" to Ada, but did.',
    'The robot should have said "bees" to Ben, but did not.',
  ]);
});

it("acts on a request that is played as sound", async () => {
  const request = await (await models.synthesiser()).synthesise("Bring me the blue cup.", signal);
  const steps = [{ play: resample(request, HEARING_RATE) }];
  await expectToPass({ file: "spoken", world: home, steps, expect: [{ object: "blue-cup", at: "person" }] });
});
