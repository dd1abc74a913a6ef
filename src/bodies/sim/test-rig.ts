import { fileURLToPath } from "node:url";
import { z } from "zod";
import type { RobotState } from "../../contracts/scene.ts";
import { createVirtualClock } from "../../core/clock.ts";
import { createRunner } from "../../core/runner.ts";
import { createTimeline, type Topic, type Topics } from "../../core/timeline.ts";
import type { Args, Outcome } from "../../core/tool.ts";
import { readYaml } from "../../io/yaml-file.ts";
import { createSimulator } from "./simulator.ts";
import { WORLD, type WorldSpec } from "./world-file.ts";

const inProject = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export function readHome(): Promise<WorldSpec> {
  return readYaml(inProject("worlds/home.yaml"), WORLD);
}

/** For tests: a simulator behind a real runner, on the virtual clock, with every event kept. */
export async function startRig(world: WorldSpec, maxSpeedMps = 0.7, offLimits: string[] = []) {
  const phrases = await readYaml(inProject("languages/en/simulator.yaml"), z.record(z.string(), z.string()));
  const simulator = createSimulator({ world, phrases, maxSpeedMps, offLimits });
  const clock = createVirtualClock();
  const timeline = createTimeline(clock, () => Infinity);
  const refusal = (): string => "refused";
  const runner = createRunner({
    clock,
    timeline,
    tools: simulator.tools ?? [],
    refusals: { unknownTool: refusal, badArguments: refusal, halted: refusal, busy: refusal },
    haltBody: simulator.halt,
  });
  const call = (tool: string, args: Args = {}) => runner.call(tool, args, "brain");
  await simulator.start?.({ clock, timeline, call, signal: new AbortController().signal });

  return {
    simulator,
    clock,
    timeline,
    runner,
    call,
    run: (tool: string, args?: Args): Promise<Outcome> => call(tool, args).done,
    all: <T extends Topic>(topic: T): Topics[T][] =>
      timeline.between(topic, 0, Infinity).map(({ data }) => data as Topics[T]),
    state: (): RobotState => timeline.latest("robot.moved")?.data as RobotState,
  };
}
