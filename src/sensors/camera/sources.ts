import { stat } from "node:fs/promises";
import { InputError } from "../../core/errors.ts";
import type { FfmpegInput } from "../../io/ffmpeg.ts";

export type SourceKind = "browser" | "rtsp" | "device" | "still" | "video";

export function kindOf(source: string): SourceKind {
  if (source === "browser") return "browser";
  if (/^rtsp:\/\//i.test(source)) return "rtsp";
  if (/^(\/dev\/|device:)/.test(source)) return "device";
  return /\.(jpe?g|png|webp)$/i.test(source) ? "still" : "video";
}

export async function checkFile(camera: string, source: string): Promise<void> {
  if (!["still", "video"].includes(kindOf(source))) return;
  const about = await stat(source).catch(() => undefined);
  if (about?.isFile()) return;
  throw new InputError(
    `The camera "${camera}" has the source ${source}, which ${about ? "is not a file" : "does not exist"}. Give a video or image file, a device such as device:0, an rtsp:// URL or "browser".`,
  );
}

export function deviceInput(source: string, platform: string = process.platform): FfmpegInput {
  const device = source.replace(/^device:/, "");
  const input = (args: string[], list: string): FfmpegInput => ({
    args: ["-threads", "1", "-probesize", "32", ...args],
    name: source,
    remedy: `Check that it is plugged in, that you may use it and that no other program holds it. ${list}`,
  });
  if (platform === "darwin") {
    // ffmpeg's default of 29.97 frames a second is one that Apple's cameras refuse.
    const args = ["-f", "avfoundation", "-framerate", "30", "-i", `${device}:none`];
    return input(args, 'List the cameras with: ffmpeg -f avfoundation -list_devices true -i ""');
  }
  if (platform === "win32") {
    const list = "Name it as device:NAME, from: ffmpeg -f dshow -list_devices true -i none";
    return input(["-f", "dshow", "-i", `video=${device}`], list);
  }
  const path = /^\d+$/.test(device) ? `/dev/video${device}` : device;
  return input(["-f", "v4l2", "-i", path], "List the cameras with: ls /dev/video*");
}

/** A webcam's microphone is a device of its own, so the system's default one stands for it. */
export function microphoneInput(): FfmpegInput {
  return {
    args:
      process.platform === "darwin"
        ? ["-f", "avfoundation", "-i", "none:default"]
        : ["-f", "alsa", "-i", "default"],
    name: "The default microphone",
    remedy: "Choose one in the system's settings, or use the console's microphone.",
  };
}

/** For video that only ffmpeg's own RTSP client can unpack. */
export function rtspInput(source: string): FfmpegInput {
  const args = ["-rtsp_transport", "tcp", "-allowed_media_types", "video", "-analyzeduration", "200000"];
  return {
    args: [...args, "-threads", "1", "-i", new URL(source).href],
    name: new URL(source).host,
    remedy: "Set the camera to H.264.",
  };
}
