import { WEBCAM, type WebcamReply, wrapParcel } from "../../src/server/sight-protocol.ts";
import { type DeviceProblem, diagnose } from "../devices.ts";
import { openSocket } from "../socket.ts";
import { createStore, type Store } from "../state/store.ts";
import type { Words } from "../words.ts";

export interface WebcamState {
  phase: "off" | "opening" | "on";
  /** Its name in the session, once that is known. */
  camera?: string;
  device?: string;
  /** A browser lists them only once one has been allowed. */
  devices: readonly MediaDeviceInfo[];
  /** Why it is off, in words for the person. */
  problem?: string;
}

/** It opens only on `open`, and nothing ever opens it again by itself. */
export interface Webcam {
  state: Store<WebcamState>;
  open(device?: string): void;
  close(): void;
}

const QUALITY = 0.8;

/** Gives the function that takes the video's current picture, with its capture time. */
function photographer(video: HTMLVideoElement): () => Promise<Uint8Array<ArrayBuffer>> {
  const canvas = new OffscreenCanvas(1, 1);
  /** How old a frame is when it is shown. It is measured while the page is visible. */
  let ageMs = 0;
  return async () => {
    const capturedMs = performance.now() - ageMs;
    video.requestVideoFrameCallback?.((_, { captureTime, presentationTime }) => {
      if (captureTime) ageMs = presentationTime - captureTime;
    });
    const scale = Math.min(1, WEBCAM.longestSide / Math.max(video.videoWidth, video.videoHeight));
    canvas.width = Math.round(video.videoWidth * scale);
    canvas.height = Math.round(video.videoHeight * scale);
    canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
    const jpeg = await (await canvas.convertToBlob({ type: "image/jpeg", quality: QUALITY })).arrayBuffer();
    return wrapParcel({ capturedMs, sentMs: performance.now() }, new Uint8Array(jpeg));
  };
}

export function createWebcam(words: Words): Webcam {
  const state = createStore<WebcamState>({ phase: "off", devices: [] });
  const change = (changes: Partial<WebcamState>): void => state.set({ ...state.get(), ...changes });
  let life: AbortController | undefined;

  function close(problem?: string): void {
    life?.abort();
    change({ phase: "off", camera: undefined, problem });
  }

  async function start(device: string | undefined, signal: AbortSignal): Promise<void> {
    const fail = (why: DeviceProblem | "unplugged" | "disconnected"): void => {
      if (!signal.aborted) close(words(`webcam.${why}`));
    };
    const stream = await navigator.mediaDevices.getUserMedia({
      video: { width: WEBCAM.longestSide, frameRate: 15, ...(device && { deviceId: { exact: device } }) },
    });
    const [track] = stream.getVideoTracks();
    if (signal.aborted) return track?.stop();
    signal.addEventListener("abort", () => track?.stop());
    track?.addEventListener("ended", () => fail("unplugged"));
    const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
    video.srcObject = stream;
    await video.play();
    const devices = (await navigator.mediaDevices.enumerateDevices()).filter(
      (it) => it.kind === "videoinput",
    );
    if (signal.aborted) return;
    change({ devices, device: track?.getSettings().deviceId });

    const take = photographer(video);
    const socket = openSocket("/webcam");
    const send = (): Promise<void> =>
      take().then(
        (parcel) => void (signal.aborted || socket.send(parcel)),
        () => fail("busy"),
      );
    signal.addEventListener("abort", () => socket.close());
    socket.onopen = send;
    socket.onclose = () => fail("disconnected");
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const reply: WebcamReply = JSON.parse(data);
      if ("problem" in reply) return close(words("rejected", { reason: reply.problem }));
      if (state.get().phase !== "on") change({ phase: "on", camera: reply.camera });
      void send();
    };
  }

  return {
    state,
    close: () => close(),
    open(device) {
      close();
      life = new AbortController();
      const { signal } = life;
      change({ phase: "opening" });
      start(device, signal).catch((error) => signal.aborted || close(words(`webcam.${diagnose(error)}`)));
    },
  };
}
