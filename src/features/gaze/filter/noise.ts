import { withNeighbours } from "./neighbours.ts";
import type { IvtSettings } from "./settings.ts";
import { combine } from "./sights.ts";
import type { Glance, Stage } from "./stage.ts";

const REDUCERS = {
  median: (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN,
  average: (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length,
};

/** A moving median or average. Beside a gap the window shrinks on both sides, so it shifts nothing in time. */
export function reduceNoise(
  { noiseReduction, noiseSamples }: IvtSettings,
  next: Stage<Glance>,
): Stage<Glance> {
  return withNeighbours<Glance>(
    {
      reaches: (samples) => samples <= (noiseSamples - 1) / 2,
      seen(glance, before, after) {
        const window = [...before.slice(0, after.length), glance, ...after.slice(0, before.length)];
        const sights = window.map(({ sight }) => sight);
        return { atMs: glance.atMs, sight: combine(sights, REDUCERS[noiseReduction]) };
      },
      lost: (glance) => glance,
    },
    next,
  );
}
