/** Zero crossings of the filter on each side. With 16, what would alias into speech is 50 dB down. */
const ZERO_CROSSINGS = 16;
/** The filter is tabulated at this many offsets between two input samples. */
const PHASES = 64;

function kernel(offset: number, reach: number, cutoff: number): Float32Array {
  const taps = Float32Array.from({ length: 2 * reach }, (_, tap) => {
    const distance = tap - reach + 1 - offset;
    const angle = Math.PI * cutoff * distance;
    const hann = 0.5 + 0.5 * Math.cos((Math.PI * distance) / reach);
    return (angle === 0 ? 1 : Math.sin(angle) / angle) * hann;
  });
  const gain = taps.reduce((sum, tap) => sum + tap);
  return taps.map((tap) => tap / gain);
}

/** Changes the rate of a stream that comes in blocks of any size. Each new sample goes to `emit`. */
export function createResampler(
  fromRate: number,
  toRate: number,
  emit: (sample: number) => void,
): (block: Float32Array) => void {
  const cutoff = 0.92 * Math.min(1, toRate / fromRate);
  const reach = Math.ceil(ZERO_CROSSINGS / cutoff);
  const kernels = Array.from({ length: PHASES }, (_, phase) => kernel(phase / PHASES, reach, cutoff));
  const width = 2 * reach;
  // Each sample is written twice, so the latest `width` are always in one piece.
  const recent = new Float32Array(2 * width);
  let oldest = 0;
  // How far the next output lies past the middle of `recent`, in 1/toRate of an input sample.
  let ahead = 0;

  return (block) => {
    for (const sample of block) {
      recent[oldest] = recent[oldest + width] = sample;
      oldest = (oldest + 1) % width;
      for (; ahead < toRate; ahead += fromRate) {
        const taps = kernels[Math.floor((PHASES * ahead) / toRate)] as Float32Array;
        let sum = 0;
        for (let tap = 0; tap < width; tap++) sum += (taps[tap] as number) * (recent[oldest + tap] as number);
        emit(sum);
      }
      ahead -= toRate;
    }
  };
}
