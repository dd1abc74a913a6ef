import { expect, test } from "vitest";
import { joinSamples } from "../../math/numbers.ts";
import { createPlainDetector } from "./plain.ts";
import { sharpened } from "./sharpened.ts";

const RATE = 16_000;
const sound = (ms: number, at: (seconds: number) => number) =>
  Float32Array.from({ length: 16 * ms }, (_, i) => at(i / RATE));
const tone = (hz: number) => (seconds: number) => Math.sin(2 * Math.PI * hz * seconds);

function hiss(ms: number, level: number): Float32Array {
  let seed = ms;
  return sound(ms, () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return level * (seed / 2 ** 30 - 1);
  });
}

function vowel(ms: number, level: number, pitchHz = 140): Float32Array {
  const harmonics = Array.from({ length: 12 }, (_, i) => tone(pitchHz * (i + 1)));
  return sound(ms, (t) => level * harmonics.reduce((sum, wave, i) => sum + wave(t) / (i + 2), 0));
}

const mix = (a: Float32Array, b: Float32Array, fromMs: number) =>
  a.map((x, i) => x + (b[i - 16 * fromMs] ?? 0));

/** When each frame that was judged to be speech ended. */
async function speechTimes(samples: Float32Array, detector = createPlainDetector()): Promise<number[]> {
  const times: number[] = [];
  for (let end = detector.frameSamples; end <= samples.length; end += detector.frameSamples) {
    if ((await detector.score(samples.subarray(end - detector.frameSamples, end))) >= 0.5)
      times.push(end / 16);
  }
  return times;
}

test.each([
  ["a low voice", mix(hiss(2000, 0.003), vowel(300, 0.1, 85), 1000), 1000],
  ["a child's voice", mix(hiss(2000, 0.003), vowel(300, 0.1, 380), 1000), 1000],
  ["a very quiet voice", mix(hiss(2000, 0.0001), vowel(300, 0.001), 1000), 1000],
  ["a voice in loud hiss", mix(hiss(2000, 0.1), vowel(300, 0.2), 1000), 1000],
  ["a voice in digital silence", mix(hiss(2000, 0), vowel(300, 0.1), 1000), 1000],
  ["a voice in the first frames", mix(hiss(2000, 0.003), vowel(300, 0.1), 0), 0],
])("finds the edges of %s", async (_, samples, startMs) => {
  const times = await speechTimes(samples);
  expect(times[0]).toBeGreaterThan(startMs);
  expect(times[0]).toBeLessThan(startMs + 100);
  expect(Math.abs((times.at(-1) ?? 0) - startMs - 300)).toBeLessThan(60);
});

test.each([
  ["digital silence", hiss(2000, 0)],
  ["an offset", sound(2000, () => 0.2)],
  ["a burst of hiss", mix(hiss(3000, 0.001), hiss(500, 0.2), 1000)],
  ["a click", mix(hiss(2000, 0.001), hiss(3, 0.9), 1000)],
  [
    "a whistle",
    mix(
      hiss(2000, 0.01),
      sound(500, (t) => 0.1 * tone(1300)(t) * Math.sin(2 * Math.PI * t)),
      1000,
    ),
  ],
])("%s is not speech", async (_, samples) => {
  expect((await speechTimes(samples)).length).toBeLessThan(3);
});

test("a hum that starts is soon part of the noise", async () => {
  const times = await speechTimes(mix(hiss(6000, 0.003), vowel(5000, 0.05, 100), 1000));
  expect(times.at(-1)).toBeLessThan(2800);
});

test("it ends a neural detector's lingering score, but cannot overrule its refusal", async () => {
  const samples = joinSamples([hiss(1000, 0), vowel(300, 0.1), hiss(250, 0)]);
  const neural = (chance: number) => {
    let frames = 0;
    return { frameSamples: 512, score: async () => (++frames * 32 > 1000 ? chance : 0), reset() {} };
  };
  expect((await speechTimes(samples, sharpened(neural(0.99), createPlainDetector()))).at(-1)).toBeLessThan(
    1340,
  );
  expect(await speechTimes(samples, sharpened(neural(0.02), createPlainDetector()))).toEqual([]);
});
