import type { Fixation } from "../../../contracts/gaze.ts";
import type { LiveGazeSample } from "../../../contracts/sight-topics.ts";
import type { ViewPoint } from "../../../contracts/vision.ts";
import { createIvtFilter } from "../filter/ivt.ts";
import { IVT_PRESETS } from "../filter/settings.ts";

export type Glance =
  /** `sinceMs` is when the fixation began. */
  | { kind: "resting"; point: ViewPoint; sinceMs: number }
  /** In a saccade or a blink. */
  | { kind: "moving" }
  | { kind: "lost" }
  /** The samples of that moment have not come yet. */
  | { kind: "early" };

/** One tracker's last few seconds, so that a late frame still meets the gaze of its own moment. */
export interface GazeTrail {
  /** Gives the fixations that these samples ended. */
  add(samples: readonly LiveGazeSample[]): Fixation[];
  at(atMs: number): Glance;
  /** Whether one fixation lasts from one moment to the other, so that both are about the same thing. */
  isSteady(fromMs: number, toMs: number): boolean;
}

const KEPT_MS = 10_000;
/** The filter needs about this much more to tell that a fixation has begun. */
const SETTLE_MS = 90;
/** Samples this near a frame's time are averaged. A turning head moves the point within a fixation. */
const NEAR_MS = 25;
/** Longer than a blink. */
const LOST_MS = 500;

export function createGazeTrail(): GazeTrail {
  // Eyes that make up for a turning head are still on one thing, which the Attention preset allows for.
  const filter = createIvtFilter(IVT_PRESETS.attention);
  let samples: LiveGazeSample[] = [];
  let fixations: Fixation[] = [];
  const latestMs = (): number => samples.at(-1)?.atMs ?? -Infinity;

  function fixationAt(atMs: number): Fixation | undefined {
    const ongoing = filter.ongoing();
    if (ongoing && atMs >= ongoing.startMs && atMs <= ongoing.endMs + SETTLE_MS) return ongoing;
    return fixations.findLast(({ startMs, endMs }) => startMs <= atMs && atMs <= endMs);
  }

  return {
    add(fresh) {
      const ended = fresh.flatMap((sample) => filter.push(sample)).filter((one) => one.kind === "fixation");
      samples.push(...fresh);
      fixations.push(...ended);
      const oldestMs = latestMs() - KEPT_MS;
      if ((samples[0]?.atMs ?? 0) < oldestMs - KEPT_MS / 10) {
        samples = samples.filter(({ atMs }) => atMs >= oldestMs);
        fixations = fixations.filter(({ endMs }) => endMs >= oldestMs);
      }
      return ended;
    },
    at(atMs) {
      if (latestMs() < atMs + SETTLE_MS) return { kind: "early" };
      const within = (ms: number): ViewPoint[] =>
        samples.flatMap((sample) =>
          sample.point && Math.abs(sample.atMs - atMs) <= ms ? [sample.point] : [],
        );
      const near = within(NEAR_MS);
      const fixation = fixationAt(atMs);
      if (!fixation || near.length === 0) return { kind: within(LOST_MS).length > 0 ? "moving" : "lost" };
      const mean = (axis: 0 | 1): number => near.reduce((sum, point) => sum + point[axis], 0) / near.length;
      return { kind: "resting", point: [mean(0), mean(1)], sinceMs: fixation.startMs };
    },
    isSteady: (fromMs, toMs) => (fixationAt(toMs)?.startMs ?? Infinity) <= fromMs,
  };
}
