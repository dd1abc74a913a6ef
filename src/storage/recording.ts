import { closeSync, createReadStream, openSync, writeSync } from "node:fs";
import { McapStreamReader, McapWriter } from "@mcap/core";
import { InputError, messageOf } from "../core/errors.ts";
import type { Part } from "../core/part.ts";
import type { Event, Topic } from "../core/timeline.ts";
import { TOPICS } from "../vocabulary/topics.ts";

const PROFILE = "rapport";
const VERSION = 1;
/** Besides sound and pictures: masks, the workbench's solids, and samples that come hundreds of times a second. */
const BULKY: Topic[] = ["objects.tracked", "gaze.sampled", "workbench.posed", "person.forgotten"];
const MOST_EVENTS = 5_000_000;

/** Writes every event but sound and pictures to an MCAP file. Each is on disk at once, so a crash loses none. */
export function createRecorder(
  file: string,
  about: Record<string, string>,
): Part & { close(): Promise<void> } {
  let handle: number;
  try {
    handle = openSync(file, "wx", 0o600);
  } catch (error) {
    const exists = (error as NodeJS.ErrnoException).code === "EEXIST";
    throw new InputError(
      exists
        ? `${file} exists, and a recording is never overwritten. Give another name.`
        : `${file} cannot be written: ${messageOf(error)}. Give a file in a folder that you can write to.`,
    );
  }
  let position = 0n;
  const writer = new McapWriter({
    useChunks: false,
    writable: {
      position: () => position,
      async write(bytes) {
        for (let at = 0; at < bytes.length; ) at += writeSync(handle, bytes, at);
        position += BigInt(bytes.length);
      },
    },
  });
  const channels = new Map<string, number>();
  const startedNs = BigInt(Date.now()) * 1_000_000n;
  const nanoseconds = (ms: number): bigint => startedNs + BigInt(Math.round(ms * 1e6));
  let last = writer.start({ profile: PROFILE, library: PROFILE }).then(() =>
    writer.addMetadata({
      name: PROFILE,
      metadata: new Map(Object.entries({ ...about, version: `${VERSION}` })),
    }),
  );
  let isOpen = true;

  async function write(event: Event, json: string): Promise<void> {
    const { topic, seq, at, seenAt } = event;
    const channelId =
      channels.get(topic) ??
      (await writer.registerChannel({ topic, schemaId: 0, messageEncoding: "json", metadata: new Map() }));
    channels.set(topic, channelId);
    await writer.addMessage({
      channelId,
      sequence: seq,
      logTime: nanoseconds(seenAt),
      publishTime: nanoseconds(at),
      data: new TextEncoder().encode(json),
    });
  }

  return {
    name: "recorder",
    start({ timeline, signal }) {
      const topics = (Object.keys(TOPICS) as Topic[]).filter(
        (topic) => TOPICS[topic].privacy !== "media" && !BULKY.includes(topic),
      );
      const fail = (error: unknown): void => {
        if (isOpen)
          timeline.publish("fault", {
            part: "recorder",
            message: `${file} is no longer written: ${messageOf(error)}`,
          });
        isOpen = false;
      };
      const record = (event: Event): void => {
        const json = JSON.stringify(event);
        last = last.then(() => (isOpen ? write(event, json) : undefined)).catch(fail);
      };
      const earlier = topics.flatMap((topic) => timeline.between(topic, -Infinity, Infinity));
      for (const event of earlier.sort((a, b) => a.seq - b.seq)) record(event);
      timeline.on(topics, record, signal);
    },
    async close() {
      await last;
      if (isOpen) await writer.end();
      isOpen = false;
      closeSync(handle);
    },
  };
}

/** The events of a recording, in order. One that was cut off gives those that it has. */
export async function readRecording(file: string): Promise<Event[]> {
  const reader = new McapStreamReader({ validateCrcs: false });
  const events: Event[] = [];
  let version: number | undefined;
  try {
    for await (const chunk of createReadStream(file)) {
      reader.append(chunk);
      for (let record = reader.nextRecord(); record; record = reader.nextRecord()) {
        if (record.type === "Metadata" && record.name === PROFILE)
          version = Number(record.metadata.get("version"));
        if (record.type === "Message" && version === VERSION)
          events.push(JSON.parse(new TextDecoder().decode(record.data)));
      }
      if (events.length > MOST_EVENTS) throw new Error(`it has over ${MOST_EVENTS} events`);
    }
  } catch (error) {
    throw new InputError(
      `${file} cannot be read as a recording: ${messageOf(error)}. Give a file that --record wrote.`,
    );
  }
  if (version === undefined)
    throw new InputError(`${file} is no recording of Rapport's. Give a file that --record wrote.`);
  if (version !== VERSION)
    throw new InputError(
      `${file} is of version ${version}, and this Rapport reads version ${VERSION}. Update Rapport.`,
    );
  return events;
}
