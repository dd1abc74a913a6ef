import { held } from "../core/clock.ts";
import { createClockAlignment } from "./clock-alignment.ts";
import type { FfmpegInput } from "./ffmpeg.ts";
import type { Stamped } from "./ffmpeg-streams.ts";
import type { Link } from "./reconnect.ts";

/** When something was captured, on the session's clock and on the device's. */
export interface Captured {
  at: number;
  deviceMs: number;
}

export type Sink<T> = (value: T, time: Captured) => void;

/** Starting ffmpeg again for each pass of a very short file would take a whole core. */
const SHORTEST_PASS_MS = 1000;
const BETWEEN_PASSES_MS = 40;

export function fileInput(path: string): FfmpegInput {
  return {
    args: ["-protocol_whitelist", "file", "-threads", "1", "-i", `file:${path}`],
    name: path,
    remedy: "Check that it plays in a video player.",
  };
}

/** The sink of a live stream that is due every `everyMs`, whose silence ends the link. */
export function watched<T>(link: Link, what: string, everyMs: number, sink: Sink<T>): Sink<T> {
  const arrived = link.expect(what, everyMs);
  return (value, time) => {
    arrived();
    sink(value, time);
  };
}

/** Delivers what a file holds when it is due, with the file's time 0 at `originAt`. */
export async function play<T>(
  { clock, signal }: Link,
  items: AsyncIterable<Stamped<T>>,
  originAt: number,
  sink: Sink<T>,
): Promise<void> {
  for await (const { value, ms } of held(clock, items)) {
    const at = originAt + ms;
    // A real timer may fire a little early, and nothing is captured in the future.
    while (clock.now() < at) await clock.sleep(Math.ceil(at - clock.now()), signal);
    sink(value, { at, deviceMs: ms });
  }
}

/** Plays once, or for as long as the link lasts. */
export async function repeat(
  link: Link,
  loop: boolean,
  pass: (startAt: number) => Promise<void>,
): Promise<void> {
  const { clock, signal } = link;
  for (;;) {
    const startAt = clock.now();
    await pass(startAt);
    if (!loop) return;
    await clock.sleep(Math.max(BETWEEN_PASSES_MS, startAt + SHORTEST_PASS_MS - clock.now()), signal);
  }
}

/** Delivers a live stream that has only its own clock, which is pinned to the least delayed arrivals. */
export async function follow<T>(
  { clock }: Link,
  items: AsyncIterable<Stamped<T>>,
  sink: Sink<T>,
): Promise<void> {
  const alignment = createClockAlignment();
  for await (const { value, ms } of items) {
    alignment.arrived(ms, clock.now());
    sink(value, { at: Math.min(ms + alignment.offsetMs(), clock.now()), deviceMs: ms });
  }
  throw new Error("The stream ended. Check the device and its connection.");
}
