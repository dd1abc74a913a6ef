import type { EyeMovement, Fixation, GazeSample } from "../../../contracts/gaze.ts";
import { chooseEye } from "./eyes.ts";
import { fillGaps, markHoles } from "./gaps.ts";
import { groupMovements } from "./movements.ts";
import { reduceNoise } from "./noise.ts";
import type { IvtSettings } from "./settings.ts";
import { labelByVelocity } from "./velocity.ts";

/**
 * Tobii's I-VT filter over a stream. It keeps only the samples inside its windows.
 * Movements come once each, in order, and never overlap. Each comes at most `mergeWithinMs` plus
 * MERGE_EVIDENCE_MS after its end, plus `fillGapsMs` and the later halves of the two windows.
 * Only samples move its time on: when a tracker falls silent, push lost samples or call `end`.
 */
export interface IvtFilter {
  /** The movements that this sample made final. A sample that is not later than the last is ignored. */
  push(sample: GazeSample): EyeMovement[];
  /** The fixation under way, once it is long enough to keep. A merge may still move its start. */
  ongoing(): Fixation | undefined;
  /** The movements that were held back. Push nothing after this. */
  end(): EyeMovement[];
}

export function createIvtFilter(settings: IvtSettings): IvtFilter {
  const finished: EyeMovement[] = [];
  const grouping = groupMovements(settings, (movement) => finished.push(movement));
  const glances = reduceNoise(settings, labelByVelocity(settings, grouping));
  const samples = markHoles(fillGaps(settings.fillGapsMs, chooseEye(settings.eye, glances)));
  return {
    push(sample) {
      samples.push(sample);
      return finished.splice(0);
    },
    ongoing: grouping.ongoing,
    end() {
      samples.end();
      return finished.splice(0);
    },
  };
}

/** A whole recording, through the same filter. */
export function classifyGaze(samples: Iterable<GazeSample>, settings: IvtSettings): EyeMovement[] {
  const filter = createIvtFilter(settings);
  const movements: EyeMovement[] = [];
  for (const sample of samples) movements.push(...filter.push(sample));
  return movements.concat(filter.end());
}
