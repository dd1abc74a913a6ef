import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import type { RecordOptions } from "../../src/contracts/recording.ts";
import type { Frame } from "../../src/contracts/vision.ts";
import { createVirtualClock } from "../../src/core/clock.ts";
import { createTimeline } from "../../src/core/timeline.ts";
import { decodeJpeg } from "../../src/io/image-file.ts";
import { createRecorder } from "../../src/storage/recorder.ts";
import { pictureAt, soundBetween } from "../../src/storage/recording/media.ts";
import { deleteRecording, listRecordings } from "../../src/storage/recording/retention.ts";
import { readRecording, withRecording } from "../../src/storage/recording.ts";
import { scratchFolder } from "../support/wired.ts";
import { tone } from "./rig.ts";

/** Four seconds with a note, a gaze sample and a frame every 100 ms, and a voice that is cut off after one. */
async function record(options: Partial<RecordOptions> = {}): Promise<string> {
  const [file, clock] = [join(scratchFolder(), "a.mcap"), createVirtualClock()];
  const timeline = createTimeline(clock);
  const recorder = createRecorder({ file, ...options });
  timeline.publish("partner.moved", { active: true });
  await recorder.start?.({
    clock,
    timeline,
    signal: new AbortController().signal,
    call: () => expect.unreachable(),
  });
  timeline.publish("audio.play", { samples: tone(3000, 8000), rate: 8000 });
  timeline.publish("brain.told", {
    turnId: "1",
    round: 0,
    told: [],
    images: ["data:image/jpeg;base64,FACE"],
  });
  for (let step = 0; step < 40; step++) {
    if (step === 10) timeline.publish("audio.flush", {});
    const picture = { width: 8, height: 8, rgb: new Uint8Array(192).fill(5 * step) };
    timeline.publish("camera.framed", { camera: "door", picture } as Frame);
    timeline.publish("gaze.sampled", { tracker: "glasses", samples: [] });
    timeline.publish("note.given", { text: `${step}` });
    await clock.sleep(100);
  }
  await recorder.close();
  return file;
}

test("sound, pictures and gaze samples are each stored only by consent", async () => {
  const privateIn = (file: string) =>
    withRecording(file, async ({ channels }) =>
      channels.filter((one) => /^\/(audio|camera)|sampled/.test(one)).sort(),
    );
  const bare = await record();
  expect(await privateIn(bare)).toEqual([]);
  expect(JSON.stringify(await readRecording(bare))).not.toContain("FACE");
  expect(await privateIn(await record({ consent: { audio: true } }))).toEqual(["/audio/robot"]);
  expect(await privateIn(await record({ consent: { video: true } }))).toEqual([
    "/camera/door",
    "/camera/shown",
  ]);
  expect(await privateIn(await record({ consent: { gaze: true } }))).toEqual(["gaze.sampled"]);
});

test("events come in order and by time, with the picture and the sound of that time", async () => {
  await withRecording(
    await record({ consent: { audio: true, video: true, gaze: true } }),
    async (recording) => {
      const seqs = (await Array.fromAsync(recording.events())).map(({ seq }) => seq);
      expect([seqs[0], seqs]).toEqual([1, seqs.toSorted((a, b) => a - b)]);
      const some = await Array.fromAsync(
        recording.events({ topics: ["note.given"], fromMs: 1000, toMs: 1200 }),
      );
      expect(some.map(({ data }) => data.text)).toEqual(["10", "11", "12"]);
      const { rgb } = await decodeJpeg((await pictureAt(recording, "door", 2150)) as Buffer, 8);
      expect(rgb[0]).toBeCloseTo(100, -0.7);
      const { samples } = await soundBetween(recording, ["robot"], { fromMs: 500, toMs: 2500, rate: 8000 });
      expect(samples.findLastIndex((one) => one !== 0) / 8).toBeCloseTo(500, 0);
    },
  );
});

