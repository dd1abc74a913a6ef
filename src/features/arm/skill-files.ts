import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import type { Chain, Estimator, Policy, Thresholds } from "../../contracts/arm.ts";
import { DEFAULT_ARM_LIMITS, SKILL_FILE, type Skill, type SkillFile } from "../../contracts/skill-file.ts";
import { InputError } from "../../core/errors.ts";
import { readUrdf } from "../../io/urdf.ts";
import { readYaml } from "../../io/yaml-file.ts";
import { radians, rotationBy, type Vec3 } from "../../math/space.ts";
import { loadEnsemble } from "../../models/policy/ensemble.ts";
import { keyIn } from "../../setup/keys.ts";
import { readThresholds } from "../../storage/thresholds.ts";
import { type ReadySkill, WHEN_UNSURE } from "./attempt.ts";
import { postureOf, type Skills } from "./executor.ts";
import { withinLimits } from "./kinematics.ts";

export const WORKBENCH = "workbench";
export const WORKBENCH_FILE = fileURLToPath(new URL("../../../arms/workbench.yaml", import.meta.url));

export const skillFileOf = (name = WORKBENCH): string => (name === WORKBENCH ? WORKBENCH_FILE : name);

export const ARM = z.strictObject({
  skills: z.string().min(1).optional(),
  hosts: z.array(z.string().min(1).toLowerCase()).max(20).default([]),
  whenUnsure: z.enum(WHEN_UNSURE).default("ask"),
});

export interface SkillOptions {
  seed: number;
  maxSpeedMps: number;
  /** Closes the connections to policy servers. */
  signal: AbortSignal;
  /** In place of each skill's own. */
  policy?: Policy;
}

function checkHome(chain: Chain, degrees: number[], owner: string): number[] {
  const home = postureOf(chain, degrees);
  if (home.length !== chain.joints.length)
    throw new InputError(
      `${owner}: homeDeg has ${home.length} numbers. Give one for each of ${chain.joints.map(({ name }) => name).join(", ")}.`,
    );
  const beyond = withinLimits(chain, home).findIndex((angle, index) => angle !== home[index]);
  if (beyond >= 0)
    throw new InputError(
      `${owner}: homeDeg is past the limit of ${chain.joints[beyond]?.name}. Bring it within the URDF's.`,
    );
  return home;
}

/** A file that names no arms is for the workbench's. */
async function armsOf(file: string, { arms, limits }: SkillFile): Promise<Pick<Skills, "arms" | "limits">> {
  if (!arms || Object.keys(arms).length === 0) {
    const workbench = await workbenchArms();
    return { ...workbench, limits: limits ?? workbench.limits };
  }
  const loaded = Object.entries(arms).map(async ([name, { urdf, tip, base, homeDeg }]) => {
    const position: Vec3 = [base.x, base.y, base.z];
    const chain = await readUrdf(resolve(dirname(file), urdf), tip, {
      position,
      rotation: rotationBy([0, 0, radians(base.yawDeg)]),
    });
    return [name, { chain, home: checkHome(chain, homeDeg, `${file}, arm ${name}`) }];
  });
  return { arms: Object.fromEntries(await Promise.all(loaded)), limits: limits ?? DEFAULT_ARM_LIMITS };
}

/** A skill file's arms, with none of its policies loaded. */
export const readArms = async (file: string): Promise<Pick<Skills, "arms" | "limits">> =>
  armsOf(file, await readYaml(file, SKILL_FILE));

export const workbenchArms = (): Promise<Pick<Skills, "arms" | "limits">> => readArms(WORKBENCH_FILE);

async function policyOf(
  skill: Skill,
  file: string,
  { seed, signal }: SkillOptions,
): Promise<{ policy: Policy; origin: Buffer | string }> {
  const { server, keyEnv, weights = "" } = skill;
  if (server) {
    const { connectOpenpi } = await import("../../models/openpi/client.ts");
    const key = keyIn(keyEnv, `keyEnv of the skill ${skill.name}`);
    return { policy: connectOpenpi({ ...skill, server, key, signal }), origin: server };
  }
  const path = resolve(dirname(file), weights);
  return { policy: await loadEnsemble(path, seed), origin: await readFile(path) };
}

export async function loadSkills(file: string, options: SkillOptions): Promise<Skills> {
  const given = await readYaml(file, SKILL_FILE);
  const { skills, sequences } = given;
  const { arms, limits } = await armsOf(file, given);
  const stored = await readThresholds();

  async function ready(skill: Skill): Promise<ReadySkill> {
    const { name, arm, homeDeg, prompt, samples, smoothing, every, threshold, failing } = skill;
    if (arm !== undefined && !Object.hasOwn(arms, arm))
      throw new InputError(
        `${file}: the skill ${name} is for the arm "${arm}". Use ${Object.keys(arms).join(" or ")}.`,
      );
    for (const [own, { chain }] of Object.entries(arms))
      if (homeDeg && (arm ?? own) === own) checkHome(chain, homeDeg, `${file}, skill ${name}`);
    const { policy, origin } = options.policy
      ? { policy: options.policy, origin: "" }
      : await policyOf(skill, file, options);
    const hash = createHash("sha256")
      .update(origin)
      .update(JSON.stringify([prompt, samples, smoothing, every]));
    const key = `${name} ${hash.digest("hex").slice(0, 12)}`;
    const thresholdsBy = (by: Estimator): Thresholds => {
      const own = by === (samples > 1 ? "entropy" : "overlap") ? { threshold, failing } : {};
      return {
        threshold: stored[key]?.[by] ?? own.threshold,
        failing: stored[key]?.failing?.[by] ?? own.failing,
      };
    };
    return {
      ...skill,
      policy,
      key,
      thresholds: { entropy: thresholdsBy("entropy"), overlap: thresholdsBy("overlap") },
    };
  }

  const speedMps = Math.min(limits.speedMps, options.maxSpeedMps);
  return { arms, sequences, limits: { ...limits, speedMps }, skills: await Promise.all(skills.map(ready)) };
}
