import { expect, test } from "vitest";
import { onsetShiftMs } from "./onset.ts";

/** A second of hum, with a louder tone in each span. */
function soundOf(...spans: [fromMs: number, toMs: number][]) {
  const levelAt = (ms: number): number => (spans.some(([from, to]) => ms >= from && ms < to) ? 0.3 : 0.003);
  return {
    rate: 16_000,
    samples: Float32Array.from({ length: 16_000 }, (_, i) => levelAt(i / 16) * Math.sin(i / 4)),
  };
}

test("a detector that was late or early is corrected, whatever came before a pause", () => {
  expect(onsetShiftMs(soundOf([380, 1000]))).toBe(-120);
  expect(onsetShiftMs(soundOf([100, 250], [520, 530], [700, 1000]))).toBe(200);
});

test("sound with no clear start leaves the detector's time", () => {
  expect([soundOf(), soundOf([0, 1000])].map(onsetShiftMs)).toEqual([0, 0]);
});
