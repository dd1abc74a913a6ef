import type { z } from "zod";
import type { Workbench } from "../../bodies/table/workbench/workbench.ts";
import type { Feature, Installation } from "../feature.ts";
import { diagnoseSkills } from "./doctor.ts";
import { type Arm, type ArmOptions, prepareArm } from "./equip.ts";
import { ARM, WORKBENCH } from "./skill-files.ts";

export type { CameraFit, Spot } from "./camera-pose.ts";
export { depthOf, fitCamera } from "./camera-pose.ts";
export { armsOn } from "./equip.ts";
export type { Skills } from "./executor.ts";
export { toolOf } from "./kinematics.ts";
export { readArms, skillFileOf, WORKBENCH } from "./skill-files.ts";
export * from "./uncertainty.ts";

declare module "../../setup/config.ts" {
  interface FeatureSettings {
    arm: z.ZodPrefault<typeof ARM>;
  }
}

declare module "../feature.ts" {
  interface FeatureOptions extends Pick<ArmOptions, "adaptSkills"> {}
}

interface Installed extends Installation {
  /** Where the skills have no real robot: sets the simulated arms over a task's table. */
  simulate?(table: ArmOptions["table"]): Promise<Workbench | undefined>;
}

/** Arms that run learned skills, and say when they are unsure. */
export const feature: Feature<Installed> = {
  settings: { arm: ARM.prefault({}) },
  locate: ({ arm }, path) => ({
    arm: { ...arm, skills: arm.skills === WORKBENCH ? arm.skills : arm.skills && path(arm.skills) },
  }),
  outflows({ arm }) {
    const addresses = arm.hosts.map((host) => `ws://${host}`);
    return { scene: addresses, pictures: addresses };
  },
  diagnose: diagnoseSkills,
  async install({ config, current, models, language, options, robot, hasOwnWorld }) {
    // A scenario with a world of its own has the mobile robot.
    if (config.arm.skills === undefined || hasOwnWorld) return {};
    const setup = { ...options, config, models, language, robot };
    let arm: Arm | undefined = robot && (await prepareArm(setup));
    async function simulate(table: ArmOptions["table"]): Promise<Workbench | undefined> {
      arm = await prepareArm({ ...setup, table });
      return arm?.workbench;
    }
    return {
      simulate: robot ? undefined : simulate,
      parts({ world, references, outside }) {
        const executor = arm?.executor({ world, references }, current);
        return executor ? [robot ? outside("body", executor) : executor] : [];
      },
    };
  },
};
