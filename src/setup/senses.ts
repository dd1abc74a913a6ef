import { z } from "zod";
import { DEG_PER_RAD } from "../contracts/gaze.ts";
import type { Picture } from "../contracts/vision.ts";
import { type CameraPose, type Frame, MOUNTS } from "../contracts/vision.ts";
import { InputError } from "../core/errors.ts";
import type { Part } from "../core/part.ts";
import { createCamera } from "../sensors/camera/camera.ts";
import { kindOf } from "../sensors/camera/sources.ts";
import { readGazeFile } from "../sensors/gaze-files/gaze-file.ts";
import type { Device } from "../sensors/trackers/device.ts";
import { createGlasses3 } from "../sensors/trackers/glasses3.ts";
import { createNeon } from "../sensors/trackers/neon.ts";
import { createRecording } from "../sensors/trackers/recording.ts";
import { createTrackers } from "../sensors/trackers/trackers.ts";
import { DEFAULT_POSE, idealLens, scaleLens } from "../world/optics.ts";

const name = z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,39}$/u, "must be one short word, such as front");
const source = z
  .string()
  .min(1)
  .refine((given) => !given.includes("://") || (kindOf(given) === "rtsp" && URL.canParse(given)), {
    error:
      "The only kind of URL is rtsp://USER:PASSWORD@HOST:PORT/PATH. Write # / ? in a password as %23 %2F %3F.",
  });
const pixels = z.int().min(16).max(8192);
const degrees = z.number().min(-360).max(360).default(0);
/** Markers need more pixels than the detector does. */
const WIDTH = { plain: 640, withMarkers: 1280 };

const STREAM = {
  fps: z.number().min(0.1).max(60).default(10),
  /** A narrower source is left as it is. */
  width: pixels.default(WIDTH.plain),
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

const metres = z.number().min(-1000).max(1000);
const ANGLES = { yawDeg: degrees, pitchDeg: degrees, rollDeg: degrees };

/** Its angles are the way that it faces. */
const MARKER = z.strictObject({
  id: z.int().min(0).max(586, "must be that of an AprilTag 36h11, from 0 to 586"),
  sizeM: z.number().min(0.01).max(2, "must be the black square's side in metres, such as 0.16").default(0.16),
  x: metres,
  y: metres,
  z: metres,
  ...ANGLES,
});

const nearby = z.number().min(-0.5, "must be in metres").max(0.5, "must be in metres").default(0);
const MOCAP = z
  .strictObject({
    /** Left out, a module publishes the poses. */
    ros: z
      .string()
      .refine((given) => /^(wss?|http):\/\/./.test(given) && URL.canParse(given), {
        error: "Give rosbridge as ws://HOST:9090, or a ROS 1 master as http://HOST:11311.",
      })
      .optional(),
    /** A pose topic, or without the first slash a frame of tf. Left out, it is the frame of the tracker's name. */
    body: z
      .string()
      .regex(/^[\w/-]+$/, "must be a topic such as /vrpn/glasses/pose, or a tf frame such as glasses")
      .optional(),
    room: z.string().min(1).default("map"),
    /** The scene camera's pose on the rigid body. */
    offset: z.strictObject({ x: nearby, y: nearby, z: nearby, ...ANGLES }).prefault({}),
  })
  .refine(({ ros, body }) => ros !== undefined || body === undefined, {
    path: ["ros"],
    error: "Say where ROS is, such as ws://localhost:9090.",
  });

export const TRACKER = z
  .strictObject({
    name,
    kind: z.enum(["glasses3", "neon", "recording"]),
    /** A host name or address, with a port if it is not the usual one. For a recording, its folder. */
    source: z.string().min(1),
    ...STREAM,
    width: pixels.optional(),
    planeM: z.number().optional(),
    markers: z
      .array(MARKER)
      .refine(
        (all) => new Set(all.map(({ id }) => id)).size === all.length,
        "Give each marker an id of its own.",
      )
      .default([]),
    mocap: MOCAP.optional(),
    /** Glasses 3 only: a Neon says where its streams are. */
    rtspPort: z.int().min(1).max(65_535).default(8554),
  })
  .refine(
    ({ kind, source }) =>
      kind === "recording" || (/^[\w.-]+(:\d+)?$/.test(source) && URL.canParse(`http://${source}`)),
    {
      path: ["source"],
      error: "Give the tracker's host name or address, such as neon.local or 192.168.75.51.",
    },
  );

export type CameraSettings = z.output<typeof CAMERA>;
export type TrackerSettings = z.output<typeof TRACKER>;

export function poseFrom({ x, y, z, yawDeg, pitchDeg, rollDeg }: CameraSettings["pose"]): CameraPose {
  return {
    x,
    y,
    z,
    yawRad: yawDeg / DEG_PER_RAD,
    pitchRad: pitchDeg / DEG_PER_RAD,
    rollRad: rollDeg / DEG_PER_RAD,
  };
}

export function frameOf(settings: CameraSettings, picture: Picture): Frame {
  const { name: camera, mount, lens, fieldDeg, planeM } = settings;
  return {
    camera,
    picture,
    lens: lens
      ? scaleLens(lens, picture.width, picture.height)
      : idealLens(picture.width, picture.height, fieldDeg),
    mount,
    pose: poseFrom(settings.pose),
    planeM,
  };
}

export interface Senses {
  cameras: readonly CameraSettings[];
  trackers: readonly TrackerSettings[];
}

function deviceOf(settings: TrackerSettings): Device {
  const { kind, markers, planeM, width = markers.length > 0 ? WIDTH.withMarkers : WIDTH.plain } = settings;
  const options = { ...settings, width };
  if (kind === "recording") return { ...createRecording(options, readGazeFile), planeM };
  return { ...(kind === "neon" ? createNeon(options) : createGlasses3(options)), planeM };
}

export function createSenses({ cameras, trackers }: Senses): Part[] {
  const all = [...cameras, ...trackers];
  const twin = all.find(({ name }, index) => all.findIndex((other) => other.name === name) < index);
  if (twin) throw new InputError(`Two cameras or trackers are named "${twin.name}". Rename one.`);
  const heard = all.filter(({ audio }) => audio).map(({ name }) => name);
  if (heard.length > 1)
    throw new InputError(
      `The robot hears through one microphone. Set audio on only one of ${heard.join(", ")}.`,
    );

  const parts = cameras
    .filter(({ source }) => kindOf(source) !== "browser")
    .map((settings) => createCamera({ ...settings, frameOf: (picture) => frameOf(settings, picture) }));
  if (trackers.length === 0) return parts;
  return [...parts, createTrackers(new Map(trackers.map((settings) => [settings.name, deviceOf(settings)])))];
}
