import { createWriteStream } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { HEARING_RATE } from "../../contracts/audio.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { csvText } from "../../io/csv-text.ts";
import { encodeWav } from "../../io/wav.ts";
import { type Speaker, soundBetween, speakersOf } from "../../storage/recording/media.ts";
import { type RecordingFile, withRecording } from "../../storage/recording.ts";
import type { Marks } from "../study/coding/marks.ts";
import { anonymise, renamerFor } from "./anonymise.ts";
import { elanOf } from "./elan.ts";
import { onsetShiftMs, SEARCH_MS } from "./onset.ts";
import { isTable, marksOn } from "./sources.ts";
import { type Story, storyOf } from "./story.ts";
import { type Row, tablesOf, tablesOfMarks, tidy } from "./tables.ts";
import { transcriptOf, webVttOf } from "./transcript.ts";

export interface ExportOptions {
  folder: string;
  anonymous?: boolean;
  /** To be replaced, besides those that the robot knew. */
  names?: readonly string[];
}

type Pieces = Iterable<string | Buffer> | AsyncIterable<string | Buffer>;

const VERSION = 1;
const RATES = { person: HEARING_RATE, robot: 24_000 };
const BLOCK_MS = 60_000;
const WAV_HEADER = 44;
const MOST_WAV_BYTES = 2 ** 32 - 1;
const ROWS_AT_A_TIME = 1000;

/** Each row begins with its source's name, so that the tables of many can be stacked. */
async function* csvOf(source: string, rows: Iterable<Row> | AsyncIterable<Row>): AsyncGenerator<string> {
  let batch: Row[] = [];
  let count = 0;
  // Only the file's start has a byte order mark.
  const textOf = (): string => csvText(batch).slice(count > batch.length ? 1 : 0);
  for await (const row of rows) {
    if (batch.push([count++ === 0 ? "source" : source, ...row]) < ROWS_AT_A_TIME) continue;
    yield textOf();
    batch = [];
  }
  yield textOf();
}

/** From 0 on the session's clock, so that a time in any table is the same time in the sound. */
async function* wavOf(recording: RecordingFile, who: Speaker): AsyncGenerator<Buffer> {
  const [rate, endMs] = [RATES[who], Math.ceil(recording.endMs)];
  const bytes = (2 * endMs * rate) / 1000;
  const header = encodeWav({ samples: new Float32Array(), rate });
  // Past a day the sizes do not fit, and readers take the largest to mean "to the end of the file".
  header.writeUInt32LE(Math.min(MOST_WAV_BYTES, bytes + WAV_HEADER - 8), 4);
  header.writeUInt32LE(Math.min(MOST_WAV_BYTES, bytes), WAV_HEADER - 4);
  yield header;
  for (let fromMs = 0; fromMs < endMs; fromMs += BLOCK_MS) {
    const toMs = Math.min(endMs, fromMs + BLOCK_MS);
    yield encodeWav(await soundBetween(recording, [who], { fromMs, toMs, rate })).subarray(WAV_HEADER);
  }
}

async function* posesOf(recording: RecordingFile): AsyncGenerator<Row> {
  yield ["at_ms", "x_m", "y_m", "yaw_rad", "pan_rad", "tilt_rad", "holding"];
  for await (const { at, data } of recording.events({ topics: ["robot.moved"] }))
    yield [
      tidy(at),
      data.pose.x,
      data.pose.y,
      data.pose.yawRad,
      data.head.panRad,
      data.head.tiltRad,
      data.holding,
    ];
}

async function* gazeSamplesOf(recording: RecordingFile): AsyncGenerator<Row> {
  yield ["at_ms", "tracker", "view_x", "view_y"];
  for await (const { data } of recording.events({ topics: ["gaze.sampled"] }))
    for (const { atMs, point } of data.samples) yield [tidy(atMs), data.tracker, point?.[0], point?.[1]];
}

