import { startRobot } from "../src/app/robot.ts";
import type { LanguageModel } from "../src/contracts/language-model.ts";
import { createRealClock } from "../src/core/clock.ts";
import { median, quantile } from "../src/math/numbers.ts";
import type { Models } from "../src/setup/models.ts";
import type { Session } from "../src/setup/session.ts";
import type { Benchmark, BenchScope } from "./benchmark.ts";
import { familyPeakMb } from "./footprint.ts";
import { hearLive, type Live, next, OPENING_MS, rest, speakLines } from "./live-turns.ts";
import { LINES } from "./local-lines.ts";
import { loadStockModel } from "./stock-model.ts";

const BASELINE_SILENCE_MS = 700;
const BASELINE_PATIENCE_MS = 120_000;
/** Recalled lines run live and then as the baseline in blocks of this many, so that both meet the same machine. */
const BLOCK = 16;

/** Gives nothing until the model has finished. */
function unstreamed(model: LanguageModel): LanguageModel {
  return {
    ...model,
    async *reply(request, signal) {
      yield* await Array.fromAsync(model.reply(request, signal));
    },
  };
}

/** Resolves once the model has read its fixed prompt, so that no turn waits for that. */
async function startReady(
  { config, models }: BenchScope,
  model: LanguageModel,
  isLive: boolean,
): Promise<Session> {
  const readings: Promise<unknown>[] = [];
  const watched: LanguageModel = {
    ...model,
    async prepare(request, signal) {
      const reading = model.prepare?.(request, signal);
      if (reading) readings.push(reading.catch(() => {}));
      await reading;
    },
  };
  const { session } = await startRobot({
    config: isLive ? config : { ...config, brain: { ...config.brain, recall: false } },
    models: { ...models, language: async () => (isLive ? watched : unstreamed(watched)) },
    clock: createRealClock(),
    simulated: true,
    hears: isLive,
    speaks: isLive,
  });
  await session.clock.sleep(OPENING_MS);
  await Promise.all(readings);
  return session;
}

/** The same stages, each begun when the one before has ended, with recall off and the live reply as the words to speak. */
async function hearInSequence(session: Session, models: Models, { audio, reply }: Live, signal: AbortSignal) {
  const { clock, timeline, world } = session;
  const timeOf = async (stage: () => Promise<unknown>): Promise<number> => {
    const startAt = clock.now();
    await stage();
    return clock.now() - startAt;
  };
  // The embedded model may read the history while the person speaks, as it does live. The stock one cannot.
  timeline.publish("speech.changed", { speaking: true });
  await clock.sleep((1000 * audio.samples.length) / audio.rate);
  timeline.publish("speech.changed", { speaking: false });

  const [recogniser, synthesiser] = await Promise.all([models.recogniser(), models.synthesiser()]);
  const names = world.all().map(({ label }) => label);
  let text = "";
  const recogniseMs = await timeOf(async () => {
    ({ text } = await recogniser.transcribe(audio.samples, names, signal));
  });
  const thinkMs = await timeOf(() =>
    Promise.all([next(session, "voice.clause", BASELINE_PATIENCE_MS), session.tell(text)]),
  );
  const synthesiseMs = await timeOf(() => synthesiser.synthesise(reply, signal));
  await next(session, "voice.ended");
  await rest(session);
  return { silenceMs: BASELINE_SILENCE_MS, recogniseMs, thinkMs, synthesiseMs };
}

const sum = (values: object): number => Object.values(values).reduce((total, value) => total + value, 0);

/** Each stage's share of all the waiting. */
function shares(all: readonly object[]): Record<string, number> {
  const total = sum(all.map(sum));
  const names = Object.keys(all[0] ?? {});
  return Object.fromEntries(
    names.map((name) => [
      name.replace(/Ms$/, ""),
      sum(all.map((stages) => Reflect.get(stages, name))) / total,
    ]),
  );
}

export const local: Benchmark = {
  about: "End of speech to first audible sample on the local models, against stages run in sequence",
  async run(scope) {
    const { config, models, signal, record } = scope;
    const lines = await speakLines(scope, LINES.slice(0, scope.turns));
    const embedded = await models.language(config);
    const trials: (Live & { baselineMs: number; baseline: object })[] = [];
    const missed = { cutOff: 0, unanswered: 0 };
    let peakMb = 0;

    const unrecalled: Live[] = [];

    async function compare(answered: readonly Live[], model: LanguageModel): Promise<void> {
      if (answered.length === 0) return;
      const plain = await startReady(scope, model, false);
      for (const live of answered) {
        const baseline = await hearInSequence(plain, models, live, signal);
        trials.push({ ...live, baseline, baselineMs: sum(baseline) });
        record({ ...trials.at(-1), audio: undefined });
      }
      await plain.stop();
    }

    for (let start = 0; start < lines.length; start += BLOCK) {
      const session = await startReady(scope, embedded, true);
      const answered: Live[] = [];
      for (const spoken of lines.slice(start, start + BLOCK)) {
        const live = await hearLive(session, spoken, signal);
        if (typeof live === "object") answered.push(live);
        else {
          missed[live]++;
          record({ line: spoken.line, missed: live });
        }
        peakMb = Math.max(peakMb, familyPeakMb());
      }
      await session.stop();

      unrecalled.push(...answered.filter(({ via }) => via === "model"));
      await compare(
        answered.filter(({ via }) => via === "recall"),
        embedded,
      );
    }
    // The stock model is loaded last, so that its memory is no part of the peak.
    await compare(unrecalled, await loadStockModel(scope));

    const figuresOf = (some: typeof trials) => {
      const [medianMs, baselineMedianMs] = [
        median(some.map(({ ms }) => ms)),
        median(some.map(({ baselineMs }) => baselineMs)),
      ];
      const p95Ms = quantile(
        some.map(({ ms }) => ms),
        0.95,
      );
      return { turns: some.length, medianMs, p95Ms, baselineMedianMs, ratio: medianMs / baselineMedianMs };
    };
    const groupOf = (some: typeof trials) => ({
      ...figuresOf(some),
      shares: shares(some.map(({ stages }) => stages)),
      baselineShares: shares(some.map(({ baseline }) => baseline)),
    });
    const byModel = trials.filter(({ via }) => via === "model");
    const [recall, model] = [groupOf(trials.filter(({ via }) => via === "recall")), groupOf(byModel)];
    return {
      recallRatio: recall.ratio,
      modelRatio: model.ratio,
      recallMedianMs: recall.medianMs,
      modelMedianMs: model.medianMs,
      recallP95Ms: recall.p95Ms,
      modelP95Ms: model.p95Ms,
      peakMb,
      lines: lines.length,
      ...missed,
      recall,
      model,
      modelCommands: figuresOf(byModel.filter(({ kind }) => kind !== "chat")),
      modelTalk: figuresOf(byModel.filter(({ kind }) => kind === "chat")),
    };
  },
};
