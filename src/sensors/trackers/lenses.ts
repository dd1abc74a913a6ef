import { z } from "zod";
import type { GazeVector } from "../../contracts/gaze.ts";
import type { Lens, ViewPoint } from "../../contracts/vision.ts";
import { project, unproject } from "../../world/optics.ts";

function nominal(width: number, height: number, focal: number): Lens {
  return { width, height, focalPx: [focal, focal], centrePx: [width / 2, height / 2], distortion: [] };
}

/** For a unit whose own calibration is not to be had. */
export const GLASSES3_LENS = nominal(1920, 1080, 917);
export const NEON_LENS = nominal(1600, 1200, 890);

const pair = z.tuple([z.number(), z.number()]);
const positivePair = z.tuple([z.number().positive(), z.number().positive()]);

/** A Glasses 3 recording's `recording.g3`. */
export const GLASSES3_MANIFEST = z
  .object({
    scenecamera: z.object({
      "camera-calibration": z.object({
        "focal-length": positivePair,
        "principal-point": pair,
        "radial-distortion": z.tuple([z.number(), z.number(), z.number()]),
        "tangential-distortion": pair,
        resolution: positivePair,
      }),
    }),
  })
  .transform(({ scenecamera: { "camera-calibration": lens } }): Lens => {
    const [k1, k2, k3] = lens["radial-distortion"];
    return {
      width: lens.resolution[0],
      height: lens.resolution[1],
      focalPx: lens["focal-length"],
      centrePx: lens["principal-point"],
      distortion: [k1, k2, ...lens["tangential-distortion"], k3],
    };
  });

/** From OpenCV's camera matrix, row by row. Nothing if the numbers are no camera's. */
export function matrixLens(
  size: Pick<Lens, "width" | "height">,
  matrix: number[],
  distortion: number[],
): Lens | undefined {
  const [fx = 0, , cx = 0, , fy = 0, cy = 0] = matrix;
  if (!(fx > 1 && fy > 1 && [...matrix, ...distortion].every(Number.isFinite))) return undefined;
  return { width: size.width, height: size.height, focalPx: [fx, fy], centrePx: [cx, cy], distortion };
}

export function directionAt(lens: Lens, [across, down]: ViewPoint): GazeVector {
  const [x, y, z] = unproject(lens, [across * lens.width, down * lens.height]);
  return { x, y, z };
}

export function pointAlong(lens: Lens, { x, y, z }: GazeVector): ViewPoint {
  const [u, v] = project(lens, [x, y, z]);
  return [u / lens.width, v / lens.height];
}
