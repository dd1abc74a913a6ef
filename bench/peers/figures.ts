import { median, quantile } from "../../src/math/numbers.ts";
import type { Run } from "./harness.ts";
import { MODELS_MS } from "./model-server.ts";
import type { Trial } from "./score.ts";

export interface Measured extends Run {
  /** When it was measured, if not in this run. */
  savedOn?: string;
}

export const waitsOf = (trials: readonly Trial[]): number[] => trials.flatMap(({ waitMs }) => waitMs ?? []);

export function figuresOf({ trials, cpu, peakMb, minutes, savedOn }: Measured) {
  const count = (passes: (trial: Trial) => unknown): number => trials.filter(passes).length;
  const total = (of: (trial: Trial) => number): number => trials.reduce((sum, trial) => sum + of(trial), 0);
  const waits = waitsOf(trials);
  const silences = trials.flatMap(({ silenceMs }) => silenceMs ?? []);
  return {
    ...(savedOn && { savedOn }),
    medianMs: median(waits),
    p95Ms: quantile(waits, 0.95),
    addedMs: median(waits) - MODELS_MS,
    addedP95Ms: quantile(waits, 0.95) - MODELS_MS,
    falseCutoffs: count(({ cutOff }) => cutOff),
    falseCutoffsAtPauses: count(({ cutOff, pause }) => cutOff && pause),
    falseStarts: count(({ falseStart }) => falseStart),
    unanswered: count(({ unanswered }) => unanswered),
    talkOvers: silences.length,
    silenceMs: median(silences),
    silenceP95Ms: quantile(silences, 0.95),
    noises: count(({ noise }) => noise),
    falseInterruptions: count(({ falseInterruption }) => falseInterruption),
    requests: total(({ requests }) => requests),
    wastedReadings: total(({ wasted }) => wasted.readings),
    wastedReplies: total(({ wasted }) => wasted.replies),
    wastedSpeeches: total(({ wasted }) => wasted.speeches),
    cpu,
    peakMb,
    minutes,
  };
}

/** Rapport against the peer that adds the least wait, whose faults are the ones that it is held to. */
export function comparisonOf(rapport: Measured, peers: readonly [name: string, run: Measured][]) {
  const own = figuresOf(rapport);
  const [best] = peers
    .map(([name, run]) => ({ name, ...figuresOf(run) }))
    .filter(({ addedMs }) => !Number.isNaN(addedMs))
    .toSorted((a, b) => a.addedMs - b.addedMs);
  const stops = rapport.stops.filter((ms) => ms !== null);
  return {
    bestPeer: best?.name ?? null,
    addedWaitRatio: best ? own.addedMs / best.addedMs : null,
    falseCutoffs: own.falseCutoffs,
    peerFalseCutoffs: best?.falseCutoffs ?? null,
    unanswered: own.unanswered,
    peerUnanswered: best?.unanswered ?? null,
    silenceMs: own.silenceMs,
    stopMs: median(stops),
    stopP95Ms: quantile(stops, 0.95),
    stopsMissed: rapport.stops.length - stops.length,
  };
}
