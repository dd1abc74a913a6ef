import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import type { z } from "zod";
import { createRealClock } from "../../src/core/clock.ts";
import { createTimeline, type Origin, type Topic, type Topics } from "../../src/core/timeline.ts";
import type { Participant } from "../../src/research/study/data.ts";
import { assign } from "../../src/research/study/design.ts";
import { STUDY, type Study } from "../../src/research/study/file.ts";
import { saveHeader, saveParticipant } from "../../src/research/study/folder.ts";
import { createRecorder } from "../../src/storage/recorder.ts";

/** The time, and what is published then. */
export type Moment = { [T in Topic]: [number, T, Topics[T], Origin?] }[Topic];

/** Gives new paths in a folder that lasts as long as the test file. */
export function scratch(): (ending?: string) => string {
  const folder = mkdtempSync(join(tmpdir(), "results-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  let count = 0;
  return (ending = "") => join(folder, `${count++}${ending}`);
}

/** Writes these through the real recorder. */
export async function record(file: string, moments: readonly Moment[]): Promise<string> {
  let nowMs = 0;
  const clock = { ...createRealClock(), now: () => nowMs };
  const timeline = createTimeline(clock);
  const recorder = createRecorder({ file, consent: { gaze: true } });
  await recorder.start?.({ clock, timeline, signal: new AbortController().signal, call: undefined as never });
  for (const [ms, topic, data, origin] of moments.toSorted((a, b) => a[0] - b[0])) {
    nowMs = ms;
    timeline.publish(topic, data as never, origin);
  }
  await recorder.close();
  return file;
}

export const trial = (fromMs: number, toMs: number): Moment[] => [
  [fromMs, "trial.changed", { task: "walk", status: "running" }],
  [toMs, "trial.changed", { task: "walk", status: "completed" }],
];

/** A turn, and the robot's reply if it has one. */
export function exchange(
  text: string,
  [startMs, endMs]: [number, number],
  reply?: [number, number],
): Moment[] {
  const id = `turn-${startMs}`;
  const turn: Moment = [endMs, "turn.committed", { id, text, startMs, endMs, confidence: 1, mode: "spoken" }];
  if (!reply) return [turn];
  const totalMs = reply[0] - endMs;
  const stages = {
    pauseMs: 0,
    recogniseMs: totalMs / 4,
    thinkMs: totalMs / 2,
    synthesiseMs: totalMs / 4,
    holdMs: 0,
  };
  return [turn, [reply[0], "turn.timed", { turnId: id, totalMs, stages }], ...speech(...reply)];
}

export const speech = (fromMs: number, toMs: number): Moment[] => [
  [fromMs, "voice.clause", { runId: fromMs, text: "That one.", durationMs: toMs - fromMs }],
  [toMs, "voice.ended", { runId: fromMs, text: "That one.", heard: "That one." }],
];

export const studyOf = (more: Partial<z.input<typeof STUDY>>): Study =>
  STUDY.parse({
    version: 1,
    id: "walk",
    title: "A walk",
    participants: 8,
    keepUntil: "2999-01-01",
    consent: { text: "Do you agree?" },
    tasks: [{ id: "walk" }],
    ...more,
  });

/** A study's data folder. `fill` completes each participant, and gives the moments of each of their trials. */
export async function collect(
  folder: string,
  study: Study,
  fill: (participant: Participant) => (Moment[] | undefined)[],
  simulated = false,
): Promise<string> {
  const at = "2030-01-01T00:00:00.000Z";
  const frozen = { at, release: "0.1.0", configs: { "all walk": { language: "en" } }, models: {}, files: {} };
  await saveHeader(folder, { version: 1, simulated, study, frozen });
  for (let slot = 0; slot < study.participants; slot++) {
    const participant: Participant = {
      version: 1,
      id: `P${`${slot + 1}`.padStart(2, "0")}`,
      slot,
      status: "finished",
      answers: [],
      ...assign(study, slot),
      consent: { at, audio: false, video: false },
    };
    mkdirSync(join(folder, participant.id));
    for (const [index, moments] of fill(participant).entries()) {
      if (!moments) continue;
      const recording = `${participant.id}/trial-${index + 1}-1.mcap`;
      Object.assign(participant.trials[index] ?? {}, {
        status: "done",
        outcome: "completed",
        attempts: 1,
        recording,
      });
      await record(join(folder, recording), moments);
    }
    await saveParticipant(folder, participant);
  }
  return folder;
}
