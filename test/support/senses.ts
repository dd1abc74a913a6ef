import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import type { z } from "zod";
import type { Picture } from "../../src/contracts/vision.ts";
import type { Clock } from "../../src/core/clock.ts";
import { createRunner } from "../../src/core/runner.ts";
import { createTimeline, type Topic } from "../../src/core/timeline.ts";
import type { Args } from "../../src/core/tool.ts";
import { CAMERA, createSenses, TRACKER } from "../../src/setup/senses.ts";

/** The system's own, which is the one that sees its GStreamer. */
const PYTHON = "/usr/bin/python3";
const DEVICES = fileURLToPath(new URL("devices.py", import.meta.url));

/** Whether to skip for want of a program, which it says aloud. In CI that is a failure. */
export function lacks(command: string, args: string[], missing: string): boolean {
  if (spawnSync(command, args).status === 0) return false;
  if (process.env.CI) throw new Error(missing);
  process.stderr.write(`Skipped. ${missing}\n`);
  return true;
}

export const lacksFfmpeg = (): boolean => lacks("ffmpeg", ["-version"], "The camera tests need ffmpeg.");
export const lacksRtspServer = (): boolean =>
  lacks(
    PYTHON,
    [DEVICES],
    "The live device tests need GStreamer's RTSP server. See .ci/run for its packages.",
  );

export interface Ports {
  http: number;
  rtsp: number;
}

/** Starts devices.py for the length of the test. */
export async function startDevices({ http, rtsp }: Ports = { http: 0, rtsp: 0 }, env: object = {}) {
  const child = spawn(PYTHON, [DEVICES, `${http}`, `${rtsp}`], {
    stdio: ["pipe", "pipe", "ignore"],
    env: { ...process.env, ...env },
  });
  const closed = once(child, "close");
  async function kill(): Promise<void> {
    child.kill("SIGKILL");
    await closed;
  }
  onTestFinished(kill);
  const ports: Ports = JSON.parse(String(await once(child.stdout, "data")));
  return { ...ports, kill, freeze: () => child.kill("SIGSTOP") };
}

/** The senses alone, on a timeline that keeps everything. */
export async function startSenses(
  clock: Clock,
  given: { cameras?: z.input<typeof CAMERA>[]; trackers?: z.input<typeof TRACKER>[] },
) {
  const parts = createSenses({
    cameras: CAMERA.array().parse(given.cameras ?? []),
    trackers: TRACKER.array().parse(given.trackers ?? []),
  });
  const timeline = createTimeline(clock, () => Infinity);
  const refusals = { unknownTool: String, badArguments: String, halted: String, busy: String };
  const tools = parts.flatMap((part) => part.tools ?? []);
  const runner = createRunner({ clock, timeline, tools, refusals, haltBody() {} });
  const ending = new AbortController();
  const stop = (): void => ending.abort("the test is over");
  onTestFinished(stop);
  const call = (tool: string, args: Args = {}) => runner.call(tool, args, "operator");
  for (const part of parts) await part.start?.({ clock, timeline, signal: ending.signal, call });

  const events = <T extends Topic>(topic: T, source?: string) =>
    timeline.between(topic, -Infinity, Infinity).filter((event) => !source || event.source === source);
  const camera = (name: string) =>
    timeline.latest("cameras.changed")?.data.cameras.find((one) => one.camera === name);
  const tracker = (name: string) =>
    timeline.latest("trackers.changed")?.data.trackers.find((one) => one.tracker === name);
  return {
    clock,
    timeline,
    tools,
    stop,
    events,
    camera,
    tracker,
    call: (tool: string, args: Args) => call(tool, args).done,
    gaze: (name: string) => events("gaze.sampled", name).flatMap(({ data }) => data.samples),
    sound: (name: string) => events("audio.heard", name).flatMap(({ data }) => [...data.samples]),
    async until(condition: () => unknown) {
      const deadline = clock.now() + 40_000;
      while (!condition()) {
        const states = [timeline.latest("cameras.changed"), timeline.latest("fault")].map(
          (event) => event?.data,
        );
        if (clock.now() > deadline)
          throw new Error(`Still waiting for ${condition}: ${JSON.stringify(states)}`);
        await clock.sleep(50);
      }
    },
  };
}

/** Where the white bar is in the middle row, as a share of the width. */
export function barAt({ width, height, rgb }: Picture): number {
  const row = Array.from({ length: width }, (_, x) => rgb[3 * (width * (height >> 1) + x)] ?? 0);
  const lit = (value: number): boolean => value > 128;
  return (row.findIndex(lit) + row.findLastIndex(lit) + 1) / 2 / width;
}

/** The pitch of a pure tone, from its last half second at 16 kHz. */
export function pitchHz(samples: readonly number[]): number {
  const last = samples.slice(-8000);
  return last.slice(1).filter((sample, index) => sample >= 0 !== (last[index] ?? 0) >= 0).length;
}

/** The ffmpeg processes that this process has started and that still run. */
export function ownFfmpegs(): string[] {
  return String(spawnSync("pgrep", ["-P", `${process.pid}`, "-x", "ffmpeg"]).stdout).match(/\d+/g) ?? [];
}
