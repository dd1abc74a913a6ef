import { z } from "zod";
import { requestKeyOf, wordingKeyOf } from "../../app/tap.ts";
import type { Audio } from "../../contracts/audio.ts";
import type { Brain, BrainOutput } from "../../contracts/brain.ts";
import type { LanguageModel } from "../../contracts/language-model.ts";
import { ModelCrashed, ModelUnreachable, type Synthesiser } from "../../contracts/models.ts";
import type { ToolNote } from "../../contracts/recording.ts";
import type { Part } from "../../core/part.ts";
import { createQueue } from "../../core/queue.ts";
import { type Tool, ToolFailure } from "../../core/tool.ts";
import type { ReplayClock } from "./clock.ts";
import type { ReplayLog } from "./replay-log.ts";

/** What was cancelled in the recording waits this much longer to be cancelled again. */
const GRACE_MS = 1000;
/** What begins within this of its recorded time keeps to the recorded times, so that small delays do not add up. */
const IN_STEP_MS = 1000;
const SILENT_RATE = 8000;
const MS_PER_LETTER = 65;
const ERRORS: Record<string, ErrorConstructor | typeof ModelCrashed> = { ModelCrashed, ModelUnreachable };

const silence = (ms: number): Audio => ({
  samples: new Float32Array(Math.round((ms * SILENT_RATE) / 1000)),
  rate: SILENT_RATE,
});

/** Hands out each item once: of those with the key, the one nearest in time, and the earliest among equals. */
function dealer<T>(items: readonly T[], keyOf: (item: T) => string, msOf: (item: T) => number) {
  const groups = Map.groupBy(items, keyOf);
  return (key: string, nowMs: number): T | undefined => {
    const group = groups.get(key) ?? [];
    const distances = group.map((item) => Math.abs(msOf(item) - nowMs));
    return group.splice(distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity)), 1)[0];
  };
}

const inStep = (recordedMs: number, nowMs: number): number =>
  Math.abs(recordedMs - nowMs) < IN_STEP_MS ? recordedMs : nowMs;

/** `onMiss` is told of each request that the recording has no answer to. */
export function recordedModel(
  log: ReplayLog,
  clock: ReplayClock,
  onMiss: (signal: AbortSignal) => Promise<void>,
): LanguageModel {
  const answers = log.of("model.answered").map(({ data }) => data);
  const take = dealer(
    answers,
    // Recordings of 0.1.0 have the steps of the turn after its words.
    ({ request }) => requestKeyOf({ text: JSON.parse(request)[0] ?? undefined }),
    ({ askedMs }) => askedMs,
  );
  return {
    ...log.setup.model,
    async *reply(request, signal) {
      const answer = take(requestKeyOf(request), clock.now());
      // A judgement that was never asked for objected to nothing.
      if (!answer && request.choices) return;
      if (!answer) {
        await onMiss(signal);
        throw new Error("The recording has no answer of the model's to this.");
      }
      const fromMs = inStep(answer.askedMs, clock.now());
      for (const { ms, output } of answer.outputs) {
        await clock.lapse(fromMs + ms, signal);
        signal.throwIfAborted();
        yield output;
      }
      await clock.lapse(fromMs + answer.ms + (answer.end === "dropped" ? GRACE_MS : 0), signal);
      if (typeof answer.end === "object") throw new (ERRORS[answer.end.name] ?? Error)(answer.end.error);
    },
  };
}

/** For a brain that has no language model to record: each reply is given again to the turn with its id. */
export function recordedBrain(log: ReplayLog, clock: ReplayClock): Brain {
  const byTurn = Map.groupBy(log.of("brain.answered"), ({ data }) => data.output.id);
  return {
    think(_, input, signal) {
      const outputs = createQueue<BrainOutput>(Infinity);
      async function answer(id: string): Promise<void> {
        const left = byTurn.get(id) ?? [];
        const end = left.findIndex(({ data }) => ["done", "error"].includes(data.output.type));
        if (left.length === 0) outputs.push({ id, type: "done" });
        for (const { data, seenAt } of left.splice(0, end < 0 ? left.length : end + 1)) {
          await clock.until(seenAt, signal);
          const { output, soundMs } = data;
          outputs.push(output.type === "voice" && soundMs ? { ...output, audio: silence(soundMs) } : output);
        }
      }
      void (async () => {
        for await (const message of input)
          if (message.type === "turn" || message.type === "results") void answer(message.id);
        outputs.close();
      })();
      return outputs;
    },
  };
}