/** With each of the person's onsets moved to where the sound has it, if there is sound. */
async function alignedStoryOf(recording: RecordingFile): Promise<Story> {
  const story = await storyOf(recording);
  if (!speakersOf(recording).includes("person")) return story;
  for (const one of story.speech.filter(
    ({ speaker, startMs, endMs }) => speaker === "person" && endMs > startMs,
  )) {
    const around = { fromMs: one.startMs - SEARCH_MS, toMs: one.startMs + SEARCH_MS, rate: RATES.person };
    const startMs = one.startMs + onsetShiftMs(await soundBetween(recording, ["person"], around));
    if (startMs < one.endMs) one.startMs = startMs;
  }
  story.speech.sort((a, b) => a.startMs - b.startMs);
  return story;
}

async function filesOf(
  recording: RecordingFile,
  story: Story,
  source: string,
  marks: Marks[],
): Promise<Record<string, Pieces>> {
  const { header, channels, isWhole } = recording;
  const speakers = speakersOf(recording);
  const tables = {
    ...tablesOf(story, marks),
    ...(channels.includes("robot.moved") && { poses: posesOf(recording) }),
    ...(channels.includes("gaze.sampled") && { "gaze-samples": gazeSamplesOf(recording) }),
  };
  return {
    "about.json": [`${JSON.stringify({ version: VERSION, source, isWhole, recording: header }, null, 2)}\n`],
    ...Object.fromEntries(Object.entries(tables).map(([name, rows]) => [`${name}.csv`, csvOf(source, rows)])),
    "transcript.txt": [transcriptOf(story)],
    "transcript.vtt": [webVttOf(story)],
    "annotations.eaf": [
      elanOf(
        story,
        marks,
        new Date(header.originMs),
        speakers.map((who) => `${who}.wav`),
      ),
    ],
    ...Object.fromEntries(speakers.map((who) => [`${who}.wav`, wavOf(recording, who)])),
  };
}

/** Writes a recording's tables, transcripts, ELAN file and sound, or a coded table's marks, into an empty folder. */
export async function exportRecording(file: string, { folder, anonymous, names = [] }: ExportOptions) {
  const marks = await marksOn(file);
  const name = basename(file).replace(/\.\w+$/, "");

  async function prepare(): Promise<void> {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    // Otherwise an anonymous export could end up beside the voices of an earlier one.
    if ((await readdir(folder)).length > 0)
      throw new InputError(`${folder} is not empty. Give a new folder with --out.`);
  }
  async function write(files: Record<string, Pieces>): Promise<string[]> {
    for (const [name, pieces] of Object.entries(files))
      await pipeline(pieces, createWriteStream(join(folder, name), { mode: 0o600 }));
    return Object.keys(files);
  }
  async function all(recording: RecordingFile): Promise<{ files: string[]; names?: number }> {
    await prepare();
    // A study gives every participant's recordings the same names.
    const source = [recording.header.about.participant ?? [], name].flat().join("/");
    const story = await alignedStoryOf(recording);
    if (!anonymous) return { files: await write(await filesOf(recording, story, source, marks)) };
    const renamer = await renamerFor(recording, names);
    const copy = "anonymous.mcap";
    await anonymise(recording, join(folder, copy), renamer);
    const files = await withRecording(join(folder, copy), async (clean) =>
      write(await filesOf(clean, renamer.within(story), renamer.within(source), renamer.within(marks))),
    );
    return { files: [copy, ...files], names: renamer.count };
  }

  try {
    if (!isTable(file)) return await withRecording(file, all);
    if (marks.length === 0) throw new InputError(`Nobody has coded ${file}. Open it with "review" first.`);
    await prepare();
    return {
      files: await write({ "themes.csv": csvOf(name, tablesOfMarks(marks).themes ?? []) }),
      names: undefined,
    };
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new InputError(
      `${folder} cannot be written: ${messageOf(error)}. Check its permissions, and the free space.`,
    );
  }
}
