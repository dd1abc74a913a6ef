import { withNeighbours } from "./neighbours.ts";
import type { IvtSettings } from "./settings.ts";
import { angleDeg } from "./sights.ts";
import type { Glance, LabelledGlance, Stage } from "./stage.ts";

/** Clocks jitter: a sample that is due at the window's edge must not fall out when it comes a little late. */
const JITTER = 1.05;

/**
 * Labels each glance by the angular velocity between the ends of the window around it.
 * The window is measured in time, so the rate need not be known or steady. Beside a gap it is cut short.
 */
export function labelByVelocity(
  { velocityWindowMs, thresholdDegPerS }: IvtSettings,
  next: Stage<LabelledGlance>,
): Stage<Glance> {
  return withNeighbours<LabelledGlance>(
    {
      reaches: (samples, ms) => samples === 1 || ms <= (velocityWindowMs / 2) * JITTER,
      seen(glance, before, after) {
        const first = before.at(-1) ?? glance;
        // At 50 or 60 Hz one step is nearer to the window's length than two are.
        const isFull = glance.atMs - first.atMs > (velocityWindowMs * 2) / 3;
        const last = isFull ? glance : (after.at(-1) ?? glance);
        const { atMs, sight } = glance;
        if (first === last) return { atMs, sight, kind: "unknown" };
        const degPerS = (angleDeg(first.sight, last.sight, sight.eyeMm) * 1000) / (last.atMs - first.atMs);
        return { atMs, sight, kind: degPerS < thresholdDegPerS ? "fixation" : "saccade" };
      },
      lost: ({ atMs }) => ({ atMs, kind: "unknown" }),
    },
    next,
  );
}
