import type { Writable } from "node:stream";
import { type EchoCanceller, SPEAKER_RATE } from "../../contracts/audio.ts";
import { InputError } from "../../core/errors.ts";
import type { Part } from "../../core/part.ts";
import type { Scope } from "../../core/tool.ts";
import { follow, type Sink, watched } from "../../io/capture.ts";
import { createClockAlignment } from "../../io/clock-alignment.ts";
import { runFfmpeg } from "../../io/ffmpeg.ts";
import { readSound } from "../../io/ffmpeg-streams.ts";
import { keepConnected, type Link } from "../../io/reconnect.ts";
import { openRtsp } from "../../io/rtsp/client.ts";
import { receiveSound } from "../../io/rtsp/receivers.ts";
import { type Device, deviceFor, inputArgs, LIST_REMEDY, outputArgs } from "./devices.ts";
import { startDuplex } from "./duplex.ts";
import { pulseDevices, type Side, watchPulseDevice } from "./pulse.ts";

export interface HeadlessOptions {
  input?: string;
  output?: string;
  /** How many channels a microphone array has, and which of them to hear. */
  channels: number;
  channel: number;
  canceller?: EchoCanceller;
}

const isStream = (input: string): boolean => /^rtsp:\/\//i.test(input);

/** Runs `work` while the device is there. A sound server opens its default in place of one that is not. */
async function using(link: Link, device: Device, side: Side, work: () => Promise<void>): Promise<void> {
  if (device.system !== "pulse") return work();
  const present = await pulseDevices(side);
  if (!present)
    throw new Error("pactl reaches no sound server. Start PulseAudio or PipeWire, or name an alsa: device.");
  if (!present.includes(device.name)) throw new Error(`${device.name} is not there. ${LIST_REMEDY}`);
  return link.all([watchPulseDevice(side, device.name, link.signal), work()]);
}

async function record(
  link: Link,
  input: Device | string,
  options: HeadlessOptions,
  sink: Sink<Float32Array>,
): Promise<void> {
  const heard = watched(link, "sound", 20, sink);
  if (typeof input === "string") {
    const stream = await openRtsp(input, link, createClockAlignment());
    return link.all([receiveSound(stream, heard), stream.play()]);
  }
  const source = { args: inputArgs(input, options.channels), name: input.name, remedy: LIST_REMEDY };
  return using(link, input, "source", () =>
    follow(link, readSound(source, link.signal, options.channel), heard),
  );
}

function play(link: Link, device: Device, feed: (stdin: Writable) => void): Promise<void> {
  const args = [
    "-probesize",
    "32",
    "-analyzeduration",
    "1",
    "-f",
    "f32le",
    "-ar",
    `${SPEAKER_RATE}`,
    "-ac",
    "1",
    "-i",
    "pipe:0",
  ];
  const input = { args, feed, name: device.name, remedy: LIST_REMEDY };
  return using(link, device, "sink", async () => {
    await Array.fromAsync(
      runFfmpeg(input, ["-ac", "2", ...(outputArgs(device) ?? []), "-f", "null"], link.signal),
    );
    throw new Error(`${device.name} has stopped.`);
  });
}

/** The machine's own microphone and speaker, or a stream, with no browser. One that is lost is waited for. */
export function createHeadlessAudio(options: HeadlessOptions): Part {
  async function start(scope: Scope): Promise<void> {
    const { input, output } = options;
    const microphone = input && (isStream(input) ? input : await deviceFor(input, "source"));
    const speaker = output && (await deviceFor(output, "sink"));
    if (speaker && !outputArgs(speaker))
      throw new InputError(
        "ffmpeg cannot play sound on Windows. Leave audio.output out, and hear the robot through the console.",
      );

    let pipe: Writable | undefined;
    // What a stalled device cannot take now is dropped, and not played late.
    const write = (samples: Float32Array): unknown =>
      pipe?.writable && !pipe.writableNeedDrain && pipe.write(samples);
    const duplex = startDuplex(scope, write, options.canceller);
    const complaints = new Map<string, string>();
    const complain = (part: string, message: string): void => {
      if (complaints.get(part) !== message)
        scope.timeline.publish(
          "fault",
          { part, message, ...(part === "microphone" && { lost: part }) },
          { source: part },
        );
      complaints.set(part, message);
    };

    if (speaker) {
      const feed = (stdin: Writable): void => {
        pipe = stdin;
      };
      void keepConnected(
        scope,
        (link) => play(link, speaker, feed),
        (why) => complain("speaker", why),
      );
    }
    if (!microphone) return;
    void keepConnected(
      scope,
      (link) =>
        record(link, microphone, options, (samples, { at }) => {
          complaints.delete("microphone");
          if (!link.signal.aborted) duplex.hear(samples, at);
        }),
      (why) => {
        duplex.close();
        complain("microphone", why);
      },
    );
  }
  return { name: "audio", start };
}
