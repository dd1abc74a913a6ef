import type { MaskedDetection, PixelPoint } from "../contracts/vision.ts";
import { maskArea, maskAt } from "./masks.ts";

export interface Attended {
  /** The index of the object. */
  object: number;
  label: string;
  /** Its share of the belief. What the candidates leave of 1 is the chance of something undetected. */
  score: number;
  /** Whether it is one of two or more leaders that are too close to choose between. */
  tied: boolean;
}

/** About 1° in a scene camera, as a share of the picture's width. */
const TRACKER_ERROR = 0.01;
/** The error is summed over a grid this many deviations out, at this spacing. */
const REACH = 4;
const SPACING = 0.5;
/** Trackers slip and boxes are loose, so some of the error is taken to be twice as wide. */
const WIDE_SHARE = 0.15;
/** How many undetected things, spread over the whole view, compete with the detected ones. */
const UNDETECTED = 0.05;
const LEAST_SCORE = 0.02;
/** A runner-up with this much of the leader's score ties with it. */
const TIE = 0.67;

/** DETR is trained with "nothing" weighted by a tenth, which overstates its odds tenfold. */
const presence = (score: number): number => score / (score + 10 * (1 - score));

function errorGrid(): { dx: number; dy: number; weight: number }[] {
  const offsets = Array.from({ length: (2 * REACH) / SPACING + 1 }, (_, i) => i * SPACING - REACH);
  const normal = (squared: number, deviation: number): number =>
    (Math.exp(-squared / (2 * deviation ** 2)) * SPACING ** 2) / (2 * Math.PI * deviation ** 2);
  return offsets.flatMap((dx) =>
    offsets.map((dy) => {
      const squared = dx ** 2 + dy ** 2;
      return { dx, dy, weight: (1 - WIDE_SHARE) * normal(squared, 1) + WIDE_SHARE * normal(squared, 2) };
    }),
  );
}

/**
 * What a gaze point is on, likeliest first, and nothing if it is on the background. Any object is as likely
 * to be looked at as any other, and anywhere on its mask, so a cup outranks the table under it.
 * `errorPx` is the standard deviation of the tracker's error along each axis.
 */
export function attend(
  objects: readonly MaskedDetection[],
  [x, y]: PixelPoint,
  view: { width: number; height: number },
  errorPx = TRACKER_ERROR * view.width,
): Attended[] {
  const grid = errorGrid();
  // No look is surer than the tracker, so a speck gains nothing by being smaller than its error.
  const blurArea = Math.PI * (2 * errorPx) ** 2;
  const likelihoods = objects.map(({ mask, score }) => {
    const cover = grid.reduce(
      (sum, { dx, dy, weight }) => sum + weight * maskAt(mask, x + dx * errorPx, y + dy * errorPx),
      0,
    );
    return cover && (presence(score) * cover) / (maskArea(mask) + blurArea);
  });
  const total = likelihoods.reduce((sum, one) => sum + one, UNDETECTED / (view.width * view.height));
  const ranked = objects
    .map(({ label }, object) => ({ object, label, score: (likelihoods[object] as number) / total }))
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => b.score - a.score);
  const leaders = ranked.filter(({ score }) => score >= TIE * (ranked[0]?.score ?? 0)).length;
  return ranked.map((candidate, rank) => ({ ...candidate, tied: leaders > 1 && rank < leaders }));
}
