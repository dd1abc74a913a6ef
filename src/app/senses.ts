import { z } from "zod";
import type { Part } from "../core/part.ts";
import { type Frame, MOUNTS } from "../vocabulary/camera.ts";
import { DEG_PER_RAD } from "../vocabulary/gaze.ts";
import { DEFAULT_POSE, idealLens, scaleLens } from "../vocabulary/optics.ts";
import type { Picture } from "../vocabulary/vision.ts";

const name = z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,39}$/u, "must be one short word, such as front");
const source = z.string().min(1);
const pixels = z.int().min(16).max(8192);
const degrees = z.number().min(-360).max(360).default(0);

const STREAM = {
  fps: z.number().min(0.1).max(60).default(10),
  /** A narrower source is left as it is. */
  width: pixels.default(640),
  audio: z.boolean().default(false),
  loop: z.boolean().default(false),
};

export const CAMERA = z
  .strictObject({
    name,
    source,
    mount: z.enum(MOUNTS).default("head"),
    pose: z
      .strictObject({
        x: z.number().default(DEFAULT_POSE.x),
        y: z.number().default(DEFAULT_POSE.y),
        z: z.number().default(DEFAULT_POSE.z),
        yawDeg: degrees,
        pitchDeg: degrees,
        rollDeg: degrees,
      })
      .prefault({}),
    fieldDeg: z.number().min(5).max(170).optional(),
    lens: z
      .strictObject({
        width: pixels,
        height: pixels,
        focalPx: z.tuple([z.number().positive(), z.number().positive()]),
        centrePx: z.tuple([z.number(), z.number()]),
        distortion: z.array(z.number()).max(8).default([]),
      })
      .optional(),
    planeM: z.number().optional(),
    ...STREAM,
    /** From capture to arrival, for a source that does not say when it took a picture. */
    latencyMs: z.number().min(0).max(10_000).default(0),
    depth: source.optional(),
  })
  .refine(({ fieldDeg, lens }) => fieldDeg === undefined || lens === undefined, {
    path: ["fieldDeg"],
    error: "A lens sets the field of view. Give either fieldDeg or lens.",
  });

export const TRACKER = z.strictObject({
  name,
  kind: z.enum(["glasses3", "neon", "recording"]),
  /** A host name or address, with a port if it is not the usual one. For a recording, its folder. */
  source,
  ...STREAM,
  /** Glasses 3 only: a Neon says where its streams are. */
  rtspPort: z.int().min(1).max(65_535).default(8554),
});

export type CameraSettings = z.output<typeof CAMERA>;
export type TrackerSettings = z.output<typeof TRACKER>;

export function frameOf(settings: CameraSettings, picture: Picture): Frame {
  const { name: camera, mount, lens, fieldDeg, planeM } = settings;
  const { x, y, z: height, yawDeg, pitchDeg, rollDeg } = settings.pose;
  return {
    camera,
    picture,
    lens: lens
      ? scaleLens(lens, picture.width, picture.height)
      : idealLens(picture.width, picture.height, fieldDeg),
    mount,
    pose: {
      x,
      y,
      z: height,
      yawRad: yawDeg / DEG_PER_RAD,
      pitchRad: pitchDeg / DEG_PER_RAD,
      rollRad: rollDeg / DEG_PER_RAD,
    },
    planeM,
  };
}

export interface Senses {
  cameras: readonly CameraSettings[];
  trackers: readonly TrackerSettings[];
}

export function createSenses(_: Senses): Part[] {
  return [];
}
