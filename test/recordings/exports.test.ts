import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { decodeWav } from "../../src/io/wav.ts";
import { type ExportOptions, exportRecording } from "../../src/research/recording/export.ts";
import { readRecording } from "../../src/storage/recording.ts";
import { scratchFolder } from "../support/wired.ts";
import { record, recordTalk, replayed, SCRIPTED } from "./rig.ts";

const ALL = { consent: { audio: true, video: true, gaze: true } };
const PYTHON = process.env.ROBOTS_PYTHON;

function lacksPython(): boolean {
  const missing = "Set ROBOTS_PYTHON to a Python with mcap, jsonschema and pympi-ling.";
  if (!PYTHON && process.env.CI) throw new Error(missing);
  if (!PYTHON) process.stderr.write(`Skipped. ${missing}\n`);
  return !PYTHON;
}

async function exported(file: string, options: Partial<ExportOptions> = {}) {
  const folder = scratchFolder();
  await exportRecording(file, { folder, ...options });
  const read = (name: string): Buffer => readFileSync(join(folder, name));
  return {
    folder,
    read,
    rows: (name: string) => parse<Record<string, string>>(read(name), { bom: true, columns: true }),
  };
}

test.each([0, 2500])(
  "speech starts where the exported sound does, with a recogniser that takes %i ms",
  async (delayMs) => {
    const { read, rows } = await exported(await recordTalk(delayMs, ALL));
    const speech = rows("speech.csv");
    expect(speech.map(({ speaker }) => speaker)).toEqual(["person", "robot"]);
    for (const { speaker, start_ms } of speech) {
      const { samples, rate } = decodeWav(read(`${speaker}.wav`));
      const onsetMs = (1000 * samples.findIndex((one) => one > 0.01)) / rate;
      expect(Math.abs(onsetMs - Number(start_ms))).toBeLessThan(50);
    }
    expect(Number(speech[1]?.start_ms)).toBeGreaterThan(1713 + delayMs);
    expect(rows("gaze-samples.csv")).toMatchObject([{ source: "trial", view_x: "0.25" }]);
  },
);

test.skipIf(lacksPython())("Python's mcap and pympi read the recording and the ELAN file", async () => {
  const file = await recordTalk(0, { ...ALL, keepUntil: "2040-01-01" }, 'hello <b> & "you"');
  const intervals = [0, 500].map((startMs) => ({ code: "slippage", startMs, endMs: 900 }));
  writeFileSync(
    `${file}.kb.marks.json`,
    JSON.stringify({ version: 1, coder: "kb", scheme: "coordination", intervals }),
  );
  const args = [
    join(import.meta.dirname, "readers.py"),
    file,
    join((await exported(file)).folder, "annotations.eaf"),
  ];
  const { schemas, counts, metadata, tiers } = JSON.parse(
    (await promisify(execFile)(`${PYTHON}`, args)).stdout,
  );
  const shown = ["CompressedImage", "Log", "PoseInFrame", "RawAudio"].map((name) => `foxglove.${name}`);
  expect(schemas).toEqual([...shown, "rapport.Event"]);
  expect(new Set(counts).size).toBe(1);
  expect(metadata.rapport).toMatchObject({ keepUntil: "2040-01-01", audio: "true" });
  expect(tiers.person).toEqual([[expect.closeTo(1013, -2), expect.any(Number), 'hello <b> & "you"']]);
  expect([tiers["codes by kb"], tiers["codes by kb 2"]]).toEqual([
    [[0, 900, "slippage"]],
    [[500, 900, "slippage"]],
  ]);
});

test("a participant's text stays text, and a folder that is in use is refused", async () => {
  const file = await record(SCRIPTED, ({ ask }) => ask('=SUM(A1,"x")').then(() => ask("größer\n--> <i>")));
  const { folder, rows, read } = await exported(file);
  const texts = rows("speech.csv").flatMap(({ speaker, text }) => (speaker === "person" ? text : []));
  expect(texts).toEqual(['\'=SUM(A1,"x")', "größer\n'--> <i>"]);
  expect(`${read("transcript.vtt")}`).toContain("<v person>größer --&gt; &lt;i&gt;\n");
  await expect(exportRecording(file, { folder })).rejects.toThrow("is not empty");
});

test("an anonymous export has no sound, no picture and no name", async () => {
  const talk = await exported(await recordTalk(0, ALL), { anonymous: true });
  expect(readdirSync(talk.folder).filter((name) => name.endsWith(".wav"))).toEqual([]);
  expect(`${talk.read("anonymous.mcap")}`).not.toMatch(/\/audio\/|\/camera\//);

  const file = await record({ ...SCRIPTED, memory: { person: "Ada Lovelace" } }, async ({ session, ask }) => {
    session.timeline.publish("person.changed", { change: "recognised", id: "p1", name: "Jörg" });
    await ask("hello, ADA LOVELACE here with Jörgs and Grace's adapter");
  });
  const { folder, read } = await exported(file, { anonymous: true, names: ["grace"] });
  const copy = join(folder, "anonymous.mcap");
  expect(`${read("transcript.txt")}`).toContain("hello, Person2 here with Person3s and Person1's adapter");
  const texts = readdirSync(folder)
    .filter((name) => name !== "anonymous.mcap")
    .map(read);
  expect([...texts, JSON.stringify(await readRecording(copy))].join()).not.toMatch(
    /\bada\b|lovelace|jörg|grace/i,
  );
  await expect(replayed(copy)).rejects.toThrow("give the original");
});
