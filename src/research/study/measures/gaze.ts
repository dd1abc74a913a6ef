import { type EyeMovement, isLost, LONGEST_STEP_MS } from "../../../contracts/gaze.ts";
import type { LiveGazeSample } from "../../../contracts/sight-topics.ts";
import { sum } from "../../../math/numbers.ts";
import { type Events, type Meter, meanOf, type Warn } from "./figures.ts";
import { contains, lengthMs, overlapMs, type Span, union } from "./spans.ts";

export interface Tracked {
  tracker: string;
  samples: LiveGazeSample[];
}

/** Above this share of lost time, sums of gaze say more about the tracker than about the person. */
const HIGH_LOSS = 0.25;

/** The samples of the tracker that gave the most. */
export function trackedIn(of: Events, warn: Warn): Tracked | undefined {
  const [first, second] = [...Map.groupBy(of("gaze.sampled"), ({ data }) => data.tracker)]
    .map(([tracker, events]) => ({ tracker, samples: events.flatMap(({ data }) => data.samples) }))
    .sort((a, b) => b.samples.length - a.samples.length);
  if (first && second) warn(`Of several eye trackers, only ${first.tracker} was measured`);
  return first;
}

/** The time covered by the samples that pass. Each lasts until the next, unless there is a hole between them. */
export function timeOf(
  samples: readonly LiveGazeSample[],
  passes: (sample: LiveGazeSample) => boolean,
): Span[] {
  return union(
    samples.flatMap((sample, index): Span[] => {
      const nextMs = samples[index + 1]?.atMs ?? Infinity;
      return nextMs - sample.atMs <= LONGEST_STEP_MS && passes(sample) ? [[sample.atMs, nextMs]] : [];
    }),
  );
}

/** A sum is cut at a phase's edges. Counts and means take only the movements that lie wholly inside it. */
export function gazeMeter(
  { samples }: Tracked,
  movements: readonly EyeMovement[],
  whole: Span,
  warn: Warn,
): Meter {
  const found = timeOf(samples, (sample) => !isLost(sample));
  const lossIn = (spans: readonly Span[]): number =>
    1 - sum(found.map((span) => overlapMs(spans, span))) / lengthMs(spans);
  if (lossIn([whole]) > HIGH_LOSS) warn(`The gaze was lost for over ${100 * HIGH_LOSS}% of the time`);
  const durationOf = ({ startMs, endMs }: EyeMovement): number => endMs - startMs;
  return (spans) => {
    const inside = ({ startMs, endMs }: EyeMovement): number => overlapMs(spans, [startMs, endMs]);
    const entire = movements.filter((one) => durationOf(one) > 0 && inside(one) === durationOf(one));
    const fixations = entire.filter(({ kind }) => kind === "fixation");
    const saccades = entire.filter((one) => one.kind === "saccade");
    return {
      fixations: fixations.length,
      fixationS: sum(movements.filter(({ kind }) => kind === "fixation").map(inside)) / 1000,
      fixationMeanMs: meanOf(fixations.map(durationOf)),
      saccades: saccades.length,
      saccadeDeg: meanOf(saccades.map(({ amplitudeDeg }) => amplitudeDeg)),
      saccadeDegPerS: meanOf(saccades.map((one) => (1000 * one.amplitudeDeg) / durationOf(one))),
      pupilMm: meanOf(
        samples.flatMap(({ atMs, pupilMm }) => (pupilMm && contains(spans, atMs) ? [pupilMm] : [])),
      ),
      gazeLoss: spans.length > 0 ? lossIn(spans) : null,
    };
  };
}
