import { expect, test } from "vitest";
import { createResampler } from "./resampler.ts";

/** One second of a tone, sent through in the blocks that a worklet gets. */
function resampled(rate: number, hertz: number): { count: number; gainDb: number } {
  const tone = Float32Array.from({ length: rate }, (_, n) => Math.sin((2 * Math.PI * hertz * n) / rate));
  const output: number[] = [];
  const push = createResampler(rate, 16_000, (sample) => output.push(sample));
  for (let start = 0; start < rate; start += 128) push(tone.subarray(start, start + 128));
  const steady = output.slice(1000);
  const power = steady.reduce((sum, sample) => sum + sample * sample, 0) / steady.length;
  return { count: output.length, gainDb: 10 * Math.log10(2 * power) };
}

test.each([8000, 16_000, 44_100, 48_000])("from %d Hz it keeps time and the level of speech", (rate) => {
  const { count, gainDb } = resampled(rate, 3000);
  expect(count).toBe(16_000);
  expect(Math.abs(gainDb)).toBeLessThan(0.1);
});

test.each([44_100, 48_000])("from %d Hz it removes what would alias", (rate) => {
  expect(resampled(rate, 10_000).gainDb).toBeLessThan(-50);
});
