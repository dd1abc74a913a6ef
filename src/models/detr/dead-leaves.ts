import type { Picture } from "../../contracts/vision.ts";

const LEAVES = 600;

/**
 * A "dead leaves" picture: discs and squares that cover each other, the small far more often than the
 * large. It has the edges and contrasts of a photograph, so calibration needs no photographs.
 */
export function deadLeaves(seed: number, width: number, height: number): Picture {
  let state = 7919 * (seed + 1);
  const random = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const rgb = new Uint8Array(3 * width * height);
  for (let leaf = 1; leaf <= LEAVES; leaf++) {
    const [x, y, radius] = [random() * width, random() * height, (width * random()) / leaf ** 0.6];
    const [grey, tint, isDisc] = [random(), random() ** 2, random() < 0.5];
    const colour = [0, 1, 2].map(() => 255 * (grey + tint * (random() - grey)));
    for (let row = Math.max(0, Math.ceil(y - radius)); row < Math.min(height, y + radius); row++) {
      const reach = isDisc ? Math.sqrt(radius ** 2 - (row - y) ** 2) : radius;
      for (let column = Math.max(0, Math.ceil(x - reach)); column < Math.min(width, x + reach); column++) {
        rgb.set(colour, 3 * (row * width + column));
      }
    }
  }
  return { width, height, rgb };
}
