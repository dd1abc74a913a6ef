import { createInterface } from "node:readline";
import { type Command, Option } from "commander";
import { loadConfig } from "../app/config.ts";
import type { Guide } from "../bodies/kit/guide.ts";
import { createRealClock } from "../core/clock.ts";
import { InputError } from "../core/errors.ts";
import { calibrate } from "../diagnostics/calibration.ts";
import { RULES } from "../features/arm/index.ts";
import { HUES } from "../research/study/marker.ts";
import { readRollouts } from "../storage/rollouts.ts";
import { storeThresholds, thresholdsFile } from "../storage/thresholds.ts";
import { BODY, type Flags, note, print, SKILLS, withBody, withCommonFlags } from "./command.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Ctrl-C, q and the end of the input all fail the question, so that the robot is let go of in good order. */
async function guided<T>(work: (guide: Guide) => Promise<T>): Promise<T> {
  const input = createInterface({ input: process.stdin });
  const lines = input[Symbol.asyncIterator]();
  const giveUp = (): void => input.close();
  for (const name of SIGNALS) process.once(name, giveUp);
  try {
    return await work({
      say: note,
      async ask(question) {
        process.stderr.write(`${question} `);
        const { value = "q" } = await lines.next();
        const answer = value.trim().toLowerCase();
        if (answer === "q") throw new InputError("\nGiven up. Nothing was stored.");
        return answer;
      },
    });
  } finally {
    for (const name of SIGNALS) process.off(name, giveUp);
    input.close();
  }
}

async function thresholds(files: string[], flags: Flags & { rule: (typeof RULES)[number] }): Promise<void> {
  const made = calibrate((await Promise.all(files.map(readRollouts))).flat(), flags.rule);
  await storeThresholds(
    Object.fromEntries(made.map(({ skill, by, threshold }) => [skill, { [by]: threshold }])),
  );
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  for (const one of made) {
    const caught = one.caught === null ? "" : `, and ${percent(one.caught)} of the failed ones`;
    print(
      flags,
      one,
      `${one.skill}: ${one.by} above ${one.threshold}. That flags ${percent(one.falseAlarms)} of ${one.episodes} good episodes${caught}.`,
    );
  }
  note(`Kept in ${thresholdsFile()}, and used from the next start.`);
}

async function servos(name: string | undefined, flags: Flags): Promise<void> {
  const { body } = withBody(await loadConfig(flags.config), name);
  const settings = body.find((one) => one.kind === "pi" || one.kind === "so101");
  if (!settings)
    throw new InputError("Only a Pi and an SO-101 have servos to calibrate. Name one: pi or so101.");
  const { calibrate } = await (settings.kind === "pi"
    ? import("../bodies/pi/calibrate.ts")
    : import("../bodies/so101/calibrate.ts"));
  const result = await guided<{ file: string }>((guide) =>
    calibrate(settings as never, guide, createRealClock()),
  );
  print(flags, result, `Kept in ${result.file}, and used from the next start.`);
}

interface CameraFlags extends Flags {
  arm?: string;
  colour: keyof typeof HUES;
}

async function camera(name: string | undefined, flags: CameraFlags): Promise<void> {
  const config = withBody(await loadConfig(flags.config), flags.body);
  const { locateCamera } = await import("../diagnostics/camera-calibration.ts");
  const { arm, colour, skills = config.arm.skills } = flags;
  const found = await guided((guide) => locateCamera(config, { camera: name, arm, colour, skills }, guide));
  const pose = Object.entries(found.pose).map((entry) => entry.join(": "));
  const lines = [
    `Each of the ${found.spots} spots, left out in turn, is found again to about ${found.errorMm} mm.`,
    `Give the camera "${found.camera}" these settings:\n`,
    "    mount: room",
    `    pose: { ${pose.join(", ")} }`,
    ...(found.fieldDeg ? [`    fieldDeg: ${found.fieldDeg}`] : []),
  ];
  print(flags, found, lines.join("\n"));
}

export function addCalibrate(program: Command): void {
  const calibrating = program
    .command("calibrate")
    .description("calibrate servos, the pose between a camera and an arm, or a skill's doubt");

  withCommonFlags(calibrating.command("servos"))
    .description("find each servo's centre, direction and limits")
    .argument("[body]", "pi or so101, as in so101:/dev/ttyACM1; otherwise the configured one")
    .action(servos);

  withCommonFlags(calibrating.command("camera"))
    .description("find where a fixed camera stands in an arm's workspace")
    .argument("[name]", "one of the configured cameras; otherwise the first")
    .addOption(BODY)
    .addOption(SKILLS)
    .option("--arm <name>", "one of the skill file's arms; otherwise the first")
    .addOption(
      new Option("--colour <colour>", "of the marker between the fingers")
        .choices(Object.keys(HUES))
        .default("green"),
    )
    .action(camera);

  withCommonFlags(calibrating.command("thresholds", { isDefault: true }))
    .description("set each skill's threshold of uncertainty from its successful rollouts")
    .argument("<file...>", "files that rollouts wrote")
    .addOption(
      new Option(
        "--rule <rule>",
        "a false alarm in one good episode of twenty, or the 95th percentile of chunks",
      )
        .choices(RULES)
        .default("episode"),
    )
    .action(thresholds);
}
