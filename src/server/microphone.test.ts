import { expect, test } from "vitest";
import { createVirtualClock } from "../core/clock.ts";
import { createTimeline } from "../core/timeline.ts";
import { createMicrophone, STALL_MS } from "./microphone.ts";
import { createSampleClock } from "./sample-clock.ts";

/** How late each chunk of 20 ms is timed, given when it was truly heard and how long it was delayed. */
function errors(count: number, heardAt: (n: number) => number, delayMs: (n: number) => number): number[] {
  const timeOf = createSampleClock();
  let arrivedAt = 0;
  return Array.from({ length: count }, (_, n) => {
    arrivedAt = Math.max(arrivedAt, heardAt(n) + delayMs(n));
    return timeOf(20, arrivedAt) - heardAt(n);
  });
}

test("jitter, and a stall of three seconds, do not show in the times", () => {
  const late = errors(
    1000,
    (n) => 20 * n,
    (n) => (n === 400 ? 3000 : n % 10 === 0 ? 0 : (n * 37) % 19),
  );
  expect(Math.max(...late.map(Math.abs))).toBe(0);
});

test.each([0.999, 1.001])("a sound card at %d of its rate stays within 5 ms for ten minutes", (pace) => {
  const late = errors(
    30_000,
    (n) => 20 * n * pace,
    () => 0,
  );
  expect(Math.max(...late.map(Math.abs))).toBeLessThan(5);
});

test("the times catch up after samples are lost", () => {
  expect(
    errors(
      400,
      (n) => 20 * n + (n > 50 ? 500 : 0),
      () => 0,
    ).at(-1),
  ).toBe(0);
});

test("a long frame is published in chunks of 20 ms, and a stream that stalls is closed", async () => {
  const clock = createVirtualClock();
  const timeline = createTimeline(clock);
  await clock.sleep(100);
  createMicrophone(clock, timeline, "test").hear(Buffer.alloc(4 * 960));
  const heard = timeline.between("audio.heard", 0, Infinity);
  expect(heard.map(({ at, data }) => [at, data.samples.length])).toEqual([
    [60, 320],
    [80, 320],
    [100, 320],
  ]);
  await clock.sleep(STALL_MS + 1);
  expect(timeline.latest("audio.closed")?.at).toBe(100 + STALL_MS);
});
