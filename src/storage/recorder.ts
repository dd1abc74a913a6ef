import { randomUUID } from "node:crypto";
import { type Audio, durationMs, HEARING_RATE } from "../contracts/audio.ts";
import type { Outside, RecordOptions } from "../contracts/recording.ts";
import { TOPICS, type TopicTable } from "../contracts/topics.ts";
import type { Clock } from "../core/clock.ts";
import { messageOf } from "../core/errors.ts";
import type { Part } from "../core/part.ts";
import type { Event, Timeline, Topic } from "../core/timeline.ts";
import { encodeJpeg } from "../io/image-file.ts";
import { AUDIO, CAMERA, checkDate, ROBOT_VOICE, SHOWN, VERSION } from "./recording/format.ts";
import { channelOf, LOG, logOf, POSES, poseOf, soundOf, stampOf } from "./recording/foxglove.ts";
import { createPlayed } from "./recording/played.ts";
import { createLiveFile } from "./recording/sink.ts";
import { createWriter, type Writer } from "./recording/writer.ts";

export interface RecorderOptions extends RecordOptions {
  /** Left out, only the shared ones. */
  topics?: TopicTable;
  /** The date at which the session's clock read 0. */
  originMs?: number;
  outsideOf?(event: Event): Outside | undefined;
  /** Told, besides the timeline, when the file can no longer be written. */
  onFailure?(message: string): void;
}

/** Half of the second that a crash may cost, which leaves the other half for a late timer. */
const FLUSH_MS = 500;
const VIDEO = { everyMs: 200, side: 640 };
/** The workbench's solids can be worked out again, and a forgetting must leave no trace. */
const NEVER: readonly Topic[] = ["workbench.posed", "person.forgotten"];
/** Their words are kept, and their pictures are taken out. */
const ILLUSTRATED: readonly Topic[] = ["brain.told", "reply.cued", "picture.shown", "plan.pictured"];
const MEDIA: readonly Topic[] = ["audio.heard", "audio.play", "camera.framed"];
const PICTURE = /^data:image\/(\w+);base64,/;

/** Writes a session to an MCAP file. If the disk fails, it reports a fault and the session goes on. */
export function createRecorder(options: RecorderOptions): Part & { close(): Promise<void> } {
  const { file, about = {}, originMs = Date.now(), outsideOf, onFailure } = options;
  const { audio = false, video = false, gaze = false } = options.consent ?? {};
  const keepUntil = options.keepUntil && checkDate(options.keepUntil);
  const header = {
    version: VERSION,
    id: randomUUID(),
    originMs,
    consent: { audio, video, gaze },
    keepUntil,
    about,
  };
  let writer: Writer | undefined = createWriter(createLiveFile(file), header);
  let session: { clock: Clock; timeline: Timeline } | undefined;
  let flushedMs = 0;
  let timer: NodeJS.Timeout | undefined;
  const cameras = new Map<string, { atMs: number; work?: Promise<void> }>();
  const now = (): number => session?.clock.now() ?? 0;

  function giveUp(open: Writer, error: unknown): void {
    writer = undefined;
    open.abandon();
    const message = `${file} is no longer written, and holds the session only up to here: ${messageOf(error)}. Free some space, and record to a new file.`;
    session?.timeline.publish("fault", { part: "recorder", message });
    onFailure?.(message);
  }

  function guarded(write: (writer: Writer) => void): void {
    const open = writer;
    if (!open) return;
    try {
      write(open);
    } catch (error) {
      giveUp(open, error);
    }
  }

  function show(topic: string, atMs: number, message: object, seenMs = now()): void {
    const json = JSON.stringify({ timestamp: stampOf(originMs, atMs), ...message });
    guarded((to) => to.add(channelOf(topic), atMs, seenMs, json));
  }
  const sound = (name: string, heard: Audio, startMs: number): void =>
    show(AUDIO + name, startMs, soundOf(heard));
  const played = createPlayed((piece, startMs) => sound(ROBOT_VOICE, piece, startMs));

  function flush(): void {
    flushedMs = now();
    played.advance(flushedMs);
    guarded((to) => to.flush());
  }

  function film({ data: { camera, picture }, at }: Event<"camera.framed">): void {
    const last = cameras.get(camera);
    if (last && (last.work || at - last.atMs < VIDEO.everyMs * 0.9)) return;
    const shot: { atMs: number; work?: Promise<void> } = { atMs: at };
    cameras.set(camera, shot);
    shot.work = session?.clock
      .hold(encodeJpeg(picture, VIDEO.side))
      .then((jpeg) =>
        show(CAMERA + camera, at, { frame_id: camera, format: "jpeg", data: jpeg.toString("base64") }),
      )
      // A frame that cannot be encoded is reported by whatever tries to look at it.
      .catch(() => {})
      .finally(() => {
        shot.work = undefined;
      });
  }

  function keep(event: Event): void {
    const { seq, ...rest } = event;
    const { topic, at, seenAt } = event;
    const json = JSON.stringify({ seq, ...rest, outside: outsideOf?.(event) }, (key, value: unknown) => {
      if (key === "mask" && topic === "objects.tracked") return undefined;
      if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
      if (typeof value === "bigint") return `${value}`;
      const picture = typeof value === "string" && key !== "text" && PICTURE.exec(value);
      if (!picture) return value;
      const data = value.slice(picture[0].length);
      if (video) show(CAMERA + SHOWN, at, { frame_id: SHOWN, format: picture[1], data }, seenAt);
      return "";
    });
    guarded((to) => to.add(channelOf(topic), at, seenAt, json));
    const line = logOf(event);
    if (line) show(LOG, at, line, seenAt);
    if (event.topic === "robot.moved") show(POSES, at, poseOf(event.data.pose), seenAt);
  }

  function record(event: Event): void {
    if (!writer) return;
    if (event.topic === "audio.heard") {
      const heard = { samples: event.data.samples, rate: HEARING_RATE };
      if (audio) sound(`heard/${event.source}`, heard, event.at - durationMs(heard));
    } else if (event.topic === "audio.play") {
      if (audio) played.play(event.data, event.seenAt);
    } else if (event.topic === "camera.framed") {
      if (video) film(event);
    } else if (event.topic !== "gaze.sampled" || gaze) keep(event);
    if (event.topic === "audio.flush") played.flush(event.seenAt);
    // A virtual clock outruns the timer.
    if (event.seenAt - flushedMs >= 1.5 * FLUSH_MS) flush();
  }

  return {
    name: "recorder",
    start({ clock, timeline, signal }) {
      session = { clock, timeline };
      const table = options.topics ?? TOPICS;
      const topics = (Object.keys(table) as Topic[]).filter((topic) =>
        table[topic]?.privacy === "media"
          ? [...ILLUSTRATED, ...MEDIA].includes(topic)
          : !NEVER.includes(topic),
      );
      const earlier = topics.flatMap((topic) => timeline.between(topic, -Infinity, Infinity));
      for (const event of earlier.sort((a, b) => a.seq - b.seq)) record(event);
      flush();
      timeline.on(topics, record, signal);
      timer = setInterval(flush, FLUSH_MS).unref();
    },
    async close() {
      clearInterval(timer);
      await Promise.all(cameras.values().map(({ work }) => work));
      played.flush(now());
      const last = writer;
      writer = undefined;
      if (last) await Promise.try(last.end).catch((error) => giveUp(last, error));
    },
  };
}
