import { expect, test } from "vitest";
import { createVirtualClock } from "../../src/core/clock.ts";
import { joinSamples } from "../../src/math/numbers.ts";
import type { Clip } from "./clips.ts";
import { startMicrophone } from "./microphone.ts";
import { cut, lay, PER_MS, roomToneOf, stretchesOf, toPcm } from "./sound.ts";
import { dealTurns, soundOf } from "./turns.ts";

const said = (text: string) => ({ text, confidence: 0.9 });

/** A second of a rising note stands in for four words. */
function clip(name: string): Clip {
  const samples = Float32Array.from({ length: 2000 * PER_MS }, (_, i) => 0.001 * Math.sin(i * i));
  lay(
    samples,
    Float32Array.from({ length: 1000 * PER_MS }, (_, i) => 0.3 * Math.sin(i / 9 + (i / 3000) ** 2)),
    500,
  );
  const marks: Clip["marks"] = [
    { gap: [800, 800], before: said("Bring."), isBoundary: false },
    { gap: [1200, 1200], before: said("Bring me the..."), after: said("Cup."), isBoundary: true },
  ];
  return {
    name,
    samples,
    tone: roomToneOf(samples),
    speech: [500, 1500],
    whole: said("Bring me the cup."),
    marks,
  };
}

test("a third of the turns have a pause, and a short run is part of a long one", () => {
  const clips = [clip("an4/a"), clip("home-commands/b")];
  const turns = dealTurns(clips, 30);
  const pauses = turns.flatMap(({ pause }) => pause?.ms ?? []);
  expect(pauses).toHaveLength(10);
  expect(pauses.filter((ms) => ms < 300 || ms > 1200)).toEqual([]);
  expect(turns.map(({ id }) => id)).toEqual(expect.arrayContaining(dealTurns(clips, 6).map(({ id }) => id)));
});

test("a turn's times are where its sound is, and its splice has no click", () => {
  for (const { samples, startMs, endMs, pause } of dealTurns([clip("home-commands/a")], 6)) {
    const expected = pause ? [startMs, pause.atMs, pause.atMs + pause.ms, endMs] : [startMs, endMs];
    const errors = stretchesOf(samples)
      .flat()
      .map((ms, i) => Math.abs(ms - (expected[i] ?? Infinity)));
    expect(errors).toHaveLength(expected.length);
    expect(Math.max(...errors)).toBeLessThanOrEqual(20);
    expect(samples.some((sample, i) => Math.abs(sample - (samples[i - 1] ?? 0)) > 0.05)).toBe(false);
  }
});

test("the recogniser writes only the words in the sound that it is sent", async () => {
  const clock = createVirtualClock();
  const ending = new AbortController();
  const microphone = startMicrophone(clock, () => {}, ending.signal);
  const source = clip("a");
  const sound = soundOf(source, source.marks[1], 600);
  microphone.play(sound);
  await clock.sleep(2500);
  ending.abort();
  const read = (...pieces: Float32Array[]) =>
    microphone.read(toPcm(joinSamples(pieces))).map(({ text }) => text);
  const [first, second] = [cut(sound.samples, [200, 1200]), cut(sound.samples, [1400, 2000])];

  expect(read(cut(sound.samples, [200, 450]))).toEqual([]);
  expect(read(cut(sound.samples, [200, 700]))).toEqual(["Bring."]);
  expect(read(first, new Float32Array(8000))).toEqual(["Bring me the..."]);
  expect(read(second)).toEqual(["Cup."]);
  expect(read(first, second)).toEqual(["Bring me the cup."]);
  expect(() => read(first.map((sample) => sample / 2))).toThrow("never gave");
});
