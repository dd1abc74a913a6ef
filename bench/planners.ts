import { loadLanguage } from "../src/app/language.ts";
import { DISTURBANCES, isAlarm } from "../src/contracts/arm.ts";
import { requestOf } from "../src/features/teamwork/observation.ts";
import { prompt, promptEmbedded } from "../src/features/teamwork/prompted-planner.ts";
import { type Brief, readProposal, stepLine, stepsAfter } from "../src/features/teamwork/proposal.ts";
import { loadTask } from "../src/features/teamwork/task-files.ts";
import { SHIPPED_WEIGHTS } from "../src/features/teamwork/tuned-planner.ts";
import { chooseLines } from "../src/language/plan-lines.ts";
import { createChance } from "../src/math/chance.ts";
import { median } from "../src/math/numbers.ts";
import type { Rollout } from "../src/storage/rollouts.ts";
import { type Scenario, scenarioOf } from "../training/scenarios.ts";
import type { Benchmark, BenchScope } from "./benchmark.ts";
import { proportion } from "./intervals.ts";
import { scorePlan } from "./plan-scores.ts";
import { FIRST_SEED, startWorkbench } from "./policy.ts";

type Writer = (brief: Brief) => Promise<string>;

const FIRST = FIRST_SEED + 500_000;
/** A verdict is quick, so it is asked for at this many times as many picks as there are plans. */
const PICKS_EACH = 4;

async function picksOf(count: number, scope: BenchScope): Promise<Rollout[]> {
  const trials = await startWorkbench(scope);
  const picks: Rollout[] = [];
  for (let seed = FIRST; picks.length < count; seed++)
    picks.push(...(await trials.staged("pick_up", seed, DISTURBANCES[seed % DISTURBANCES.length])).rollouts);
  await trials.session.stop();
  return picks;
}

/** The same pick, with its alarm at the first chunk that is merely unfamiliar. */
const jumpy = (pick: Rollout): Rollout => ({
  ...pick,
  chunks: pick.chunks.map((chunk) => ({
    ...chunk,
    uncertainty: chunk.uncertainty && { ...chunk.uncertainty, failing: undefined },
  })),
});

/** `chance` takes any possible step until the goal is met, and `unaided` is V2 with any of the task's steps on offer. */
async function writersOf({ config, models, signal }: BenchScope): Promise<Record<string, Writer>> {
  const { teamwork: phrases } = await loadLanguage();
  const tuned = (isGrounded: boolean) => models.planner(config.team.weights ?? SHIPPED_WEIGHTS, isGrounded);
  const chance = createChance(FIRST);
  const anyStep = ({ problem }: Brief): string[] =>
    problem.moves.flatMap((move) => (["robot", "human"] as const).map((role) => stepLine(role, move)));
  return {
    v1: async (brief) =>
      (config.brain.server ? prompt : promptEmbedded)(await models.language(), brief, phrases, signal),
    v2: async (brief) => (await tuned(false)).write(requestOf(brief), signal),
    v3: async (brief) => (await tuned(true)).write(requestOf(brief), signal),
    unaided: async (brief) =>
      (await tuned(false)).write({ ...requestOf(brief), stepsAfter: () => anyStep(brief) }, signal),
    chance: (brief) =>
      chooseLines(
        async (written, options) =>
          "steps" in readProposal(written, brief.problem, phrases)
            ? ""
            : (chance.pick(options.filter((one) => one.endsWith("\n"))) ?? ""),
        (reply) => stepsAfter(reply, brief),
      ),
  };
}

function verdictFigures(scenarios: readonly Scenario[], saysFailing: readonly boolean[]) {
  const among = (truth: string) =>
    proportion(
      scenarios.flatMap(({ brief, verdict }, at) =>
        brief.doubted && verdict === truth ? (saysFailing[at] ?? []) : [],
      ),
    );
  return { failuresCaught: among("failing"), falseAlarms: among("fine") };
}

export const planners: Benchmark = {
  about: "The planners V1, V2 and V3 on layouts and wordings that training never had",
  async run(scope) {
    const { config, models, signal, turns: count = 60 } = scope;
    const { teamwork: phrases } = await loadLanguage();
    const [medication, cooking] = await Promise.all([loadTask("medication"), loadTask("cooking")]);
    const picks = await picksOf(PICKS_EACH * count, scope);
    const moments = (task: typeof cooking, some: readonly (Rollout | undefined)[]): Scenario[] =>
      some.flatMap((pick, at) => scenarioOf(task, "test", FIRST + at, pick) ?? []);
    const tasks = {
      // In two of three the robot is at a pick, whose rollout decides the verdict.
      medication: moments(
        medication,
        picks.slice(0, count).map((pick, at) => (at % 3 > 0 ? pick : undefined)),
      ),
      cooking: moments(cooking, Array.from({ length: count })),
    };

    async function planned(variant: string, write: Writer, scenarios: readonly Scenario[]) {
      const trials: (ReturnType<typeof scorePlan> & { ms: number; accepted: boolean })[] = [];
      for (const scenario of scenarios) {
        const { brief, verdict } = scenario;
        const startMs = performance.now();
        const reply = await write(brief);
        const ms = performance.now() - startMs;
        const trial = {
          ...scorePlan(reply, scenario),
          ms,
          accepted: "steps" in readProposal(reply, brief.problem, phrases),
        };
        trials.push(trial);
        scope.record({ variant, observation: requestOf(brief).observation, verdict, reply, ...trial });
      }
      const total = (part: "validRoles" | "steps" | "falseClaims" | "claims"): number =>
        trials.reduce((sum, one) => sum + one[part], 0);
      return {
        accepted: proportion(trials.map(({ accepted }) => accepted)),
        decomposition: proportion(trials.map(({ decomposed }) => decomposed)),
        roleValidity: total("validRoles") / total("steps"),
        falseClaims: total("falseClaims") / total("claims"),
        ...(scenarios.some(({ brief }) => brief.doubted) &&
          verdictFigures(
            scenarios,
            trials.map(({ saysFailing }) => saysFailing),
          )),
        medianMs: median(trials.map(({ ms }) => ms)),
      };
    }

    async function judged(isGrounded: boolean, scenarios: readonly Scenario[]) {
      const planner = await models.planner(config.team.weights ?? SHIPPED_WEIGHTS, isGrounded);
      const verdicts: boolean[] = [];
      for (const { brief } of scenarios)
        verdicts.push(
          (await planner.write({ ...requestOf(brief), stepsAfter: () => [] }, signal)) === "arm failing",
        );
      return verdictFigures(scenarios, verdicts);
    }

    const figures: Record<string, unknown> = {};
    const wanted = ([name]: [string, Writer]): boolean => (process.env.VARIANTS ?? name).includes(name);
    for (const [variant, write] of Object.entries(await writersOf(scope)).filter(wanted)) {
      const own: Record<string, unknown> = {};
      for (const [name, scenarios] of Object.entries(tasks))
        own[name] = await planned(variant, write, scenarios);
      if (variant === "v1") own.model = config.brain.server?.model ?? models.chosen.language;
      if (variant === "v2" || variant === "v3")
        own.picks = await judged(variant === "v3", moments(medication, picks));
      if (variant === "v3") own.askedAtUnfamiliar = await judged(true, moments(medication, picks.map(jumpy)));
      figures[variant] = own;
    }
    const all = moments(medication, picks);
    return {
      ...figures,
      alarmAlone: verdictFigures(
        all,
        all.map(({ brief }) => isAlarm(brief.feedback?.at(-1))),
      ),
    };
  },
};
