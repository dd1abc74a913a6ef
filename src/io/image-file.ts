import type { Picture } from "../contracts/vision.ts";
import { InputError, messageOf } from "../core/errors.ts";
import { readBytes } from "./read-bytes.ts";

/** A file is decoded whole, in memory. */
const MOST_MB = 100;
const MOST_MEGAPIXELS = 64;
const CONVERT = "Save it again as JPEG, PNG or WebP.";
/** The format is told from the first bytes, whatever the file's name, so no other decoder ever sees a file. */
const SIGNATURES = /^(\xff\xd8\xff|\x89PNG|RIFF.{4}WEBP)/s;

async function decode(path: string, file: Buffer): Promise<Picture> {
  if (file.length === 0) throw new Error("it is empty");
  if (!SIGNATURES.test(file.toString("latin1", 0, 12))) throw new Error("it is not JPEG, PNG or WebP");
  const { default: sharp } = await import("sharp");
  const image = sharp(file, { failOn: "error", limitInputPixels: false });
  const { width, height } = await image.metadata();
  if (width * height > MOST_MEGAPIXELS * 1e6) {
    throw new InputError(
      `${path} is ${width} by ${height} pixels, more than ${MOST_MEGAPIXELS} megapixels. Save a smaller copy.`,
    );
  }
  const { data, info } = await image
    .autoOrient()
    .flatten({ background: "white" })
    .toColourspace("srgb")
    .raw({ depth: "uchar" })
    .toBuffer({ resolveWithObject: true });
  return {
    width: info.width,
    height: info.height,
    rgb: new Uint8Array(data.buffer, data.byteOffset, data.length),
  };
}

/**
 * Reads JPEG, PNG or WebP, of up to 100 MB and 64 megapixels, as a viewer shows it: turned by its EXIF
 * orientation, with white behind whatever is transparent.
 */
export async function readImage(path: string): Promise<Picture> {
  const file = await readBytes(path, MOST_MB * 1e6, "Save a smaller copy.");
  try {
    return await decode(path, file);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = messageOf(error)
      .split("\n")[0]
      ?.replace(/[\s:.]+$/, "");
    throw new InputError(`${path} cannot be read as an image: ${cause}. ${CONVERT}`);
  }
}

/** A picture that is longer than `longestSide` is scaled down to it. The work is done off the main thread. */
export async function encodeJpeg({ width, height, rgb }: Picture, longestSide: number): Promise<Buffer> {
  const { default: sharp } = await import("sharp");
  return sharp(rgb, { raw: { width, height, channels: 3 } })
    .resize(longestSide, longestSide, { fit: "inside", withoutEnlargement: true })
    .jpeg({ quality: 80 })
    .toBuffer();
}

/** A drawing of Rapport's own, as a JPEG data URL. The work is done off the main thread. */
export async function renderSvg(svg: string): Promise<string> {
  const { default: sharp } = await import("sharp");
  const jpeg = await sharp(Buffer.from(svg)).jpeg({ quality: 80 }).toBuffer();
  return `data:image/jpeg;base64,${jpeg.toString("base64")}`;
}

/** A picture from a page or a device. One with more pixels than a square of this side is refused. */
export async function decodeJpeg(jpeg: Uint8Array, side: number): Promise<Picture> {
  // No other decoder ever sees what is sent.
  if (jpeg[0] !== 0xff || jpeg[1] !== 0xd8 || jpeg[2] !== 0xff) throw new Error("it is not a JPEG");
  const { default: sharp } = await import("sharp");
  const { data, info } = await sharp(jpeg, { failOn: "error", limitInputPixels: side ** 2 })
    .toColourspace("srgb")
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, rgb: data };
}