test("cut at any byte, a recording gives a start of its events", async () => {
  const file = await record({ consent: { audio: true } });
  const [bytes, all] = [readFileSync(file), await readRecording(file)];
  const counts = new Set<number>();
  for (let end = 700; end < bytes.length; end += 97) {
    writeFileSync(file, bytes.subarray(0, end));
    const events = await readRecording(file);
    expect(events).toEqual(all.slice(0, events.length));
    counts.add(events.length);
  }
  expect([counts.size > 4, counts.has(all.length)]).toEqual([true, true]);
});

test("what is no recording, is damaged or is of a later version is refused, and none is overwritten", async () => {
  const file = await record();
  expect(() => createRecorder({ file })).toThrow("never overwritten");
  expect(() => createRecorder({ file: `${file}2`, keepUntil: "2030-02-30" })).toThrow("YYYY-MM-DD");
  const bytes = readFileSync(file);
  const refusalOf = (content: Buffer | string) =>
    Promise.try(writeFileSync, file, content).then(() => readRecording(file));
  const changed = (at: number): Buffer => Buffer.from(bytes).fill("9", at, at + 1);
  await expect(refusalOf(changed(bytes.indexOf("version") + 11))).rejects.toThrow("Update Rapport");
  await expect(refusalOf(changed(bytes.indexOf("active")))).rejects.toThrow("is damaged");
  for (const other of ["", "time,event\n1,start\n"])
    await expect(refusalOf(other)).rejects.toThrow("Give a file that --record wrote");
});

test("a recording expires after its last day, and is deleted with its marks", async () => {
  const file = await record({ keepUntil: "2030-05-01" });
  const [marks, stranger] = [`${file}.kb.marks.json`, join(dirname(file), "b.mcap")];
  for (const each of [marks, stranger]) writeFileSync(each, "{}");
  const expiredOn = async (day: string) =>
    (await listRecordings([dirname(file)], day)).map(({ expired }) => expired);
  expect([await expiredOn("2030-05-01"), await expiredOn("2030-05-02")]).toEqual([
    [false, false],
    [true, false],
  ]);
  await deleteRecording(file);
  expect([file, marks, stranger].map(existsSync)).toEqual([false, false, true]);
});

function startWriting(limit: string) {
  const file = join(scratchFolder(), "live.mcap");
  const command = [
    `ulimit -f ${limit}; exec "$@"`,
    "sh",
    process.execPath,
    join(import.meta.dirname, "writing.ts"),
    file,
  ];
  const child = spawn("sh", ["-c", ...command], { stdio: ["ignore", "pipe", "inherit"] });
  const printed: { topic: string; at: number; data: { message?: string } }[] = [];
  createInterface(child.stdout).on("line", (line) => printed.push(JSON.parse(line)));
  return { file, child, printed, closed: once(child, "close") };
}

test("a killed process loses at most its last second", async () => {
  const { file, child, printed, closed } = startWriting("unlimited");
  await expect.poll(() => printed.at(-1)?.at ?? 0, { timeout: 30_000 }).toBeGreaterThan(1400);
  child.kill("SIGKILL");
  await closed;
  const kept = await readRecording(file, ["note.given"]);
  expect(kept.length).toBeGreaterThan(0);
  expect((printed.at(-1)?.at ?? 0) - (printed[kept.length]?.at ?? Infinity)).toBeLessThan(1000);
});

test("a disk that takes no more costs the tail, is reported once, and the session goes on", async () => {
  const { file, printed, closed } = startWriting("160");
  expect(await closed).toEqual([0, null]);
  const faults = printed.filter(({ topic }) => topic === "fault");
  expect(faults.map(({ data }) => data.message)).toEqual([expect.stringContaining("is no longer written")]);
  expect(printed.at(-1)?.topic).toBe("note.given");
  expect((await readRecording(file, ["note.given"])).length).toBeGreaterThan(0);
});
