import { expect, test } from "vitest";
import { createClockAlignment } from "./clock-alignment.ts";

test("arrivals alone follow drift in either direction, through delays", () => {
  for (const drift of [100e-6, -100e-6]) {
    const alignment = createClockAlignment();
    for (let at = 0; at < 3_600_000; at += 100) {
      const deviceMs = 2000 + at * (1 + drift);
      alignment.arrived(deviceMs, at + 3 + ((at * 0.37) % 90));
      if (at % 60_000 === 30_000) expect(Math.abs(deviceMs + alignment.offsetMs() - at)).toBeLessThan(10);
    }
  }
});

test("a backlog is no step of the clock, and a step is followed", () => {
  const alignment = createClockAlignment();
  alignment.arrived(0, 0);
  for (let deviceMs = 100; deviceMs <= 4000; deviceMs += 100) {
    alignment.arrived(deviceMs, 4000);
    expect(alignment.offsetMs()).toBe(0);
  }
  for (let at = 4100; at < 8000; at += 100) alignment.arrived(at - 60_000, at);
  expect(alignment.offsetMs()).toBe(60_000);
});

test("a slow answer is believed only when it proves the last one wrong", () => {
  const alignment = createClockAlignment();
  alignment.answered(1001, 0, 2);
  alignment.answered(1110, 100, 300);
  expect(alignment.offsetMs()).toBe(-1000);
  alignment.answered(9500, 400, 600);
  expect(alignment.offsetMs()).toBe(-9000);
});

test("answers from another clock than the stream's are left aside", () => {
  const alignment = createClockAlignment();
  alignment.answered(5e9, 0, 2);
  alignment.arrived(40, 100);
  expect(alignment.offsetMs()).toBe(60);
});
