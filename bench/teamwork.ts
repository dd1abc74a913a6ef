import type { Event, Topic } from "../src/core/timeline.ts";
import { wordsOf } from "../src/language/text.ts";
import { median } from "../src/math/numbers.ts";
import { type Benchmark, share } from "./benchmark.ts";
import { playEpisode, withoutLanguageModel } from "./episode.ts";

const EPISODES = Number(process.env.EPISODES ?? 200);
const TASKS = ["medication", "cooking"];
const CONDITIONS = {
  usual: { intent: "both" },
  silent: { intent: "none" },
  narrating: { intent: "both", gate: false },
  speechOnly: { intent: "speech" },
} as const;

/** What the robot said, and which of its steps and drops in confidence it left unsaid. */
function narration(events: readonly Event[], unsureBelow: number) {
  const of = <T extends Topic>(topic: T) => events.filter((event) => event.topic === topic) as Event<T>[];
  const audible = new Set(of("voice.clause").map(({ data }) => data.runId));
  const said = of("intent.given").filter(({ data }) => audible.has(data.runId ?? -1));
  const starts = of("step.changed").filter(({ data }) => data.change === "started" && data.by === "robot");
  const drops = starts.filter(({ seq }, index) =>
    of("work.sensed").some(
      (one) =>
        one.seq > seq &&
        one.seq < (starts[index + 1]?.seq ?? Infinity) &&
        (one.data.confidence ?? 1) < unsureBelow,
    ),
  );
  const unsaid = (some: typeof starts, reason: string): number =>
    some.filter(
      ({ data: { step } }) => !said.some(({ data }) => data.reason === reason && data.robot?.id === step.id),
    ).length;
  const wordsIn = (some: typeof said): number => some.flatMap(({ data }) => wordsOf(data.text)).length;
  return {
    words: wordsIn(of("intent.given")),
    voicedWords: wordsIn(said),
    steps: starts.length,
    drops: drops.length,
    missedSteps: unsaid(starts, "step"),
    missedDrops: unsaid(drops, "confidence"),
  };
}

type Episode = Awaited<ReturnType<typeof playEpisode>>;
type Trial = Omit<Episode, "events" | "measures"> &
  Episode["measures"]["failures"] &
  ReturnType<typeof narration> & { task: string; condition: string; ms?: number };

export const teamwork: Benchmark = {
  about:
    "Shared tasks with simulated partners: the usual robot against a silent one, and one that narrates every update",
  async run({ config, models: given, record }) {
    const models = withoutLanguageModel(given);
    const trials: Trial[] = [];
    for (const task of TASKS)
      for (const [condition, settings] of Object.entries(CONDITIONS))
        for (let seed = 1; seed <= EPISODES; seed++) {
          const { events, measures, ...outcome } = await playEpisode(config, models, {
            task,
            seed,
            planMs: 0,
            ...settings,
          });
          const trial = {
            task,
            condition,
            seed,
            ...outcome,
            ...measures.failures,
            ...narration(events, config.team.unsureBelow),
          };
          trials.push({ ...trial, ms: measures.completionMs[0] });
          record({ ...trial, measures });
        }

    function figuresOf(all: Trial[]) {
      const [usual = [], silent = [], narrating = [], speechOnly = []] = Object.keys(CONDITIONS).map((name) =>
        all.filter(({ condition }) => condition === name),
      );
      const sum = (some: Trial[], key: keyof Trial): number =>
        some.reduce((total, trial) => total + Number(trial[key]), 0);
      const ratio = (key: keyof Trial, baseline: Trial[], some = usual): number =>
        sum(some, key) / sum(baseline, key);
      const counts = (key: keyof Trial) => ({ usual: sum(usual, key), silent: sum(silent, key) });
      const medianMs = (some: Trial[]): number => median(some.flatMap(({ ms }) => ms ?? []));
      return {
        episodes: usual.length,
        success: share(usual, ({ success }) => success),
        redirects: sum(usual, "redirected"),
        redirectSuccess: share(
          usual.filter(({ redirected }) => redirected),
          ({ success }) => success,
        ),
        wrongMedicine: sum(usual, "wrongMedicine"),
        passiveWaitRatio: ratio("passiveWait", silent),
        redundantRetrievalRatio: ratio("redundantRetrieval", silent),
        gateRatio: ratio("words", narrating),
        gateVoicedRatio: ratio("voicedWords", narrating),
        ...Object.fromEntries(
          (["steps", "missedSteps", "drops", "missedDrops"] as const).map((key) => [key, sum(usual, key)]),
        ),
        passiveWaits: counts("passiveWait"),
        redundantRetrievals: counts("redundantRetrieval"),
        speechOnly: {
          success: share(speechOnly, ({ success }) => success),
          passiveWaitRatio: ratio("passiveWait", silent, speechOnly),
          redundantRetrievalRatio: ratio("redundantRetrieval", silent, speechOnly),
          wrongMedicine: sum(speechOnly, "wrongMedicine"),
        },
        silentSuccess: share(silent, ({ success }) => success),
        medianMs: { usual: medianMs(usual), silent: medianMs(silent) },
      };
    }
    return {
      ...figuresOf(trials),
      ...Object.fromEntries(
        TASKS.map((name) => [name, figuresOf(trials.filter(({ task }) => task === name))]),
      ),
    };
  },
};
