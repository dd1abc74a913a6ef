/** Enough smoothing to keep a chance dip from becoming the floor, and little enough to fall between words. */
const SMOOTHING = 0.5;
/** The floor is the least power in BLOCKS blocks of frames: 1.5 s, within which speech always dips. */
const BLOCK_FRAMES = 12;
const BLOCKS = 8;
/** Steady noise averages this many times its smoothed minimum, as measured on white noise. */
const MEAN_OVER_LEAST = 3;
/** A level that keeps within 7 dB for 300 ms is the room's. A drawn-out word can do that too, but not for 700 ms. */
const STEADY_RATIO = 5;
const STEADY_FRAMES = 19;
const STEADY_FRAMES_IN_SPEECH = 44;
/** After 3 s the floor is as good as it will be, even in a room that is never steady. */
const LEARNING_FRAMES = 188;

export interface Noise {
  /** The power at each frequency. The next frame overwrites it. */
  floor: Float64Array;
  /** False while all that has been heard may be speech, so that the floor may be far too high. */
  known: boolean;
}

/** Follows the steady noise by minimum statistics. The returned function takes each frame's power. */
export function createNoiseFloor(
  bins: number,
  least: number,
): (power: Float64Array, inSpeech: boolean) => Noise {
  const smoothed = new Float64Array(bins);
  const blocks = Array.from({ length: BLOCKS }, () => new Float64Array(bins).fill(Infinity));
  const floor = new Float64Array(bins);
  const totals: number[] = [];
  let frames = 0;
  let known = false;

  return (power, inSpeech) => {
    const block = blocks[Math.floor(frames / BLOCK_FRAMES) % BLOCKS] as Float64Array;
    if (frames % BLOCK_FRAMES === 0) block.fill(Infinity);
    for (let bin = 0; bin < bins; bin++) {
      const around = ((power[bin - 1] ?? 0) + (power[bin] as number) + (power[bin + 1] ?? 0)) / 3;
      const level = SMOOTHING * (smoothed[bin] as number) + (1 - SMOOTHING) * around;
      smoothed[bin] = level;
      // The first frames' windows are not yet full.
      if (frames >= 3) block[bin] = Math.min(block[bin] as number, level);
      let lowest = level;
      for (const other of blocks) lowest = Math.min(lowest, other[bin] as number);
      floor[bin] = Math.max(least, lowest * MEAN_OVER_LEAST);
    }
    frames++;
    if (!known) {
      totals.push(smoothed.reduce((sum, level) => sum + level));
      const needed = inSpeech ? STEADY_FRAMES_IN_SPEECH : STEADY_FRAMES;
      const recent = totals.slice(-needed);
      const steady = frames >= needed && Math.max(...recent) < STEADY_RATIO * Math.min(...recent);
      known = steady || frames >= LEARNING_FRAMES;
    }
    return { floor, known };
  };
}
