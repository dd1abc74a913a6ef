// A vision stage of your own: it finds a green marker by its colour. Name this file as `vision.detector`.
import type { ObjectDetector } from "rapport";

const LEAST_PIXELS = 50;

export default {
  labels: ["marker"],
  async detect({ width, height, rgb }) {
    let [left, top, right, bottom, count] = [width, height, 0, 0, 0];
    for (let pixel = 0; pixel < width * height; pixel++) {
      const [red = 0, green = 0, blue = 0] = rgb.subarray(3 * pixel, 3 * pixel + 3);
      if (green < 100 || green < 2 * Math.max(red, blue)) continue;
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x + 1), Math.max(bottom, y + 1)];
      count++;
    }
    return count < LEAST_PIXELS
      ? []
      : [{ label: "marker", score: 1, box: [left, top, right - left, bottom - top] }];
  },
} satisfies ObjectDetector;
