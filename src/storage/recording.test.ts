import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createVirtualClock } from "../core/clock.ts";
import { createTimeline } from "../core/timeline.ts";
import { createRecorder, readRecording } from "./recording.ts";

const folder = mkdtempSync(join(tmpdir(), "rapport-recording-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function record(name: string): Promise<string> {
  const [file, clock] = [join(folder, name), createVirtualClock()];
  const timeline = createTimeline(clock);
  const recorder = createRecorder(file, {});
  timeline.publish("partner.moved", { active: true });
  await recorder.start?.({
    clock,
    timeline,
    signal: new AbortController().signal,
    call: () => expect.unreachable(),
  });
  timeline.publish("audio.heard", { samples: new Float32Array(16) });
  timeline.publish("work.mishap", { kind: "slip" });
  await recorder.close();
  return file;
}

test("it keeps events from before its start, leaves sound out, and never overwrites", async () => {
  const file = await record("whole.mcap");
  expect((await readRecording(file)).map(({ topic }) => topic)).toEqual(["partner.moved", "work.mishap"]);
  expect(() => createRecorder(file, {})).toThrow("never overwritten");
});

test("a recording that was cut off gives the events that it has", async () => {
  const file = await record("cut.mcap");
  const bytes = readFileSync(file);
  writeFileSync(file, bytes.subarray(0, bytes.indexOf("slip")));
  expect((await readRecording(file)).map(({ topic }) => topic)).toEqual(["partner.moved"]);
});

test("another kind of file, or a later version, is refused with the remedy", async () => {
  const file = await record("later.mcap");
  const bytes = readFileSync(file);
  bytes.write("2", bytes.indexOf("version") + "version".length + 4);
  writeFileSync(file, bytes);
  await expect(readRecording(file)).rejects.toThrow("Update Rapport");
  writeFileSync(file, "time,event\n1,start\n");
  await expect(readRecording(file)).rejects.toThrow("Give a file that --record wrote");
});
