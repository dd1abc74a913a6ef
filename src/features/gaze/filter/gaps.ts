import { type GazeSample, LONGEST_STEP_MS, type Sight } from "../../../contracts/gaze.ts";
import { blend } from "./sights.ts";
import { SAME_MS, type Stage } from "./stage.ts";

const EYES = ["left", "right", "combined"] as const;

/**
 * Drops samples that are not later than the last, and puts a lost sample at each edge of a hole,
 * so that later steps treat a tracker that fell silent like one that lost the eyes.
 */
export function markHoles(next: Stage<GazeSample>): Stage<GazeSample> {
  let lastMs = Number.NEGATIVE_INFINITY;
  let stepMs = 1;
  return {
    push(sample) {
      if (!Number.isFinite(sample.atMs) || sample.atMs <= lastMs) return;
      const sinceMs = sample.atMs - lastMs;
      if (sinceMs <= LONGEST_STEP_MS) stepMs = sinceMs;
      else if (Number.isFinite(sinceMs)) {
        const edgeMs = Math.min(stepMs, sinceMs / 3);
        next.push({ atMs: lastMs + edgeMs });
        next.push({ atMs: sample.atMs - edgeMs });
      }
      lastMs = sample.atMs;
      next.push(sample);
    },
    end: () => next.end(),
  };
}

/** Interpolates each eye on its own between sightings at most `longestMs` apart. Delays samples that long. */
export function fillGaps(longestMs: number, next: Stage<GazeSample>): Stage<GazeSample> {
  if (longestMs <= 0) return next;
  const held: GazeSample[] = [];
  const lastSeen = new Map<string, { atMs: number; sight: Sight }>();
  return {
    push(sample) {
      for (const eye of EYES) {
        const [from, sight] = [lastSeen.get(eye), sample[eye]];
        if (!sight) continue;
        lastSeen.set(eye, { atMs: sample.atMs, sight });
        if (!from || sample.atMs - from.atMs > longestMs + SAME_MS) continue;
        for (const lost of held.filter(({ atMs }) => atMs > from.atMs))
          lost[eye] = blend(from.sight, sight, (lost.atMs - from.atMs) / (sample.atMs - from.atMs));
      }
      held.push({ ...sample });
      const settled = held.findIndex(({ atMs }) => sample.atMs - atMs < longestMs);
      for (const old of held.splice(0, settled)) next.push(old);
    },
    end() {
      for (const old of held.splice(0)) next.push(old);
      next.end();
    },
  };
}
