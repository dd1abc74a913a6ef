import { type Command, Option } from "commander";
import { loadConfig } from "../../../app/config.ts";
import { guided } from "../../../cli/calibrate.ts";
import { commandIn, type Flags, note, print, withCommonFlags } from "../../../cli/command.ts";
import { BODY, SKILLS, withBody } from "../../../cli/configured.ts";
import { HUES } from "../../../research/study/marker.ts";
import { readRollouts } from "../../../storage/rollouts.ts";
import { storeThresholds, thresholdsFile } from "../../../storage/thresholds.ts";
import { calibrate } from "../calibration.ts";
import { LEAST_EPISODES, RULES } from "../uncertainty.ts";

async function thresholds(files: string[], flags: Flags & { rule: (typeof RULES)[number] }): Promise<void> {
  const made = calibrate((await Promise.all(files.map(readRollouts))).flat(), flags.rule);
  await storeThresholds(
    Object.fromEntries(
      made.map(({ skill, by, threshold, failing }) => [
        skill,
        { [by]: threshold, failing: { [by]: failing } },
      ]),
    ),
  );
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  for (const one of made) {
    const failing =
      one.failing === undefined
        ? `With ${LEAST_EPISODES} successes from "rollouts --disturb", it can learn to tell unfamiliar from failing.`
        : `Above ${one.failing} it is failing.`;
    const caught =
      one.caught === null ? "" : ` ${percent(one.caught)} of the failed episodes raise an alarm.`;
    print(
      flags,
      one,
      `${one.skill}: ${one.by} above ${one.threshold} is unfamiliar, as ${percent(one.falseAlarms)} of ${one.episodes} good episodes were. ${failing}${caught}`,
    );
  }
  note(`Kept in ${thresholdsFile()}, and used from the next start.`);
}

interface CameraFlags extends Flags {
  arm?: string;
  colour: keyof typeof HUES;
}

async function camera(name: string | undefined, flags: CameraFlags): Promise<void> {
  const config = withBody(await loadConfig(flags.config), flags.body);
  const { locateCamera } = await import("./locate-camera.ts");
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

export function defineCalibrate(calibrating: Command): void {
  commandIn(calibrating, "camera", "find where a fixed camera stands in an arm's workspace")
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
    .description("set each skill's thresholds of uncertainty from its successful rollouts")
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
