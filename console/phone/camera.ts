import { reportCamera } from "../../src/contracts/rosters.ts";
import type { Picture } from "../../src/contracts/vision.ts";
import type { Scope } from "../../src/core/tool.ts";
import { DEFAULT_POSE, idealLens } from "../../src/world/optics.ts";

const CAMERA = { camera: "phone", mount: "base" } as const;
const LONGEST_SIDE = 640;
const GAP_MS = 200;

function pictureOf(video: HTMLVideoElement, canvas: OffscreenCanvas): Picture | undefined {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
  const pen = Object.assign(canvas, { width, height }).getContext("2d", { willReadFrequently: true });
  if (!pen || width === 0) return undefined;
  pen.drawImage(video, 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  const rgb = new Uint8Array(3 * width * height);
  for (let index = 0; index < rgb.length; index++) rgb[index] = data[index + Math.floor(index / 3)] as number;
  return { width, height, rgb };
}

export async function jpegOf({ width, height, rgb }: Picture): Promise<Uint8Array> {
  const image = new ImageData(width, height);
  image.data.fill(255);
  for (let index = 0; index < rgb.length; index++)
    image.data[index + Math.floor(index / 3)] = rgb[index] as number;
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return new Uint8Array(
    await (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.8 })).arrayBuffer(),
  );
}

/** Publishes the front camera's pictures until the signal aborts. It rejects if the camera cannot be opened. */
export async function watch({ clock, timeline, signal }: Scope): Promise<void> {
  const stream = await navigator.mediaDevices.getUserMedia({
    video: { facingMode: "user", width: LONGEST_SIDE },
  });
  const video = Object.assign(document.createElement("video"), {
    muted: true,
    playsInline: true,
    srcObject: stream,
  });
  const canvas = new OffscreenCanvas(1, 1);
  try {
    await video.play();
    reportCamera(timeline, { ...CAMERA, status: "live" });
    while (!signal.aborted && stream.active) {
      const at = clock.now();
      const picture = pictureOf(video, canvas);
      const lens = picture && idealLens(picture.width, picture.height);
      if (picture && lens)
        timeline.publish("camera.framed", { ...CAMERA, picture, lens, pose: DEFAULT_POSE }, { at });
      await clock.sleep(GAP_MS);
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
    reportCamera(timeline, { ...CAMERA, status: "closed" });
  }
}
