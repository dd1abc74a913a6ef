import type { Sight } from "../../../contracts/gaze.ts";
import type { Glance, Stage } from "./stage.ts";

export interface SeenGlance {
  atMs: number;
  sight: Sight;
}

export interface Neighbourhood<T> {
  /** Whether a window around one glance needs another, which is this many samples and this long away. */
  reaches(samples: number, ms: number): boolean;
  /** Both lists start with the nearest neighbour. They stop short at a lost sample. */
  seen(glance: SeenGlance, before: SeenGlance[], after: SeenGlance[]): T;
  lost(glance: Glance): T;
}

/** Turns each glance into one result, as soon as the window around it is complete. */
export function withNeighbours<T>({ reaches, seen, lost }: Neighbourhood<T>, next: Stage<T>): Stage<Glance> {
  const before: SeenGlance[] = [];
  const waiting: SeenGlance[] = [];

  function release(all: boolean): void {
    for (let glance = waiting[0]; glance; glance = waiting[0]) {
      const { atMs } = glance;
      const isNear = (other: SeenGlance, index: number): boolean =>
        reaches(index + 1, Math.abs(other.atMs - atMs));
      const after = waiting.slice(1).filter(isNear);
      if (!all && after.length === waiting.length - 1) return;
      before.length = before.filter(isNear).length;
      next.push(seen(glance, before, after));
      before.unshift(glance);
      waiting.shift();
    }
    before.length = 0;
  }

  return {
    push({ atMs, sight }) {
      if (sight) waiting.push({ atMs, sight });
      release(!sight);
      if (!sight) next.push(lost({ atMs }));
    },
    end() {
      release(true);
      next.end();
    },
  };
}
