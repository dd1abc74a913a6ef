import { expect, onTestFinished, test } from "vitest";
import { createVirtualClock } from "../../core/clock.ts";
import { createTimeline } from "../../core/timeline.ts";
import { createClockAlignment } from "../../io/clock-alignment.ts";
import type { Device, Mark } from "./device.ts";
import { NEON_LENS } from "./lenses.ts";
import { keepAligned } from "./live.ts";
import { parseNeonGaze } from "./neon.ts";
import { startTracker } from "./tracker.ts";

const HOUR_MS = 3_600_000;

test.each([100e-6, -100e-6])(
  "an hour with an offset of 2 s and a drift of %d stays within 20 ms",
  async (drift) => {
    const clock = createVirtualClock();
    const timeline = createTimeline(clock, () => Infinity);
    const ending = new AbortController();
    onTestFinished(() => ending.abort());
    const deviceTime = (at: number): number => 2000 + at * (1 + drift);
    let seed = 17;
    /** Wi-Fi: mostly a few milliseconds, and now and then over a hundred. */
    function delayMs(): number {
      seed = (seed * 16_807) % 2_147_483_647;
      return 2 + 150 * (seed / 2_147_483_647) ** 4;
    }
    const captured: number[] = [];
    const marks: Mark[] = [];
    const device: Device = {
      kind: "neon",
      stream(link, feed) {
        const alignment = createClockAlignment();
        async function askTime(): Promise<number> {
          await clock.sleep(delayMs(), link.signal);
          const deviceMs = deviceTime(clock.now());
          await clock.sleep(delayMs(), link.signal);
          return deviceMs;
        }
        async function send(): Promise<void> {
          for (;;) {
            await clock.sleep(1000, link.signal);
            const deviceMs = deviceTime(clock.now());
            captured.push(clock.now());
            await clock.sleep(140 + delayMs(), link.signal);
            alignment.arrived(deviceMs, clock.now());
            feed.gaze({}, { at: deviceMs + alignment.offsetMs(), deviceMs });
          }
        }
        return link.all([keepAligned(link, alignment, askTime), send()]);
      },
      recorder: {
        current: async () => "running",
        start: async () => "running",
        stop: async () => {},
        mark: async (mark) => void marks.push(mark),
      },
    };
    startTracker(
      { clock, timeline, signal: ending.signal, call: () => expect.unreachable() },
      "eyes",
      device,
    );
    await clock.sleep(HOUR_MS);

    const samples = timeline.between("gaze.sampled", 0, HOUR_MS).flatMap(({ data }) => data.samples);
    expect(samples.length).toBeGreaterThan(3000);
    expect(
      Math.max(...samples.map(({ atMs }, index) => Math.abs(atMs - (captured[index] ?? 0)))),
    ).toBeLessThan(20);
    expect(samples.map(({ deviceMs }) => deviceMs)).toEqual(
      captured.slice(0, samples.length).map(deviceTime),
    );
    expect(marks).toHaveLength(360);
    expect(Math.max(...marks.map(({ at, deviceMs }) => Math.abs(deviceMs - deviceTime(at))))).toBeLessThan(
      20,
    );
  },
);

test("Neon's gaze is read in each layout, and is lost while the glasses are off", () => {
  const payload = (hex: string): Buffer => Buffer.from(hex.replaceAll(" ", ""), "hex");
  const [px400, px600, px1200] = ["43c80000", "44160000", "44960000"];
  expect(parseNeonGaze(payload(`${px400} ${px600} ff`), NEON_LENS)?.point).toEqual([0.25, 0.5]);
  expect(parseNeonGaze(payload(`${px400} ${px600} ff ${px1200} ${px600}`), NEON_LENS)?.point).toEqual([
    0.5, 0.5,
  ]);
  expect(parseNeonGaze(payload(`${px400} ${px600} ff ${px1200.repeat(24)}`), NEON_LENS)?.point).toEqual([
    0.25, 0.5,
  ]);
  expect(parseNeonGaze(payload(`${px400} ${px600} 00`), NEON_LENS)).toEqual({});
  expect(parseNeonGaze(payload(`7fc00000 ${px600} ff`), NEON_LENS)).toEqual({});
  expect(parseNeonGaze(payload(px400), NEON_LENS)).toBeUndefined();
});
