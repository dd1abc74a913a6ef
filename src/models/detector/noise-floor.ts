/** Smoothing over about three frames keeps a chance dip from becoming the floor. */
const SMOOTHING = 0.7;
/** The floor is the least power in BLOCKS blocks of frames: 1.5 s, within which speech always dips. */
const BLOCK_FRAMES = 12;
const BLOCKS = 8;
/** Steady noise averages this many times its smoothed minimum. */
const MEAN_OVER_LEAST = 2.8;
/** The stream may open on speech, so the floor starts this far down and is trusted after two blocks. */
const OPENING_SHARE = 0.02;
const OPENING_FRAMES = 2 * BLOCK_FRAMES;

/**
 * Follows the steady noise at each frequency, by minimum statistics. It falls at once and rises within
 * 1.5 s. The returned function takes each frame's power, and its result is overwritten by the next call.
 */
export function createNoiseFloor(bins: number, least: number): (power: Float64Array) => Float64Array {
  const smoothed = new Float64Array(bins);
  const blocks = Array.from({ length: BLOCKS }, () => new Float64Array(bins).fill(Infinity));
  const floor = new Float64Array(bins);
  let frames = 0;

  return (power) => {
    const block = blocks[Math.floor(frames / BLOCK_FRAMES) % BLOCKS] as Float64Array;
    if (frames % BLOCK_FRAMES === 0) block.fill(Infinity);
    const kept = Math.min(SMOOTHING, frames / (frames + 1));
    const scale = MEAN_OVER_LEAST * (frames < OPENING_FRAMES ? OPENING_SHARE : 1);
    for (let bin = 0; bin < bins; bin++) {
      const level = kept * (smoothed[bin] as number) + (1 - kept) * (power[bin] as number);
      smoothed[bin] = level;
      // The first frames' windows are not yet full, and too few to average.
      if (frames >= 4) block[bin] = Math.min(block[bin] as number, level);
      let lowest = level;
      for (const other of blocks) lowest = Math.min(lowest, other[bin] as number);
      floor[bin] = Math.max(least, lowest * scale);
    }
    frames++;
    return floor;
  };
}
