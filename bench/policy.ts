import { join } from "node:path";
import { type Chain, DISTURBANCES, isAlarm, isUnfamiliar } from "../src/contracts/arm.ts";
import { valuesOf } from "../src/features/arm/calibration.ts";
import { startTrials } from "../src/features/arm/commands/trials.ts";
import { REACHED_M, reach, toolOf } from "../src/features/arm/kinematics.ts";
import { WORKBENCH } from "../src/features/arm/skill-files.ts";
import { readUrdf } from "../src/io/urdf.ts";
import { createChance } from "../src/math/chance.ts";
import { median, quantile } from "../src/math/numbers.ts";
import { apart, lengthOf, plus, times, vec3 } from "../src/math/space.ts";
import type { Rollout } from "../src/storage/rollouts.ts";
import { type Benchmark, type BenchScope, share } from "./benchmark.ts";
import { auroc, bootstrapped, proportion } from "./intervals.ts";

/** Apart from the scenes of the demonstrations, and from those that the threshold was set on. */
export const FIRST_SEED = 2_000_000;
const POSES = 1000;

export const startWorkbench = ({ config, models }: BenchScope) =>
  startTrials(
    {
      ...config,
      modules: [],
      team: { ...config.team, task: "medication" },
      arm: { ...config.arm, skills: WORKBENCH },
    },
    models,
  );

/** Poses that random postures give, so each can be reached, and others that lie beyond the arm's whole length. */
function kinematics(chain: Chain, { record }: BenchScope) {
  const chance = createChance(FIRST_SEED);
  const poses = Array.from({ length: POSES }, () =>
    toolOf(
      chain,
      chain.joints.map(({ lower, upper }) => chance.between(lower, upper)),
    ),
  );
  const [first, ...rest] = [...chain.joints.map(({ origin }) => origin), chain.tip];
  const lengthM = rest.reduce((sum, { position }) => sum + lengthOf(position), 0);
  const trials = poses.map((pose) => {
    const startMs = performance.now();
    const angles = reach(chain, pose);
    const ms = performance.now() - startMs;
    const isLegal =
      angles &&
      chain.joints.every(
        ({ lower, upper }, at) => (angles[at] as number) >= lower && (angles[at] as number) <= upper,
      );
    return { pose, ms, offM: isLegal ? apart(toolOf(chain, angles).position, pose.position) : null };
  });
  const beyond = poses.slice(0, POSES / 10).map(({ rotation }) => {
    const way = vec3([0, 0, 0].map(() => chance.between(-1, 1)));
    return {
      rotation,
      position: plus(
        first?.position ?? way,
        times(way, (lengthM + chance.between(0.002, 0.1)) / lengthOf(way)),
      ),
    };
  });
  for (const trial of trials) record(trial);
  return {
    ikReached: share(trials, ({ offM }) => offM !== null && offM <= REACHED_M),
    ikRefused: share(beyond, (pose) => reach(chain, pose) === undefined),
    ikMedianMs: median(trials.map(({ ms }) => ms)),
  };
}

const alarmOf = ({ chunks }: Rollout) => chunks.find(isAlarm);

/** By each episode's highest uncertainty up to that time. */
function separation(rollouts: readonly Rollout[], untilMs = Infinity): number {
  const peaks = (success: boolean): number[] =>
    rollouts.flatMap((one) =>
      one.success === success
        ? Math.max(...valuesOf({ ...one, chunks: one.chunks.filter(({ ms }) => ms <= untilMs) }))
        : [],
    );
  return auroc(peaks(false), peaks(true));
}

export const policy: Benchmark = {
  about:
    "The built-in policy's picks and uncertainty in MuJoCo, and inverse kinematics (on the SO-101 with --data)",
  async run(scope) {
    const count = Number(process.env.EPISODES) || 400;
    const trials = await startWorkbench(scope);
    const rollouts: Rollout[] = [];
    for (let index = 0; index < 2 * count; index++) {
      const seed = (Number(process.env.SEED) || FIRST_SEED) + index;
      const disturbance = index < count ? undefined : DISTURBANCES[index % DISTURBANCES.length];
      const {
        outcome,
        rollouts: [rollout],
      } = await trials.staged("pick_up", seed, disturbance);
      if (!rollout) throw new Error(`The pick of seed ${seed} did not run: ${JSON.stringify(outcome)}`);
      rollouts.push(rollout);
      scope.record({
        seed,
        disturbance,
        outcome,
        alarmMs: alarmOf(rollout)?.ms,
        uncertainty: valuesOf(rollout),
      });
    }
    await trials.session.stop();

    const [ordinary, disturbed] = [rollouts.slice(0, count), rollouts.slice(count)];
    const good = ordinary.filter(({ success }) => success);
    const failed = disturbed.filter(({ success }) => !success);
    const goodMs = quantile(
      good.map(({ chunks }) => chunks.at(-1)?.ms ?? 0),
      0.95,
    );
    const estimates = {
      success: proportion(ordinary.map(({ success }) => success)),
      auroc: bootstrapped(disturbed, separation),
      falseAlarms: proportion(good.map((one) => alarmOf(one) !== undefined)),
      caught: proportion(failed.map((one) => alarmOf(one) !== undefined)),
    };
    const summary = (some: Rollout[]) => ({
      success: share(some, ({ success }) => success),
      auroc: separation(some),
      unfamiliarInSuccesses: share(
        some.filter(({ success }) => success),
        ({ chunks }) => chunks.some(isUnfamiliar),
      ),
      alarmsInSuccesses: share(
        some.filter(({ success }) => success),
        (one) => alarmOf(one) !== undefined,
      ),
    });
    const so101 =
      scope.data &&
      (await readUrdf(join(scope.data, "robot/urdf/so101_new_calib.urdf"), "gripper_frame_link"));
    return {
      ...Object.fromEntries(Object.entries(estimates).map(([name, { value }]) => [name, value])),
      goodMs,
      aurocWithinGoodMs: separation(disturbed, goodMs),
      alarmMedianMs: median(failed.flatMap((one) => alarmOf(one)?.ms ?? [])),
      ...kinematics(so101 || (Object.values(trials.skills.arms)[0]?.chain as Chain), scope),
      ikArm: so101 ? "SO-101" : WORKBENCH,
      disturbed: summary(disturbed),
      ...Object.fromEntries(
        DISTURBANCES.map((kind) => [
          kind,
          summary(disturbed.filter(({ disturbance }) => disturbance === kind)),
        ]),
      ),
      intervals: estimates,
    };
  },
};
