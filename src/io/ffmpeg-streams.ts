import { HEARING_RATE } from "../contracts/audio.ts";
import type { DepthMap, Picture } from "../contracts/vision.ts";
import { createQueue } from "../core/queue.ts";
import { type FfmpegInput, runFfmpeg } from "./ffmpeg.ts";

/** `ms` is on the input's own clock. For sound it is the time of the last sample. */
export interface Stamped<T> {
  value: T;
  ms: number;
}

export interface VideoSize {
  fps: number;
  width: number;
}

const SHOWN = /^\[Parsed_showinfo_\d+ @ \w+\] \[info\] n: *\d+ pts: *(\S+) .* s:(\d+)x(\d+) /;
const SOUND_CHUNK = HEARING_RATE / 50;
const PIXELS = {
  colour: { format: "rgb24", bytes: 3, scaling: "area" },
  // A mean of near and far at an edge would be a surface that is not there.
  depth: { format: "gray16le", bytes: 2, scaling: "neighbor" },
};

/** Cuts a stream into pieces of one size, which is asked for once the stream has begun. */
async function* pieces(chunks: AsyncIterable<Buffer>, sizeOf: () => Promise<number>): AsyncGenerator<Buffer> {
  let piece: Buffer | undefined;
  let filled = 0;
  for await (const chunk of chunks) {
    for (let from = 0; from < chunk.length; ) {
      piece ??= Buffer.alloc(await sizeOf());
      const copied = chunk.copy(piece, filled, from);
      from += copied;
      filled += copied;
      if (filled < piece.length) continue;
      yield piece;
      [piece, filled] = [undefined, 0];
    }
  }
}

/** Raw video has no times or sizes, so those are read from the log, where `showinfo` writes a line a frame. */
async function* rawFrames(
  input: FfmpegInput,
  size: VideoSize,
  kind: keyof typeof PIXELS,
  signal: AbortSignal,
) {
  const { format, bytes, scaling } = PIXELS[kind];
  // Frames are picked rather than resampled, so that each keeps its own time.
  const slot = (time: string): string => `floor(${time}*${size.fps}+0.25)`;
  const filters = [
    `select='not(eq(${slot("t")},${slot("prev_selected_t")}))'`,
    `scale='min(${size.width},iw)':-1:flags=${scaling}`,
    `format=${format}`,
    "settb=1/1000000",
    "showinfo=checksum=0",
  ];
  const output = ["-map", "0:v:0", "-vf", filters.join(), "-fps_mode", "passthrough"];
  output.push("-enc_time_base", "1:1000", "-threads", "1", "-flush_packets", "1", "-f", "rawvideo");

  const shown = createQueue<{ ms: number; width: number; height: number }>();
  const lines = shown[Symbol.asyncIterator]();
  const close = (): void => shown.close(signal.reason);
  signal.addEventListener("abort", close);
  const chunks = runFfmpeg(input, output, signal, (line) => {
    const [, us, width, height] = SHOWN.exec(line) ?? [];
    if (us) shown.push({ ms: Number(us) / 1000, width: Number(width), height: Number(height) });
  });
  // If the input changes size, ffmpeg scales it to that of the first frame.
  let first: { width: number; height: number } | undefined;
  let frame = { ms: 0, width: 0, height: 0 };
  async function nextSize(): Promise<number> {
    const { value } = await lines.next();
    first ??= { width: value.width, height: value.height };
    frame = { ms: value.ms, ...first };
    return frame.width * frame.height * bytes;
  }
  try {
    for await (const data of pieces(chunks, nextSize)) if (!Number.isNaN(frame.ms)) yield { ...frame, data };
  } finally {
    signal.removeEventListener("abort", close);
  }
}

export async function* readPictures(
  input: FfmpegInput,
  size: VideoSize,
  signal: AbortSignal,
): AsyncGenerator<Stamped<Picture>> {
  for await (const { ms, width, height, data } of rawFrames(input, size, "colour", signal))
    yield { ms, value: { width, height, rgb: new Uint8Array(data.buffer, data.byteOffset, data.length) } };
}

/** The input holds millimetres in 16 bits. */
export async function* readDepths(
  input: FfmpegInput,
  size: VideoSize,
  signal: AbortSignal,
): AsyncGenerator<Stamped<DepthMap>> {
  for await (const { ms, width, height, data } of rawFrames(input, size, "depth", signal)) {
    const metres = new Float32Array(width * height);
    for (let index = 0; index < metres.length; index++) metres[index] = data.readUInt16LE(2 * index) / 1000;
    yield { ms, value: { width, height, metres } };
  }
}

/** Mono at HEARING_RATE from time 0. Gaps are filled, so that the count of samples keeps to the input's clock. */
export async function* readSound(
  input: FfmpegInput,
  signal: AbortSignal,
  channel?: number,
): AsyncGenerator<Stamped<Float32Array>> {
  const pick = channel === undefined ? "" : `pan=mono|c0=c${channel},`;
  const resample = `${pick}aresample=${HEARING_RATE}:async=1:min_hard_comp=0.05:first_pts=0`;
  const output = ["-map", "0:a:0", "-af", resample, "-ac", "1", "-flush_packets", "1", "-f", "f32le"];
  let count = 0;
  for await (const data of pieces(runFfmpeg(input, output, signal), async () => 4 * SOUND_CHUNK)) {
    count += SOUND_CHUNK;
    yield {
      ms: (1000 * count) / HEARING_RATE,
      value: new Float32Array(data.buffer, data.byteOffset, SOUND_CHUNK),
    };
  }
}
