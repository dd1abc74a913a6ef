import { closeSync, openSync } from "node:fs";
import { setImmediate as breathe } from "node:timers/promises";
import type { Range, Recorded, Recording, RecordingHeader } from "../contracts/recording.ts";
import { InputError, messageOf } from "../core/errors.ts";
import type { Topic } from "../core/timeline.ts";
import { type Contents, contentsOf, messagesOf } from "./recording/contents.ts";
import { headerOf, msOf } from "./recording/format.ts";

export interface RawMessage {
  topic: string;
  atMs: number;
  seenMs: number;
  json: string;
}

export interface RecordingFile extends Recording {
  file: string;
  /** Every channel that holds something, media included. */
  channels: string[];
  /** In the order in which they arrived. */
  messages(wants: (channel: string) => boolean, range?: Range): AsyncIterable<RawMessage>;
}

/** How far from the time at which it happened something may arrive, and still be found by that time. */
const LATE_MS = 10_000;
const EARLY_MS = 1000;
const CHUNKS_AT_A_TIME = 256;
const MOST_EVENTS = 5_000_000;

const unreadable = (file: string, error: unknown): InputError =>
  error instanceof InputError
    ? error
    : new InputError(
        `${file} cannot be read as a recording: ${messageOf(error)}. Give a file that --record wrote.`,
      );

function open(file: string, isHeaderOnly: boolean): Contents & { handle: number; header: RecordingHeader } {
  let handle: number | undefined;
  try {
    handle = openSync(file, "r");
    const contents = contentsOf(handle, isHeaderOnly);
    return { ...contents, handle, header: headerOf(file, contents.metadata) };
  } catch (error) {
    if (handle !== undefined) closeSync(handle);
    throw unreadable(file, error);
  }
}

/** It takes the same time however long the recording is. */
export function readHeader(file: string): RecordingHeader {
  const { handle, header } = open(file, true);
  closeSync(handle);
  return header;
}

/** One that was cut off gives what it has. The caller closes it. */
export async function openRecording(file: string): Promise<RecordingFile> {
  const { handle, header, topics, chunks, isWhole } = open(file, false);
  const timeOf = (nanoseconds: bigint): number => msOf(header.originMs, nanoseconds);
  let isOpen = true;

  async function* messages(
    wants: (channel: string) => boolean,
    { fromMs = -Infinity, toMs = Infinity }: Range = {},
  ): AsyncGenerator<RawMessage> {
    const wanted = new Map([...topics].filter(([, topic]) => wants(topic)));
    const places = chunks.filter(
      ({ channels, start, end }) =>
        (channels.length === 0 || channels.some((id) => wanted.has(id))) &&
        timeOf(end) >= fromMs - EARLY_MS &&
        timeOf(start) <= toMs + LATE_MS,
    );
    // Lanes overlap in time, so a message waits here until no later chunk can hold an earlier one.
    const waiting: (RawMessage & { seq: number })[] = [];
    for (const [index, place] of places.entries()) {
      if (index % CHUNKS_AT_A_TIME === CHUNKS_AT_A_TIME - 1) await breathe();
      if (!isOpen) throw new Error(`${file} was closed while it was read.`);
      try {
        for (const { channel, logTime, publishTime, data } of messagesOf(handle, place)) {
          const [topic, atMs] = [wanted.get(channel), timeOf(publishTime)];
          if (topic === undefined || atMs < fromMs || atMs > toMs) continue;
          const json = data.toString();
          const seq = Number(/^\{"seq":(\d+)/.exec(json)?.[1] ?? 0);
          waiting.push({ topic, atMs, seenMs: timeOf(logTime), json, seq });
        }
      } catch (error) {
        // A power cut can leave the last chunks with their length and without their bytes.
        if (isWhole || place.end < (chunks.at(-1)?.start ?? 0n) - 2_000_000_000n)
          throw new InputError(
            `${file} is damaged at byte ${place.offset}: ${messageOf(error)}. Use a copy.`,
          );
      }
      waiting.sort((a, b) => a.seenMs - b.seenMs || a.seq - b.seq);
      const next = places[index + 1];
      const nextMs = next ? timeOf(next.start) : Infinity;
      yield* waiting.splice(0, waiting.findLastIndex(({ seenMs }) => seenMs < nextMs) + 1);
    }
  }

  return {
    file,
    header,
    isWhole,
    messages,
    channels: [...topics.values()],
    startMs: chunks[0] ? timeOf(chunks[0].start) : 0,
    endMs: chunks.reduce((latest, { end }) => Math.max(latest, timeOf(end)), 0),
    async *events<T extends Topic>({ topics: named, ...range }: Range & { topics?: readonly T[] } = {}) {
      const wants = (channel: string): boolean => named?.includes(channel as T) ?? !channel.startsWith("/");
      try {
        for await (const { json } of messages(wants, range)) yield JSON.parse(json) as Recorded<T>;
      } catch (error) {
        throw error instanceof SyntaxError ? unreadable(file, error) : error;
      }
    },
    close() {
      if (isOpen) closeSync(handle);
      isOpen = false;
    },
  };
}

export async function withRecording<T>(
  file: string,
  use: (recording: RecordingFile) => Promise<T>,
): Promise<T> {
  const recording = await openRecording(file);
  try {
    return await use(recording);
  } finally {
    recording.close();
  }
}

/** The events of a recording, all at once. */
export function readRecording<T extends Topic = Topic>(
  file: string,
  topics?: readonly T[],
): Promise<Recorded<T>[]> {
  return withRecording(file, async (recording) => {
    const events: Recorded<T>[] = [];
    for await (const event of recording.events({ topics }))
      if (events.push(event) > MOST_EVENTS) throw unreadable(file, `it has over ${MOST_EVENTS} events`);
    return events;
  });
}
