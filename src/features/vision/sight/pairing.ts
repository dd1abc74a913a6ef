import { dot } from "../../../math/numbers.ts";
import { areaOf, clipped, overlap, shifted } from "../../../world/boxes.ts";
import type { Bearing, Span } from "./bearings.ts";
import { PERSON_LABEL } from "./labels.ts";

/** A detection, or a track where it is expected. */
export interface Glimpse {
  label: string;
  span: Span;
  colours: Float32Array;
}

export interface Expected extends Glimpse {
  /** How far off the expectation may be. */
  doubtRad: number;
  /** 1 for a track that was just seen. Of two that fit alike, the fresher takes the detection. */
  claim: number;
}

export interface Pair<T, D> {
  track: T;
  detection: D;
  fit: number;
}

const LEAST_FIT = 0.2;
/** Things whose colours are less alike are never one. */
const LEAST_ALIKE = 0.5;
/** Under another label, a box must be much the same to be the same thing. */
const FLICKER_COST = 0.7;
const MOST_TURNS_TRIED = 12;
/** A turn under which this many pairs fit is not questioned. */
const CONVINCING = 6;

export const alikeIn = (a: Glimpse, b: Glimpse): number =>
  Math.max(0, (dot(a.colours, b.colours) - LEAST_ALIKE) / (1 - LEAST_ALIKE));

export const sizeRatio = (a: Span, b: Span): number =>
  Math.min(areaOf(a), areaOf(b)) / Math.max(areaOf(a), areaOf(b), 1e-12);

export function offsetOf(from: Span, to: Span): Bearing {
  return [to[0] - from[0] + (to[2] - from[2]) / 2, to[1] - from[1] + (to[3] - from[3]) / 2];
}

/** A quick test, which spares most pairs the rest. */
function isTooFar({ span: a, doubtRad }: Expected, { span: b }: Glimpse, turn: Bearing): boolean {
  const x = a[0] + turn[0] - b[0];
  const y = a[1] + turn[1] - b[1];
  return Math.max(x - b[2], -x - a[2], y - b[3], -y - a[3]) > doubtRad;
}

function fitOf({ track, detection, fit: alike }: Pair<Expected, Glimpse>, turn: Bearing, view: Span): number {
  const whole = shifted(track.span, turn);
  const inView = clipped(whole, view);
  const expected = areaOf(inView) > 0 ? inView : whole;
  const shared = overlap(expected, detection.span);
  const [dx, dy] = offsetOf(expected, detection.span);
  const reach = (side: 2 | 3): number => (expected[side] + detection.span[side]) / 3 + track.doubtRad;
  const near = Math.exp(-((dx / reach(2)) ** 2 + (dy / reach(3)) ** 2));
  const size = sizeRatio(expected, detection.span);
  if (track.label !== detection.label) return FLICKER_COST * Math.max(shared, near * size) ** 2 * alike;
  // What is partly hidden has a smaller box, so size counts for little.
  return ((shared + near * size ** 0.25) / 2) * Math.sqrt(alike);
}

/**
 * Pairs tracks with detections, the best fits first. `turn` is how far the whole scene is thought to have
 * moved. Another turn, which any likely pair suggests, is taken if it fits clearly better: by `lead` pairs.
 */
export function pairUp<T extends Expected, D extends Glimpse>(
  tracks: readonly T[],
  detections: readonly D[],
  view: Span,
  turn: Bearing,
  lead: number,
): { pairs: Pair<T, D>[]; turn: Bearing } {
  const possible = tracks
    .flatMap((track) => detections.map((detection) => ({ track, detection, fit: alikeIn(track, detection) })))
    .filter(
      ({ track, detection, fit }) =>
        fit > 0 && (track.label === PERSON_LABEL) === (detection.label === PERSON_LABEL),
    );

  function under(tried: Bearing) {
    const fits: Pair<T, D>[] = [];
    for (const pair of possible) {
      if (isTooFar(pair.track, pair.detection, tried)) continue;
      const fit = fitOf(pair, tried, view);
      if (fit >= LEAST_FIT) fits.push({ ...pair, fit: fit * pair.track.claim });
    }
    const taken = new Set<T | D>();
    const pairs = fits
      .sort((a, b) => b.fit - a.fit)
      .filter(
        ({ track, detection }) =>
          !taken.has(track) && !taken.has(detection) && taken.add(track).add(detection),
      );
    return { pairs, turn: tried, total: pairs.reduce((sum, { fit }) => sum + fit, 0) };
  }

  const first = under(turn);
  if (first.total + lead >= Math.min(tracks.length, detections.length, CONVINCING)) return first;
  const [best] = possible
    .filter(({ track, detection }) => track.label === detection.label && track.label !== PERSON_LABEL)
    .map((pair) => ({
      ...pair,
      fit: pair.fit * pair.track.claim * sizeRatio(pair.track.span, pair.detection.span),
    }))
    .sort((a, b) => b.fit - a.fit)
    .slice(0, MOST_TURNS_TRIED)
    .map(({ track, detection }) => under(offsetOf(track.span, detection.span)))
    .sort((a, b) => b.total - a.total);
  return best && best.total > first.total + lead ? best : first;
}
