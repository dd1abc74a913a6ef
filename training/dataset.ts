// Builds the data sets that the Python beside it trains on. See README.md.

import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { Command } from "commander";
import { type Flags, print, runProgram, withCommonFlags } from "../src/cli/command.ts";
import { withModels } from "../src/cli/configured.ts";
import { InputError, messageOf } from "../src/core/errors.ts";
import { countOf } from "../src/features/arm/commands/rollouts.ts";
import { startTrials, type Trials } from "../src/features/arm/commands/trials.ts";
import { lessonsIn } from "../src/features/teamwork/briefings.ts";
import { observationOf } from "../src/features/teamwork/observation.ts";
import { stepLine } from "../src/features/teamwork/proposal.ts";
import { loadTask } from "../src/features/teamwork/task-files.ts";
import { createChance } from "../src/math/chance.ts";
import { readRollouts } from "../src/storage/rollouts.ts";
import { agentRows } from "./agent-rows.ts";
import { createDemonstrator, type Demonstration } from "./demonstrator.ts";
import { readGroups } from "./dialogue-files.ts";
import { type Pair, pairOf, pairsFrom } from "./labels.ts";
import { scenarioOf } from "./scenarios.ts";

/** Far from the scenes that the benchmarks and `rapport rollouts` take. */
const FIRST_SEED = 5_000_000;
const UPRIGHT_RAD = 0.1;

async function save(
  file: string,
  kind: "policy" | "planner" | "agent",
  make: () => Promise<object[]>,
  flags: Flags,
): Promise<void> {
  if (existsSync(file))
    throw new InputError(`${file} exists, and a data set is never overwritten. Give another name.`);
  const rows = await make();
  if (rows.length === 0)
    throw new InputError("There is nothing to learn from. Check the recordings and their labels.");
  const short = (_: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toFixed(4)) : value;
  await writeFile(
    file,
    [{ version: 1, kind }, ...rows].map((row) => `${JSON.stringify(row, short)}\n`),
  ).catch((error) => {
    throw new InputError(
      `${file} cannot be written: ${messageOf(error)}. Give a file in a folder that you can write to.`,
    );
  });
  print(flags, { file, rows: rows.length }, `${file}: ${rows.length} rows`);
}

function demonstrations(flags: Flags & { episodes: number }): Promise<Demonstration[]> {
  return withModels(flags, async ({ config, models }) => {
    let trials: Trials | undefined;
    const demonstrator = createDemonstrator(() => trials?.workbench);
    trials = await startTrials(
      { ...config, modules: [], arm: { ...config.arm, skills: undefined } },
      models,
      demonstrator.policy,
    );
    const kept: Demonstration[][] = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + flags.episodes; seed++) {
      const command = trials.workbench?.stage(seed);
      const shown = demonstrator.begin(command?.object ?? "", seed);
      const { outcome } = await trials.run("carry", { ...command });
      const tiltRad = trials.workbench?.locate?.(command?.object ?? "")?.shape?.tiltRad ?? 0;
      if (outcome.status === "succeeded" && tiltRad < UPRIGHT_RAD) kept.push(shown);
    }
    await trials.session.stop();
    process.stderr.write(`${kept.length} of ${flags.episodes} demonstrations worked, and are kept.\n`);
    return kept.flat();
  });
}

interface PlannerFlags extends Flags {
  tasks?: string[];
  scenarios: number;
  rollouts?: string[];
  recordings?: string[];
  labels?: string;
  pictures?: boolean;
}

async function simulated({
  tasks: names = [],
  scenarios,
  rollouts: files = [],
  pictures,
}: PlannerFlags): Promise<Pair[]> {
  const tasks = await Promise.all(names.map(loadTask));
  const bare = tasks.find(({ table, kitchen }) => !table && !kitchen);
  if (bare)
    throw new InputError(
      `The task ${bare.name} has no table or kitchen. Leave it out, and give recordings of it.`,
    );
  const rollouts = (await Promise.all(files.map(readRollouts))).flat();
  const chance = createChance(FIRST_SEED);
  const pairs: Pair[] = [];
  for (let index = 0; tasks.length > 0 && index < scenarios; index++) {
    // Earlier tasks get the larger shares.
    const task = tasks[Math.floor(tasks.length * (1 - Math.sqrt(chance.next())))] as (typeof tasks)[number];
    const scenario = scenarioOf(
      task,
      "train",
      FIRST_SEED + index,
      task.table && chance.happens(0.5) ? chance.pick(rollouts) : undefined,
    );
    if (!scenario) continue;
    const { brief, verdict, steps, render } = scenario;
    const lines = steps.map(({ role, move }) => stepLine(role, move));
    const picture = pictures ? await render() : undefined;
    pairs.push({ ...pairOf(observationOf(brief), verdict, lines, brief.feedback), picture });
  }
  return pairs;
}

const program = new Command("npm run -s dataset --").exitOverride();
withCommonFlags(program.command("agent"))
  .description("what people say and the calls that they mean, for train_agent.py")
  .argument("<file>", "the file to write")
  .requiredOption("--dialogues <folder>", "the examples, such as training/dialogues/1")
  .option("--base <model>", "whose tokens to write", "HuggingFaceTB/SmolLM3-3B")
  .action((file: string, flags: Flags & { dialogues: string; base: string }) => {
    const rows = async (): Promise<object[]> => {
      const groups = await readGroups(flags.dialogues);
      return withModels(flags, (scope) => agentRows(groups, flags.base, scope));
    };
    return save(file, "agent", rows, flags);
  });
withCommonFlags(program.command("policy"))
  .description("scripted demonstrations on the workbench, for train_policy.py")
  .argument("<file>", "the file to write")
  .option("--episodes <count>", "how many things to carry", countOf, 1000)
  .action((file: string, flags: Flags & { episodes: number }) =>
    save(file, "policy", () => demonstrations(flags), flags),
  );
withCommonFlags(program.command("planner"))
  .description("observations with their plans, for train_planner.py and train_head.py")
  .argument("<file>", "the file to write")
  .option(
    "--tasks <task...>",
    "tasks with a table or a kitchen to simulate; those that ship unless there are recordings",
  )
  .option("--scenarios <count>", "how many to simulate", countOf, 6000)
  .option("--rollouts <file...>", "picks for the robot to be at, which the head needs")
  .option("--recordings <file...>", "a lab's own sessions")
  .option("--labels <table>", "verdicts on their plans, and corrections")
  .option("--pictures", "add the workspace's picture to each row, for train_vlm_planner.py")
  .action((file: string, flags: PlannerFlags) => {
    const { recordings = [], labels, tasks = recordings.length > 0 ? [] : ["medication", "cooking"] } = flags;
    const make = async (): Promise<Pair[]> => [
      ...(await pairsFrom(recordings, labels, flags.pictures)),
      ...(await simulated({ ...flags, tasks })),
    ];
    return save(file, "planner", make, flags);
  });
withCommonFlags(program.command("plans"))
  .description("list the plans in recordings, to label them")
  .argument("<recording...>", "files that --record wrote")
  .action(async (recordings: string[], flags: Flags) => {
    for (const recording of recordings)
      for (const [index, { observation, steps }] of (await lessonsIn(recording)).briefings.entries())
        print(
          flags,
          { recording, plan: index + 1, observation, steps },
          `${recording}, plan ${index + 1}\n${observation}\n> ${steps.join(" | ")}\n`,
        );
  });
await runProgram(program);
