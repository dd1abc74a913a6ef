import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { type Command, InvalidArgumentError } from "commander";
import { type Flags, print, withCommonFlags } from "../../../cli/command.ts";
import { BODY, SKILLS, withModels } from "../../../cli/configured.ts";
import { haltOnInterrupt } from "../../../cli/safety.ts";
import { DISTURBANCES } from "../../../contracts/arm.ts";
import { InputError } from "../../../core/errors.ts";
import { appendRollouts, readRollouts } from "../../../storage/rollouts.ts";
import { startTrials, type Trial, type Trials } from "./trials.ts";

interface RolloutFlags extends Flags {
  skill?: string;
  object?: string;
  target?: string;
  episodes: number;
  seed?: number;
  disturb?: boolean;
}

const MOST = 1_000_000;

export function countOf(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MOST) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST}.`);
}

/** Episodes on a real arm. It moves only after Enter, and a key gives each verdict. */
async function* attended(
  trials: Trials,
  tool: string,
  { object, target, disturb }: RolloutFlags,
): AsyncGenerator<Trial> {
  const input = createInterface({ input: process.stdin });
  const lines = input[Symbol.asyncIterator]();
  async function ask(question: string, answers = [""]): Promise<string | undefined> {
    for (;;) {
      process.stderr.write(`${question} `);
      const { value, done } = await lines.next();
      const answer = done ? "q" : value.trim().toLowerCase().slice(0, 1);
      if (answer === "q") return undefined;
      if (answers.includes(answer)) return answer;
    }
  }
  try {
    while (
      (await ask("Take anything out of the gripper. Enter opens it and moves the arm home; q ends.")) === ""
    ) {
      const homing = await trials.session.call("arms_home").done;
      if (homing.status !== "succeeded") return yield { outcome: homing, rollouts: [] };
      const scene = disturb ? "Set up a scene unlike the demonstrations," : "Reset the scene";
      if ((await ask(`${scene} and stand clear. Enter starts; Ctrl-C halts.`)) !== "") return;
      const { outcome, rollouts } = await trials.run(tool, { object, target });
      const last = rollouts.at(-1);
      if (!last || outcome.status === "cancelled") return yield { outcome, rollouts: [] };
      if (outcome.status !== "succeeded") process.stderr.write(`${outcome.reason}\n`);
      const verdict = await ask("Did it work? y, n, or d to discard it:", ["y", "n", "d"]);
      if (verdict === undefined) return;
      const judged = rollouts.with(-1, { ...last, success: verdict === "y" });
      const disturbance = disturb ? "unfamiliar" : undefined;
      if (verdict !== "d") yield { outcome, rollouts: judged.map((one) => ({ ...one, disturbance })) };
    }
  } finally {
    input.close();
  }
}

async function* staged(trials: Trials, tool: string, first: number, disturbs = false): AsyncGenerator<Trial> {
  for (let seed = first; ; seed++)
    yield await trials.staged(tool, seed, disturbs ? DISTURBANCES[seed % DISTURBANCES.length] : undefined);
}

async function collect(file: string, flags: RolloutFlags, trials: Trials): Promise<void> {
  const names = [...new Set([...trials.skills.sequences, ...trials.skills.skills].map(({ name }) => name))];
  const tool = flags.skill ?? names[0] ?? "";
  if (!names.includes(tool)) throw new InputError(`There is no skill "${tool}". Use ${names.join(", ")}.`);
  const before = existsSync(file) ? (await readRollouts(file)).length : 0;
  await appendRollouts(file, []);
  const episodes = trials.workbench
    ? staged(trials, tool, (flags.seed ?? 1) + before, flags.disturb)
    : attended(trials, tool, flags);
  let episode = 0;
  for await (const { outcome, rollouts } of episodes) {
    const reason = outcome.status === "succeeded" ? undefined : outcome.reason;
    if (rollouts.length === 0) {
      const fault = trials.session.timeline.latest("fault")?.data.message ?? "";
      process.stderr.write(`${`${tool} did not run: ${reason} ${fault}`.trim()}\n`);
      process.exitCode = 1;
      return;
    }
    await appendRollouts(file, rollouts);
    const success = rollouts.every((rollout) => rollout.success);
    episode++;
    print(
      flags,
      { episode, success, reason },
      `${episode}: ${success ? "worked" : `failed. ${reason ?? ""}`}`,
    );
    if (episode === flags.episodes) return;
  }
}

export function defineRollouts(command: Command): void {
  withCommonFlags(command)
    .argument("<file>", "the file of JSON lines to add them to")
    .addOption(SKILLS)
    .addOption(BODY)
    .option(
      "--skill <name>",
      "the skill or sequence to run; otherwise the file's first sequence, or first skill",
    )
    .option("--episodes <count>", "how many", countOf, 60)
    .option("--object <id>", "on a real arm, the command's object")
    .option("--target <id>", "on a real arm, the command's target")
    .option("--seed <number>", "on the workbench, the first scene", countOf)
    .option("--disturb", "disturb each episode, which on a real arm is left to you")
    .action((file: string, flags: RolloutFlags) =>
      withModels(flags, async ({ config, models }) => {
        const trials = await startTrials(config, models);
        haltOnInterrupt(trials.session);
        await collect(file, flags, trials).finally(() => trials.session.stop());
      }),
    );
}
