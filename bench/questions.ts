import { configOf } from "../src/app/config.ts";
import { startRobot } from "../src/app/robot.ts";
import type { LanguageModel } from "../src/contracts/language-model.ts";
import type { Synthesiser } from "../src/contracts/models.ts";
import { createRealClock } from "../src/core/clock.ts";
import { InputError } from "../src/core/errors.ts";
import { median, quantile } from "../src/math/numbers.ts";
import type { Models } from "../src/setup/models.ts";
import type { Session } from "../src/setup/session.ts";
import { type Benchmark, type BenchScope, share } from "./benchmark.ts";
import { cocoPhotos, type Photo } from "./coco.ts";
import { next } from "./live-turns.ts";
import { isRight } from "./questions/scoring.ts";
import { type Question, questionsOf } from "./questions/sets.ts";

type Trial = Question & { reply: string; isRight: boolean; ms: number; isFirst: boolean; tools: string[] };

const FIRST_FRAME_MS = 60_000;
/** Listening to each reply at its real length would take most of the run. */
const QUICK_VOICE: Synthesiser = {
  synthesise: async () => ({ samples: new Float32Array(800).fill(0.01), rate: 16_000 }),
};
const SILENT: LanguageModel = { async *reply() {} };

/** The reply, and the time until its first words. */
async function askAloud(
  session: Session,
  text: string,
): Promise<{ reply: string; ms: number; tools: string[] }> {
  const { clock, timeline } = session;
  const askedMs = clock.now();
  session.tell(text);
  await session.idle();
  const runs = timeline
    .between("run.ended", askedMs, Infinity)
    .filter(({ data }) => data.parent === undefined);
  const reply = timeline.between("voice.ended", askedMs, Infinity).map(({ data }) => data.heard);
  const tools = runs.map(({ data }) => data).filter(({ tool, actor }) => tool !== "say" && actor === "brain");
  // A filler such as "one moment" is no answer, so the time runs to the first words after the last tool.
  const [first] = timeline.between("voice.clause", tools.at(-1)?.endMs ?? askedMs, Infinity);
  return {
    reply: reply.join(" "),
    ms: (first?.at ?? clock.now()) - askedMs,
    tools: tools.map(({ tool }) => tool),
  };
}

async function askTool(session: Session, question: string): ReturnType<typeof askAloud> {
  const askedMs = session.clock.now();
  const outcome = await session.call("ask_about_view", { question }).done;
  const reply = outcome.status === "succeeded" ? Object(outcome.value).account : outcome.reason;
  return { reply, ms: session.clock.now() - askedMs, tools: ["ask_about_view"] };
}

/** One session, whose camera shows the photo. */
async function askAbout(
  photo: Photo,
  questions: readonly Question[],
  scope: BenchScope,
  models: Models,
): Promise<Trial[]> {
  const { cameras } = configOf({ cameras: [{ name: "front", source: photo.path }] });
  const config = { ...scope.config, preset: "pan-camera" as const, cameras };
  const readings: Promise<unknown>[] = [];
  const model = scope.quick ? SILENT : await models.language(config);
  const watched: LanguageModel = {
    ...model,
    prepare: async (request, signal) =>
      void readings.push(Promise.resolve(model.prepare?.(request, signal)).catch(() => {})),
  };
  const { session } = await startRobot({
    config,
    models: { ...models, language: async () => watched, synthesiser: async () => QUICK_VOICE },
    clock: createRealClock(),
    hears: false,
    speaks: true,
  });
  await next(session, "objects.tracked", FIRST_FRAME_MS);
  await Promise.all(readings);
  const trials: Trial[] = [];
  for (const question of questions) {
    const answer = await (scope.quick ? askTool : askAloud)(session, question.text);
    // The picture has been seen once the tool has looked at it.
    const isFirst = trials.every(({ tools }) => !tools.includes("ask_about_view"));
    trials.push({ ...question, ...answer, isRight: isRight(question, answer.reply), isFirst });
  }
  await session.stop();
  return trials;
}

function figuresOf(trials: readonly Trial[]) {
  const right = (some: readonly Trial[]): number => share(some, (trial) => trial.isRight);
  const kinds = Map.groupBy(trials, (one) =>
    one.kind === "colour" && !one.isCoco ? "colourBeyondCoco" : one.kind,
  );
  const times = (isFirst: boolean): number[] =>
    trials.filter((one) => one.isFirst === isFirst).map(({ ms }) => ms);
  return {
    right: right(trials),
    rightByCocoLabels: right(trials.filter(({ kind }) => kind !== "colour")),
    ...Object.fromEntries([...kinds].map(([kind, some]) => [kind, right(some)])),
    seenMedianMs: median(times(false)),
    seenP95Ms: quantile(times(false), 0.95),
    firstMedianMs: median(times(true)),
  };
}

export const questions: Benchmark = {
  about:
    "Questions about the COCO photos through a session, with the vision-language model and with the detector alone",
  async run(scope) {
    const { data, models, record, set = "held-out" } = scope;
    if (set !== "dev" && set !== "held-out")
      throw new InputError("The questions have the sets dev and held-out.");
    if (!(await models.visionLanguage()))
      throw new InputError("There is no vision-language model. Set models.visionLanguage.");
    const photos = await Array.fromAsync(cocoPhotos(data));
    const all = questionsOf(photos, set);
    const arms = { withModel: models, detectorAlone: { ...models, visionLanguage: async () => undefined } };
    const trials = { withModel: [] as Trial[], detectorAlone: [] as Trial[] };
    for (const photo of photos) {
      const own = all.filter(({ file }) => file === photo.file).slice(0, scope.turns);
      for (const arm of own.length > 0 ? (["withModel", "detectorAlone"] as const) : []) {
        for (const trial of await askAbout(photo, own, scope, arms[arm])) {
          trials[arm].push(trial);
          record({ arm, ...trial });
        }
      }
    }
    return {
      questions: trials.withModel.length,
      model: models.chosen.visionLanguage,
      withModel: figuresOf(trials.withModel),
      detectorAlone: figuresOf(trials.detectorAlone),
    };
  },
};
