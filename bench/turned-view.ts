import type { CameraPose, Lens, Picture, PixelBox } from "../src/contracts/vision.ts";
import { bearingTo, vectorAt } from "../src/features/vision/sight/bearings.ts";
import {
  DEFAULT_POSE,
  idealLens,
  pointOn,
  project,
  rayAlong,
  turnToRoom,
  unproject,
} from "../src/world/optics.ts";

/** What a camera would see from where a photo was taken, turned to `pose`. Past the photo's edge all is grey. */
export function turnedView(photo: Picture, lens: Lens, pose: CameraPose, gain = 1): Picture {
  const { width, height, focalPx, centrePx } = lens;
  const source = idealLens(photo.width, photo.height);
  const rgb = new Uint8Array(3 * width * height).fill(128);
  for (let v = 0; v < height; v++) {
    for (let u = 0; u < width; u++) {
      const ray = turnToRoom(pose, [(u - centrePx[0]) / focalPx[0], (v - centrePx[1]) / focalPx[1], 1]);
      const x = source.centrePx[0] - (source.focalPx[0] * ray.y) / ray.x;
      const y = source.centrePx[1] - (source.focalPx[1] * ray.z) / ray.x;
      if (!(ray.x > 0 && x >= 0 && y >= 0 && x < photo.width - 1 && y < photo.height - 1)) continue;
      for (let c = 0; c < 3; c++) {
        const at = 3 * (Math.floor(y) * photo.width + Math.floor(x)) + c;
        const row = (i: number): number =>
          (1 - (x % 1)) * (photo.rgb[i] as number) + (x % 1) * (photo.rgb[i + 3] as number);
        rgb[3 * (v * width + u) + c] = Math.min(
          255,
          gain * ((1 - (y % 1)) * row(at) + (y % 1) * row(at + 3 * photo.width)),
        );
      }
    }
  }
  return { width, height, rgb };
}

/** Where a box of the photo lies in that view. The middles of its sides bound it, as they would a rounded thing. */
export function turnedBox(
  [x, y, width, height]: PixelBox,
  photo: Picture,
  lens: Lens,
  pose: CameraPose,
): PixelBox {
  const source = idealLens(photo.width, photo.height);
  const points = [
    [0, 0.5],
    [1, 0.5],
    [0.5, 0],
    [0.5, 1],
  ].map(([across = 0, down = 0]) => {
    const ray = rayAlong(DEFAULT_POSE, unproject(source, [x + across * width, y + down * height]));
    return project(lens, vectorAt(bearingTo(pose, pointOn(ray, 1))));
  });
  const [xs, ys] = [points.map(([u]) => u), points.map(([, v]) => v)];
  return [
    Math.min(...xs),
    Math.min(...ys),
    Math.max(...xs) - Math.min(...xs),
    Math.max(...ys) - Math.min(...ys),
  ];
}
