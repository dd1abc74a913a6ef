import { mkdir, writeFile } from "node:fs/promises";
import { dirname, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { type Flags, print, runProgram, withCommonFlags } from "../src/cli/command.ts";
import { withModels } from "../src/cli/configured.ts";
import type { Config } from "../src/setup/config.ts";
import { alarms } from "./alarms.ts";
import { attention } from "./attention.ts";
import type { Benchmark, BenchScope } from "./benchmark.ts";
import { detector } from "./detector.ts";
import { dialogues, SETS } from "./dialogues.ts";
import { faces } from "./faces.ts";
import { finder } from "./finder.ts";
import { gaze } from "./gaze.ts";
import { halts } from "./halts.ts";
import { host, lookUp } from "./host.ts";
import { kitchen } from "./kitchen.ts";
import { listen } from "./listen.ts";
import { load } from "./load.ts";
import { local } from "./local.ts";
import { masks } from "./masks.ts";
import { memory } from "./memory.ts";
import { peers } from "./peers.ts";
import { planners } from "./planners.ts";
import { policy } from "./policy.ts";
import { providers } from "./providers.ts";
import { questions } from "./questions.ts";
import { recordings } from "./recordings.ts";
import { room } from "./room.ts";
import { watching } from "./slowdown.ts";
import { soak } from "./soak.ts";
import { stats } from "./stats.ts";
import { teaching } from "./teaching.ts";
import { teamwork } from "./teamwork.ts";
import { tracking } from "./tracking.ts";
import { turns } from "./turns.ts";
import { understand } from "./understand.ts";
import { waits } from "./waits.ts";

const BENCHMARKS: Record<string, Benchmark> = {
  local,
  peers,
  listen,
  kitchen,
  teamwork,
  policy,
  planners,
  memory,
  host,
  "look-up": lookUp,
  turns,
  understand,
  dialogues,
  alarms,
  providers,
  gaze,
  attention,
  room,
  masks,
  finder,
  tracking,
  teaching,
  detector,
  questions,
  watching,
  faces,
  stats,
  recordings,
  soak,
  halts,
  load,
  waits,
};

/** No trial may learn from another, or leave anything in the user's memory. */
const forgetful = (config: Config): Config => ({ ...config, memory: { ...config.memory, on: false } });

function table(figures: object, indent = ""): string[] {
  return Object.entries(figures).flatMap(([name, value]) => {
    if (typeof value === "object" && value !== null)
      return [`${indent}${name}`, ...table(value, `${indent}  `)];
    return `${`${indent}${name}`.padEnd(34)}${typeof value === "number" ? Number(value.toFixed(3)) : value}`;
  });
}

function positive(text: string): number {
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number above 0.");
}

const program = withCommonFlags(new Command("npm run -s bench --"))
  .addArgument(new Argument("[name]", "with none, they are listed").choices(Object.keys(BENCHMARKS)))
  .option("--data <folder>", "the public data sets that the evaluations read")
  .option("--minutes <number>", "the soak's real-time part; 30 by default", positive)
  .option(
    "--turns <number>",
    "shortens dialogues, local, questions and understand, and sets the soak's virtual part",
    positive,
  )
  .addOption(
    new Option("--set <name>", "the dialogues or questions to play; held-out by default").choices(SETS),
  )
  .option("--stock", "play the dialogues to node-llama-cpp's stock function calling, with recall off")
  .option("--quick", "put the questions straight to their tool, with no language model")
  .exitOverride()
  .action(
    async (
      name: string | undefined,
      flags: Flags & Pick<BenchScope, "data" | "minutes" | "turns" | "set" | "stock" | "quick">,
    ) => {
      const benchmark = BENCHMARKS[name ?? ""];
      if (!benchmark) {
        for (const [name, { about }] of Object.entries(BENCHMARKS))
          print(flags, { name, about }, `${name.padEnd(12)}${about}`);
        return;
      }
      const trials: string[] = [];
      const record = (trial: object): void => void trials.push(`${JSON.stringify(trial)}\n`);
      const figures = await withModels(flags, (scope) =>
        benchmark.run({
          ...scope,
          config: forgetful(scope.config),
          data: flags.data,
          minutes: flags.minutes,
          turns: flags.turns,
          set: flags.set,
          stock: flags.stock,
          quick: flags.quick,
          record,
        }),
      );
      const file = fileURLToPath(new URL(`results/${name}.jsonl`, import.meta.url));
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, trials);
      const result = { ...figures, trialsFile: relative(".", file) };
      print(flags, result, table(result).join("\n"));
    },
  );
await runProgram(program);
