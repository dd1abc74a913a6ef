import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { saveJson } from "../io/durable-file.ts";
import { dataFolder } from "../io/folders.ts";
import { readYaml } from "../io/yaml-file.ts";

const BY_ESTIMATOR = z.object({ entropy: z.number(), overlap: z.number() }).partial();

const STORED = z.object({
  version: z.literal(1, "is of a later Rapport. Update this one"),
  skills: z.record(z.string(), BY_ESTIMATOR.extend({ failing: BY_ESTIMATOR.optional() })),
});

/** By each skill's key. */
export type Thresholds = z.output<typeof STORED>["skills"];

export const thresholdsFile = (): string => join(dataFolder(), "thresholds.json");

export async function readThresholds(): Promise<Thresholds> {
  return existsSync(thresholdsFile()) ? (await readYaml(thresholdsFile(), STORED)).skills : {};
}

/** Those of other skills are kept. */
export async function storeThresholds(own: Thresholds): Promise<void> {
  const skills = { ...(await readThresholds()), ...own };
  await saveJson(thresholdsFile(), { version: 1, skills });
}
