import type { z } from "zod";
import type { CameraPose, DepthMap, Lens, Picture } from "../../contracts/vision.ts";
import { decodeJpeg } from "../../io/image-file.ts";
import { clamp } from "../../math/numbers.ts";
import { rotated, type Transform, type Vec3 } from "../../math/space.ts";
import { Trouble } from "../kit/trouble.ts";
import type { CAMERA_INFO, IMAGE, RAW_IMAGE } from "./messages.ts";

type Raw = z.output<typeof RAW_IMAGE>;

const LONGEST_SIDE = 4096;
/** The bytes of a pixel, and where its red, green and blue are. */
const ENCODINGS = new Map<string, [bytes: number, red: number, green: number, blue: number]>([
  ["rgb8", [3, 0, 1, 2]],
  ["bgr8", [3, 2, 1, 0]],
  ["rgba8", [4, 0, 1, 2]],
  ["bgra8", [4, 2, 1, 0]],
  ["mono8", [1, 0, 0, 0]],
]);

function checkSize({ width, height, step, data }: Raw, bytes: number): void {
  if (step < width * bytes || data.length < step * height)
    throw new Trouble(`It sent ${data.length} bytes for ${width} by ${height} pixels.`, "Check its driver.");
}

export async function pictureOf(image: z.output<typeof IMAGE>): Promise<Picture> {
  if ("format" in image)
    return decodeJpeg(image.data, LONGEST_SIDE).catch(({ message }) => {
      throw new Trouble(`Its picture cannot be read: ${message}.`, "Set its compression's format to jpeg.");
    });
  const { width, height, step, data, encoding } = image;
  const layout = ENCODINGS.get(encoding);
  if (!layout) throw new Trouble(`Its pictures are ${encoding}.`, "Use its /compressed topic, or rgb8.");
  const [bytes, red, green, blue] = layout;
  checkSize(image, bytes);
  const rgb = new Uint8Array(3 * width * height);
  for (let row = 0, to = 0; row < height; row++)
    for (let from = row * step, end = from + width * bytes; from < end; from += bytes) {
      rgb[to++] = data[from + red] as number;
      rgb[to++] = data[from + green] as number;
      rgb[to++] = data[from + blue] as number;
    }
  return { width, height, rgb };
}

/** Whole millimetres, or metres as floats. */
export function depthOf(image: Raw): DepthMap {
  const { width, height, step, data, encoding, is_bigendian } = image;
  if (!["16UC1", "mono16", "32FC1"].includes(encoding))
    throw new Trouble(`Its depth is ${encoding}.`, "Give `depth` a topic of 16UC1 or 32FC1.");
  const bytes = encoding === "32FC1" ? 4 : 2;
  checkSize(image, bytes);
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const metres = new Float32Array(width * height).map((_, index) => {
    const at = Math.floor(index / width) * step + (index % width) * bytes;
    const value = bytes === 4 ? view.getFloat32(at, !is_bigendian) : view.getUint16(at, !is_bigendian) / 1000;
    return Number.isFinite(value) ? value : 0;
  });
  return { width, height, metres };
}

/** Nothing for a camera that was never calibrated, which sends zeros. */
export function lensOf(info: z.output<typeof CAMERA_INFO>, isRectified: boolean): Lens | undefined {
  const [fx = 0, , cx = 0, , fy = 0, cy = 0] = info.k ?? info.K ?? [];
  if (!(fx > 0 && fy > 0)) return undefined;
  const bends = !isRectified && ["plumb_bob", "rational_polynomial"].includes(info.distortion_model);
  const distortion = bends ? (info.d ?? info.D ?? []) : [];
  return { width: info.width, height: info.height, focalPx: [fx, fy], centrePx: [cx, cy], distortion };
}

/** An optical frame looks along z, with y down. Any other looks along x, with z up. */
export function cameraPoseOf({ position: [x, y, z], rotation }: Transform, frame: string): CameraPose {
  const isOptical = /optical/i.test(frame);
  const axis = (optical: Vec3, other: Vec3): Vec3 => rotated(rotation, isOptical ? optical : other);
  const [ahead, right, down] = [
    axis([0, 0, 1], [1, 0, 0]),
    axis([1, 0, 0], [0, -1, 0]),
    axis([0, 1, 0], [0, 0, -1]),
  ];
  return {
    x,
    y,
    z,
    yawRad: Math.atan2(ahead[1], ahead[0]),
    pitchRad: Math.asin(clamp(ahead[2], -1, 1)),
    rollRad: Math.atan2(-right[2], -down[2]),
  };
}
