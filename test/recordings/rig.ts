import { join } from "node:path";
import { onTestFinished } from "vitest";
import { configOf } from "../../src/app/config.ts";
import type { Robot, RobotOptions } from "../../src/app/robot.ts";
import { createVirtualClock } from "../../src/core/clock.ts";
import { encodeJpeg } from "../../src/io/image-file.ts";
import { startRecordedRobot } from "../../src/research/replay/capture.ts";
import { type ReplayOptions, replay } from "../../src/research/replay/replay.ts";
import type { Settings } from "../../src/setup/config.ts";
import { createModels, type Models } from "../../src/setup/models.ts";
import { scratchFolder } from "../support/wired.ts";

export const SCRIPTED: Settings = {
  brain: { script: join(import.meta.dirname, "../../examples/fetching.script.yaml") },
};

/** Nothing is loaded, and a language model that was not given must not be asked for. */
export function modelsWith(own: Partial<Models> = {}): Models {
  const over = new AbortController();
  onTestFinished(() => over.abort());
  return {
    ...createModels(configOf({ offline: true }), { signal: over.signal }),
    embedder: async () => ({ embed: async (texts) => texts.map(() => Float32Array.of(0)) }),
    language: () => Promise.reject(new Error("The language model was loaded.")),
    ...own,
  };
}

/** Records what `play` does with a robot on the virtual clock, and gives the file. */
export async function record(
  settings: Settings,
  play: (robot: Robot & { ask(text: string): Promise<void> }) => Promise<unknown>,
  options: Partial<Omit<RobotOptions, "record">> & { record?: object } = {},
): Promise<string> {
  const file = join(scratchFolder(), "trial.mcap");
  const robot = await startRecordedRobot({
    config: configOf(settings),
    models: modelsWith(),
    clock: createVirtualClock(),
    hears: false,
    speaks: false,
    ...options,
    record: { file, ...options.record },
  });
  const { session } = robot;
  async function ask(text: string): Promise<void> {
    await session.clock.sleep(100);
    session.tell(text);
    await session.idle();
  }
  await play({ ...robot, ask }).finally(session.stop);
  return file;
}

export const replayed = (file: string, options: Partial<ReplayOptions> = {}) =>
  replay(file, { config: configOf(), models: modelsWith(), withinMs: 1, ...options });

export const tone = (ms: number, rate: number): Float32Array =>
  Float32Array.from({ length: (ms * rate) / 1000 }, (_, i) => 0.3 * Math.sin((2 * Math.PI * 220 * i) / rate));

/** The person is heard from 1.013 s by a recogniser that takes `delayMs`, and the robot answers aloud. */
export function recordTalk(delayMs: number, recorded: object, text = "hello there"): Promise<string> {
  const clock = createVirtualClock();
  const held = { ...clock, hold: <T>(work: Promise<T>) => (isLoaded ? work : clock.hold(work)) };
  let isLoaded = false;
  const models = modelsWith({
    detector: async () => ({
      frameSamples: 512,
      reset() {},
      score: async (frame) => Number(frame.some((one) => one > 0.1)),
    }),
    recogniser: async () => ({
      transcribe: () => clock.sleep(delayMs).then(() => ({ text, confidence: 1 })),
    }),
    synthesiser: async () => ({ synthesise: async () => ({ samples: tone(600, 22_050), rate: 22_050 }) }),
  });
  const sound = new Float32Array(16 * (5000 + delayMs));
  sound.set(tone(700, 16_000), 16 * 1013);
  async function play({ session: { timeline, idle } }: Robot): Promise<void> {
    isLoaded = true;
    timeline.publish("gaze.rested", { target: "red-cup", via: "script" });
    timeline.publish("gaze.sampled", {
      tracker: "glasses",
      samples: [{ atMs: 0, deviceMs: 0, point: [0.25, 0.5] }],
    });
    timeline.publish("picture.shown", {
      label: "",
      url: `data:image/jpeg;base64,${await clock.hold(greyJpeg())}`,
    });
    for (let at = 0; at < sound.length; at += 320) {
      await clock.sleep(20);
      timeline.publish("audio.heard", { samples: sound.subarray(at, at + 320) }, { source: "microphone" });
    }
    await idle();
    isLoaded = false;
  }
  return record(SCRIPTED, play, {
    clock: held,
    models,
    hears: true,
    speaks: true,
    simulated: true,
    record: recorded,
  });
}

async function greyJpeg(): Promise<string> {
  return (
    await encodeJpeg({ width: 64, height: 48, rgb: new Uint8Array(64 * 48 * 3).fill(128) }, 64)
  ).toString("base64");
}
