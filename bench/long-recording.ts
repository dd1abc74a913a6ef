import { HEARING_RATE } from "../src/contracts/audio.ts";
import { retentionOf } from "../src/contracts/topics.ts";
import type { Clock } from "../src/core/clock.ts";
import { createTimeline } from "../src/core/timeline.ts";
import { encodeJpeg } from "../src/io/image-file.ts";
import { createRecorder } from "../src/storage/recorder.ts";

const STEP_MS = 100;
const TURN_MS = 10_000;
const SIDE = 48;

/**
 * A busy session through the real recorder, as fast as it goes: sound throughout, poses at 10 Hz, gaze at 50 Hz, and
 * every ten seconds a turn, a prompt, a reply, a run and a picture. Pictures are few and small to spare the disk.
 */
export async function writeLongRecording(file: string, hours: number): Promise<void> {
  let nowMs = 0;
  const clock: Clock = { now: () => nowMs, sleep: async () => {}, hold: (work) => work };
  const timeline = createTimeline(clock, retentionOf);
  const { publish } = timeline;
  const recorder = createRecorder({ file, consent: { audio: true, video: true, gaze: true } });
  const call = (): never => {
    throw new Error("The recorder calls no tool.");
  };
  await recorder.start?.({ clock, timeline, signal: new AbortController().signal, call });
  const samples = Float32Array.from(
    { length: (HEARING_RATE * STEP_MS) / 1000 },
    (_, i) => 0.1 * Math.sin(i * i),
  );
  const jpeg = await encodeJpeg(
    { width: SIDE, height: SIDE, rgb: Uint8Array.from({ length: 3 * SIDE ** 2 }, (_, i) => i) },
    SIDE,
  );
  const images = [`data:image/jpeg;base64,${jpeg.toString("base64")}`];

  for (; nowMs <= hours * 3_600_000; nowMs += STEP_MS) {
    const [id, phaseMs, x] = [Math.floor(nowMs / TURN_MS), nowMs % TURN_MS, Math.sin(nowMs)];
    const run = {
      id: 2 * id,
      actor: "brain",
      tool: "fetch",
      args: { object: `cup-${id}` },
      claims: ["arm"],
    } as const;
    const reply = { runId: 2 * id + 1, text: `Getting cup ${id}.` };
    publish("audio.heard", { samples });
    publish("robot.moved", {
      pose: { x, y: 1, yawRad: x },
      head: { panRad: 0, tiltRad: 0 },
      gripper: { x, y: 1, z: 1 },
    });
    publish("gaze.sampled", {
      tracker: "glasses",
      samples: [80, 60, 40, 20, 0].map((ago) => ({
        atMs: nowMs - ago,
        deviceMs: nowMs - ago,
        point: [x, 0.5],
      })),
    });
    if (nowMs % 500 === 0) publish("gaze.rested", { target: `cup-${nowMs % 7}`, via: "glasses" });
    if (phaseMs === 3000) {
      const turn = {
        id: `${id}`,
        text: `bring me cup ${id}`,
        confidence: 1,
        startMs: nowMs - 2500,
        endMs: nowMs - 500,
      };
      publish("turn.committed", { ...turn, mode: "spoken" });
      publish("brain.told", {
        turnId: turn.id,
        round: 0,
        images,
        told: [{ part: "history", text: reply.text.repeat(200) }],
      });
      publish("voice.clause", { ...reply, durationMs: 1500 });
      publish("run.started", run);
    }
    if (phaseMs === 4500) publish("voice.ended", { ...reply, heard: reply.text });
    if (phaseMs === 9000)
      publish("run.ended", {
        ...run,
        outcome: { status: "succeeded", value: null },
        startMs: nowMs - 6000,
        endMs: nowMs,
      });
  }
  await recorder.close();
}
