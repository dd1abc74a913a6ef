import type { EyeMovement, Fixation, Saccade, Sight } from "../../../contracts/gaze.ts";
import type { IvtSettings } from "./settings.ts";
import { angleDeg, blend, directionOf } from "./sights.ts";
import { type LabelledGlance, SAME_MS, type Stage } from "./stage.ts";

/**
 * Tobii compares whole fixations when merging, which could hold a result back for as long as someone stares.
 * Here the later one is judged by its start: about a typical fixation, and plenty for a steady mean.
 */
export const MERGE_EVIDENCE_MS = 250;

/** A stretch of slow samples, which may yet be merged or discarded. */
interface Rest {
  startMs: number;
  endMs: number;
  mean: Sight;
  samples: number;
}

export interface Grouping extends Stage<LabelledGlance> {
  ongoing(): Fixation | undefined;
}

function join(earlier: Rest, later: Rest): Rest {
  const samples = earlier.samples + later.samples;
  const mean = blend(earlier.mean, later.mean, later.samples / samples);
  return { startMs: earlier.startMs, endMs: later.endMs, mean, samples };
}

/**
 * Groups glances into movements, merges fixations and discards the short ones.
 * As in Tobii's filter, a movement starts and ends halfway between two samples.
 */
export function groupMovements(settings: IvtSettings, emit: (movement: EyeMovement) => void): Grouping {
  let previous: LabelledGlance | undefined;
  let rest: Rest | undefined;
  let flight: { startMs: number; from: Sight } | undefined;
  /** A finished rest that the next may still merge with, and the saccades that the merge would swallow. */
  let held: { rest: Rest; saccades: Saccade[] } | undefined;

  function fixationOf({ startMs, endMs, mean }: Rest): Fixation | undefined {
    if (endMs - startMs < settings.shortestFixationMs - SAME_MS) return undefined;
    return { kind: "fixation", startMs, endMs, ...directionOf(mean) };
  }

  function release(): void {
    const fixation = held && fixationOf(held.rest);
    if (fixation) emit(fixation);
    for (const saccade of held?.saccades ?? []) emit(saccade);
    held = undefined;
  }

  /** The rest joined to the held one, if they are in the same place. */
  function merged(later: Rest): Rest | undefined {
    if (!held || angleDeg(held.rest.mean, later.mean) > settings.mergeWithinDeg) return undefined;
    return join(held.rest, later);
  }

  function settle(later: Rest): Rest {
    const both = merged(later);
    if (both) held = undefined;
    else release();
    return both ?? later;
  }

  function finish(endMs: number, landing: Sight | undefined): void {
    if (rest) {
      const settled = settle({ ...rest, endMs });
      held = { rest: settled, saccades: [] };
    }
    if (flight && landing) {
      const amplitudeDeg = angleDeg(flight.from, landing);
      const saccade: Saccade = { kind: "saccade", startMs: flight.startMs, endMs, amplitudeDeg };
      if (held) held.saccades.push(saccade);
      else emit(saccade);
    }
    rest = flight = undefined;
  }

  return {
    push(glance) {
      const { atMs, sight, kind } = glance;
      const edgeMs = ((previous?.atMs ?? atMs) + atMs) / 2;
      if (kind !== previous?.kind) finish(edgeMs, sight ?? previous?.sight);
      if (held && !rest && edgeMs - held.rest.endMs > settings.mergeWithinMs + SAME_MS) release();
      if (kind === "saccade" && sight) flight ??= { startMs: edgeMs, from: previous?.sight ?? sight };
      if (kind === "fixation" && sight) {
        const moment = { startMs: edgeMs, endMs: atMs, mean: sight, samples: 1 };
        rest = rest ? join(rest, moment) : moment;
        if (held && atMs - rest.startMs >= MERGE_EVIDENCE_MS - SAME_MS) rest = settle(rest);
      }
      previous = glance;
    },
    end() {
      if (previous) finish(previous.atMs, previous.sight);
      release();
    },
    ongoing: () => rest && fixationOf(merged(rest) ?? rest),
  };
}
