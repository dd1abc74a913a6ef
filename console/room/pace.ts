/** A frame that takes longer than this is being drawn by the processor, or by a card that cannot keep up. */
export const SLOW_FRAME_MS = 25;
const LONGEST_REST_MS = 700;

/**
 * How long to rest after a frame that took `costMs`. Slow frames take a quarter of the time at most,
 * and an eighth while the robot is hearing or thinking, because those need the same cores and come first.
 */
export function restMs(costMs: number, inferring: boolean): number {
  return costMs < SLOW_FRAME_MS ? 0 : Math.min(LONGEST_REST_MS, costMs * (inferring ? 7 : 3));
}

/** The share of full resolution at which a whole frame keeps up with a dragging hand. */
export function draftScale(wholeFrameMs: number): number {
  return wholeFrameMs < 2 * SLOW_FRAME_MS ? 1 : Math.max(0.4, Math.sqrt((2 * SLOW_FRAME_MS) / wholeFrameMs));
}
