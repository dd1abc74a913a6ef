import { z } from "zod";
import { type GazeVector, meanPupilMm, type Sight, sightAlong } from "../contracts/gaze.ts";
import type { LiveGazeSample } from "../contracts/sight-topics.ts";

/** Tobii's head unit has x to the wearer's left and y up, from the scene camera. */
export function headUnitSight(vector: GazeVector | undefined): Sight | undefined {
  return vector && sightAlong({ x: -vector.x, y: -vector.y, z: vector.z });
}

const sight = z
  .tuple([z.number(), z.number(), z.number()])
  .transform(([x, y, depth]) => headUnitSight({ x, y, z: depth }))
  .nullish();
const eye = z.object({ gazedirection: sight, pupildiameter: z.number().nullish() }).nullish();

/**
 * A sample of Tobii Pro Glasses 3, live or recorded. Any part may be missing. The 3D point is the combined
 * gaze, which jumps less than the mean of the directions when one eye is lost.
 */
export const GLASSES3_GAZE = z
  .object({ gaze2d: z.tuple([z.number(), z.number()]).nullish(), gaze3d: sight, eyeleft: eye, eyeright: eye })
  .transform(
    ({ gaze2d, gaze3d, eyeleft, eyeright }): Omit<LiveGazeSample, "atMs" | "deviceMs"> => ({
      left: eyeleft?.gazedirection ?? undefined,
      right: eyeright?.gazedirection ?? undefined,
      combined: gaze3d ?? undefined,
      point: gaze2d ?? undefined,
      pupilMm: meanPupilMm(eyeleft?.pupildiameter, eyeright?.pupildiameter),
    }),
  );
