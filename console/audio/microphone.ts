import { clamp } from "../../src/math/numbers.ts";
import { type DeviceProblem, diagnose } from "../devices.ts";
import type { Send } from "../socket.ts";
import { createStore, type Store } from "../state/store.ts";
import workletUrl from "./capture.worklet.ts?worker&url";

/** Each has a `microphone.` line in the language file. */
export type MicrophoneProblem = DeviceProblem | "unplugged" | "taken" | "disconnected";

/** It opens only on `toggle`, afresh each time, and nothing ever opens it again by itself. */
export interface Microphone {
  phase: Store<"off" | "opening" | "on">;
  /** Loudness from 0 to 1. */
  level: Store<number>;
  toggle(): void;
  /** Releases the device, and tells the person why if it was open. */
  close(why?: MicrophoneProblem): void;
}

export interface MicrophoneOptions {
  send: Send;
  context(): AudioContext;
  /** The id of the chosen device, or "" for the default. */
  device(): string;
  /** Called with nothing when an earlier problem no longer holds. */
  report(problem?: MicrophoneProblem): void;
}

const PROCESSING = { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true };
const METER_RANGE_DB = 55;
/** The meter is redrawn every fourth chunk, and only in whole steps, because redrawing costs. */
const METER_CHUNKS = 4;
const METER_STEPS = 12;

function loudness(samples: Float32Array): number {
  const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
  const share = clamp(1 + (10 * Math.log10(power)) / METER_RANGE_DB, 0, 1);
  return Math.round(share * METER_STEPS) / METER_STEPS;
}

export function createMicrophone({ send, context, device, report }: MicrophoneOptions): Microphone {
  const phase = createStore<"off" | "opening" | "on">("off");
  const level = createStore(0);
  let opening: AbortController | undefined;

  function close(why?: MicrophoneProblem): void {
    if (!opening) return;
    opening.abort();
    opening = undefined;
    if (phase.get() === "on") send({ type: "microphone", open: false, unplugged: why === "unplugged" });
    phase.set("off");
    level.set(0);
    report(why);
  }

  /** A browser may move a stream from an unplugged default device to another, which nobody asked for. */
  function watchDevice(track: MediaStreamTrack, signal: AbortSignal): void {
    const { groupId } = track.getSettings();
    const check = async (): Promise<void> => {
      const devices = await navigator.mediaDevices.enumerateDevices();
      const present = devices.some((device) => device.kind === "audioinput" && device.groupId === groupId);
      if (groupId && !present && !signal.aborted) close("unplugged");
    };
    track.addEventListener("ended", () => close("unplugged"), { signal });
    navigator.mediaDevices.addEventListener("devicechange", () => check().catch(() => {}), { signal });
  }

  async function open(signal: AbortSignal): Promise<void> {
    const audio = context();
    // Loaded first, so that nothing is lost between the device opening and the first chunk.
    await audio.audioWorklet.addModule(workletUrl);
    if (signal.aborted) return;
    const chosen = device() && { deviceId: { exact: device() } };
    const stream = await navigator.mediaDevices.getUserMedia({ audio: { ...PROCESSING, ...chosen } });
    const release = (): void => {
      for (const track of stream.getTracks()) track.stop();
    };
    if (signal.aborted) return release();
    signal.addEventListener("abort", release);
    for (const track of stream.getTracks()) watchDevice(track, signal);

    const source = audio.createMediaStreamSource(stream);
    const capture = new AudioWorkletNode(audio, "capture", {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
    });
    let chunks = 0;
    capture.port.onmessage = ({ data }: MessageEvent<Float32Array<ArrayBuffer>>) => {
      send(data);
      if (++chunks % METER_CHUNKS === 0) level.set(loudness(data));
    };
    signal.addEventListener("abort", () => {
      capture.port.onmessage = null;
      capture.port.postMessage("close");
      source.disconnect();
    });
    if (!send({ type: "microphone", open: true })) return close("disconnected");
    source.connect(capture);
    phase.set("on");
  }

  return {
    phase,
    level,
    close,
    toggle() {
      if (opening) return close();
      opening = new AbortController();
      const { signal } = opening;
      report();
      phase.set("opening");
      open(signal).catch((error) => signal.aborted || close(diagnose(error)));
    },
  };
}