/** Silence that is ready when the recorded clause was, and lasts as long. */
export function recordedVoice(log: ReplayLog, clock: ReplayClock): Synthesiser {
  const clauses = Map.groupBy(log.of("voice.clause"), ({ data }) => data.text);
  return {
    // Nothing is then synthesised ahead of need.
    remote: true,
    async synthesise(text, signal) {
      const same = clauses.get(text) ?? [];
      const next = same.find(({ seenAt }) => seenAt >= clock.now());
      if (next && next.seenAt - clock.now() < 3 * IN_STEP_MS) await clock.lapse(next.seenAt, signal);
      return silence((next ?? same.at(-1))?.data.durationMs ?? text.length * MS_PER_LETTER);
    },
  };
}

/** Tools that touch nothing, and end as the recorded runs with the same arguments did. */
export function recordedTools(log: ReplayLog, clock: ReplayClock): (Tool & Pick<ToolNote, "outside">)[] {
  const ended = log.of("run.ended").map(({ data }) => data);
  const take = dealer(
    ended.filter(({ outcome }) => outcome.status !== "refused"),
    ({ tool, args }) => JSON.stringify([tool, args]),
    ({ startMs }) => startMs,
  );
  const children = Map.groupBy(log.of("run.requested"), ({ data }) => data.parent);
  const wordings = Map.groupBy(log.of("tool.worded"), ({ data }) => data.key);

  return log.tools.map(({ parameters, words, ...plain }) => {
    const say = (kind: string, given: unknown[]): string | undefined => {
      const all = wordings.get(wordingKeyOf(plain.name, kind, given)) ?? [];
      return (all.findLast(({ seenAt }) => seenAt <= clock.now() + IN_STEP_MS) ?? all[0])?.data.text;
    };
    return {
      ...plain,
      input: z.fromJSONSchema(parameters as never) as Tool["input"],
      ...(words.includes("intent") && { intent: (args) => say("intent", [args]) }),
      ...(words.includes("report") && { report: (value, args) => say("report", [value, args]) }),
      async run(args, { signal, call }) {
        const run = take(JSON.stringify([plain.name, args]), clock.now());
        if (!run) throw new ToolFailure("the recording does not show how this would end");
        const shiftMs = inStep(run.startMs, clock.now()) - run.startMs;
        const begun = [];
        for (const { data, seenAt } of children.get(run.id) ?? []) {
          await clock.until(seenAt + shiftMs, signal);
          if (!signal.aborted) begun.push(call(data.tool, data.args).done);
        }
        const { outcome } = run;
        await clock.until(run.endMs + shiftMs + (outcome.status === "cancelled" ? GRACE_MS : 0), signal);
        await Promise.all(begun);
        if (outcome.status === "succeeded") return outcome.value;
        throw new ToolFailure(outcome.reason, { retry: outcome.retry, remedy: outcome.remedy });
      },
    };
  });
}

/** In place of an outside part. Its tools are played apart from it, but it is sure of the turns that it was sure of. */
export function recordedPart({ name }: Part, log: ReplayLog, clock: ReplayClock): Part {
  const wordings = Map.groupBy(log.of("tool.worded"), ({ data }) => data.key);
  return {
    name,
    recognise(said) {
      const all = wordings.get(wordingKeyOf(name, "recognise", [said]));
      const text = all?.findLast(({ seenAt }) => seenAt <= clock.now() + IN_STEP_MS)?.data.text;
      return text ? JSON.parse(text) : undefined;
    },
  };
}
