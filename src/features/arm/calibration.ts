import { alarmLevelOf, type Estimator } from "../../contracts/arm.ts";
import { InputError } from "../../core/errors.ts";
import type { Rollout } from "../../storage/rollouts.ts";
import { LEAST_EPISODES, type RULES, thresholdOf } from "./uncertainty.ts";

export interface Calibration {
  /** The skill's key. */
  skill: string;
  by: Estimator;
  threshold: number;
  /** From the disturbed rollouts that succeeded, if there are enough. */
  failing?: number;
  episodes: number;
  /** The shares of these same episodes that pass the threshold, and of the failed ones, if any, that raise an alarm. */
  falseAlarms: number;
  caught: number | null;
}

export const valuesOf = ({ chunks }: Rollout, by?: Estimator): number[] =>
  chunks.flatMap(({ uncertainty }) =>
    uncertainty && uncertainty.by === (by ?? uncertainty.by) ? uncertainty.value : [],
  );

/** Each skill's thresholds, from its successful rollouts. */
export function calibrate(rollouts: readonly Rollout[], rule: (typeof RULES)[number]): Calibration[] {
  const bySkill = Map.groupBy(
    rollouts.filter(({ chunks }) => chunks.length > 0),
    ({ chunks }) => chunks[0]?.skill ?? "",
  );
  if (bySkill.size === 0)
    throw new InputError('There are no rollouts. Collect some with "rapport rollouts".');
  return [...bySkill].map(([skill, own]) => {
    const by = own.some((rollout) => valuesOf(rollout, "entropy").length > 0) ? "entropy" : "overlap";
    const good = own.filter(({ success, disturbance }) => success && !disturbance);
    if (good.length < LEAST_EPISODES)
      throw new InputError(
        `The skill ${skill} has ${good.length} successful, undisturbed rollouts. Collect at least ${LEAST_EPISODES}.`,
      );
    const values = good.map((rollout) => valuesOf(rollout, by));
    if (values.some(({ length }) => length === 0))
      throw new InputError(
        `The skill ${skill} gave no uncertainty: its samples were alike and its chunks did not overlap. Set its "every" below the length of a chunk, and collect again.`,
      );
    const threshold = thresholdOf(values, rule);
    const coped = own
      .flatMap((one) => (one.success && one.disturbance ? [valuesOf(one, by)] : []))
      .filter(({ length }) => length > 0);
    const failing = coped.length < LEAST_EPISODES ? undefined : thresholdOf(coped, rule);
    const above = (level: number, some: readonly Rollout[]): number =>
      some.filter((rollout) => valuesOf(rollout, by).some((value) => value > level)).length / some.length;
    const failed = own.filter(({ success }) => !success);
    return {
      skill,
      by,
      threshold,
      failing,
      episodes: good.length,
      falseAlarms: above(threshold, good),
      caught: failed.length > 0 ? above(alarmLevelOf({ threshold, failing }) ?? threshold, failed) : null,
    };
  });
}
