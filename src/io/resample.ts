import type { Audio } from "../contracts/audio.ts";

/** Zero crossings of the filter on each side. With a Blackman window, aliases end up 70 dB down. */
const LOBES = 24;
/** The filter's edge, as a share of the highest frequency that both rates can hold. */
const CUTOFF = 0.92;
/** Entries of the filter's table for each lobe. Values between them are interpolated. */
const STEPS = 256;

function filterTable(): Float32Array {
  return Float32Array.from({ length: LOBES * STEPS + 2 }, (_, i) => {
    const x = (Math.PI * i) / STEPS;
    const window = 0.42 + 0.5 * Math.cos(x / LOBES) + 0.08 * Math.cos((2 * x) / LOBES);
    return i === 0 ? 1 : (window * Math.sin(x)) / x;
  });
}

/** The same sound at another rate, through a windowed sinc filter. */
export function resample(audio: Audio, rate: number): Audio {
  if (audio.rate === rate) return audio;
  const from = audio.samples;
  const step = audio.rate / rate;
  const width = CUTOFF * Math.min(1, 1 / step);
  const reach = LOBES / width;
  const table = filterTable();
  const samples = new Float32Array(Math.round(from.length / step));
  for (let i = 0; i < samples.length; i++) {
    const centre = i * step;
    const last = Math.min(from.length - 1, Math.floor(centre + reach));
    let sum = 0;
    for (let j = Math.max(0, Math.ceil(centre - reach)); j <= last; j++) {
      const place = Math.abs(j - centre) * width * STEPS;
      const below = Math.floor(place);
      const gain = table[below] as number;
      sum += (from[j] as number) * (gain + ((table[below + 1] as number) - gain) * (place - below));
    }
    samples[i] = sum * width;
  }
  return { samples, rate };
}
