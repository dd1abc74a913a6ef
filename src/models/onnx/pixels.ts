import type { Tensor } from "onnxruntime-node";
import type { Picture, PixelBox } from "../../contracts/vision.ts";
import { importRuntime } from "../../io/runtimes.ts";

/** Of red, green and blue, from 0 to 1. */
export type Channels = readonly (readonly [mean: number, deviation: number])[];

const IMAGENET: Channels = [
  [0.485, 0.229],
  [0.456, 0.224],
  [0.406, 0.225],
];

/** A picture as a graph takes it. Call it only once a session is open, which turns telemetry off. */
export async function inputOf(
  { width, height, rgb }: Picture,
  channels = IMAGENET,
): Promise<{ pixel_values: Tensor }> {
  const { Tensor } = await importRuntime("onnxruntime-node");
  const count = width * height;
  const planes = new Float32Array(3 * count);
  for (const [channel, [mean, deviation]] of channels.entries()) {
    for (let i = 0; i < count; i++) {
      planes[channel * count + i] = ((rgb[3 * i + channel] as number) / 255 - mean) / deviation;
    }
  }
  return { pixel_values: new Tensor("float32", planes, [1, 3, height, width]) };
}

function wholeSpan(start: number, length: number, limit: number): [start: number, length: number] {
  const first = Math.min(limit - 1, Math.max(0, Math.round(start)));
  return [first, Math.max(1, Math.min(limit, Math.round(start + length)) - first)];
}

/** A picture, or a part of it, stretched to a size. The work is done off the main thread. */
export async function stretched(
  { width, height, rgb }: Picture,
  size: { width: number; height: number },
  part?: PixelBox,
): Promise<Picture> {
  const { default: sharp } = await import("sharp");
  const image = sharp(rgb, { raw: { width, height, channels: 3 } });
  if (part) {
    const [[left, across], [top, down]] = [
      wholeSpan(part[0], part[2], width),
      wholeSpan(part[1], part[3], height),
    ];
    image.extract({ left, top, width: across, height: down });
  }
  return {
    ...size,
    rgb: await image
      .resize({ ...size, fit: "fill", kernel: "cubic" })
      .raw()
      .toBuffer(),
  };
}

/** The size of about `pixels` in all that keeps a shape, with sides that are multiples of `cell`. */
export function sizeInCells(
  { width, height }: { width: number; height: number },
  pixels: number,
  cell: number,
  longestSide: number,
): { width: number; height: number } {
  const scale = Math.min(Math.sqrt(pixels / (width * height)), longestSide / Math.max(width, height));
  const side = (length: number): number => cell * Math.max(1, Math.round((length * scale) / cell));
  return { width: side(width), height: side(height) };
}
