import type { Writable } from "node:stream";
import type { Picture } from "../../contracts/vision.ts";
import { createQueue } from "../../core/queue.ts";
import type { Sink } from "../capture.ts";
import type { FfmpegInput } from "../ffmpeg.ts";
import { readPictures, readSound, type Stamped, type VideoSize } from "../ffmpeg-streams.ts";
import type { RtspSession } from "./client.ts";
import { matroskaBlock, matroskaHead } from "./matroska.ts";
import { unpackerFor } from "./payloads.ts";
import type { Media } from "./sdp.ts";
import type { Packet } from "./track.ts";

/** Several seconds of a scene camera. */
const MOST_BACKLOG_BYTES = 8e6;
/** Ten seconds of the fastest tracker's gaze. */
const MOST_WAITING = 2000;
/** Without these ffmpeg studies the stream for seconds, and then holds a frame back for each thread. */
const AT_ONCE = ["-probesize", "32", "-analyzeduration", "0", "-threads", "1", "-copyts"];

async function decode<T>(
  session: RtspSession,
  media: Media,
  read: (input: FfmpegInput) => AsyncIterable<Stamped<T>>,
  sink: Sink<T>,
): Promise<void> {
  const unpacker = unpackerFor(media);
  const remedy = "Set the device to H.264 video and AAC or G.711 sound.";
  if (!unpacker) throw new Error(`Its ${media.kind} is ${media.encoding}, which is not read. ${remedy}`);
  let stdin: Writable | undefined;
  const track = session.receive(media, (packet) => {
    if (!stdin?.writable) return;
    for (const { data, ms } of unpacker.unpack(packet)) stdin.write(matroskaBlock(data, ms));
    if (stdin.writableLength > MOST_BACKLOG_BYTES)
      throw new Error("This computer cannot decode the stream as fast as it comes. Lower its resolution.");
  });
  const input: FfmpegInput = {
    args: [...AT_ONCE, "-f", "matroska", "-i", "pipe:0"],
    name: `The ${media.kind}`,
    remedy,
    feed(pipe) {
      stdin = pipe;
      pipe.write(matroskaHead(unpacker.codec));
    },
  };
  // Pictures and sound from before the first sender report are dropped: they would be stale by then.
  for await (const { value, ms } of read(input)) {
    const time = track.captured(ms);
    if (time) sink(value, time);
  }
}

export function mediaOf({ media }: RtspSession, kind: "video" | "audio" | "application"): Media | undefined {
  return media.find((one) => one.kind === kind);
}

async function required(
  session: RtspSession,
  kind: Parameters<typeof mediaOf>[1],
  run: (media: Media) => Promise<void>,
) {
  const media = mediaOf(session, kind);
  if (!media) throw new Error(`The stream has no ${kind} track. Check the device's settings.`);
  await run(media);
}

/** Like the two below, it is called before `play` and lasts as long as the link. */
export function receivePictures(session: RtspSession, size: VideoSize, sink: Sink<Picture>): Promise<void> {
  const read = (input: FfmpegInput) => readPictures(input, size, session.link.signal);
  return required(session, "video", (media) => decode(session, media, read, sink));
}

export function receiveSound(session: RtspSession, sink: Sink<Float32Array>): Promise<void> {
  const read = (input: FfmpegInput) => readSound(input, session.link.signal);
  return required(session, "audio", (media) => decode(session, media, read, sink));
}

/** The payloads of the first application track. Those from before the first sender report wait for it. */
export function receiveData(session: RtspSession, sink: Sink<Buffer>): Promise<void> {
  return required(session, "application", async (media) => {
    const { signal } = session.link;
    const packets = createQueue<Packet>(MOST_WAITING);
    signal.addEventListener("abort", () => packets.close(), { once: true });
    const track = session.receive(media, packets.push);
    const waiting: Packet[] = [];
    for await (const packet of packets) {
      if (waiting.push(packet) > MOST_WAITING) waiting.shift();
      if (!track.captured(packet.ms)) continue;
      for (const { payload, ms } of waiting.splice(0)) {
        const time = track.captured(ms);
        if (time) sink(payload, time);
      }
    }
  });
}
