import type { GazeSample, Sight } from "../../../contracts/gaze.ts";
import type { EyeChoice } from "./settings.ts";
import { blend } from "./sights.ts";
import type { Glance, Stage } from "./stage.ts";

function chosenSight({ left, right, combined }: GazeSample, eye: EyeChoice): Sight | undefined {
  if (eye === "left") return left;
  if (eye === "right") return right;
  if (left && right) return combined ?? blend(left, right, 0.5);
  return eye === "strict" ? undefined : (combined ?? left ?? right);
}

export function chooseEye(eye: EyeChoice, next: Stage<Glance>): Stage<GazeSample> {
  return {
    push: (sample) => next.push({ atMs: sample.atMs, sight: chosenSight(sample, eye) }),
    end: () => next.end(),
  };
}
