import { z } from "zod";
import type { Pose } from "../../math/geometry.ts";
import { rotated, type Transform } from "../../math/space.ts";
import type { Message } from "./graph.ts";

/* The fields that are read of the standard messages, in either version. rosbridge sends NaN as null. */

const number = z.number();
const xyz = z.object({ x: number, y: number, z: number });
const xyzw = xyz.extend({ w: number });
const transformOf = ({ x, y, z }: z.output<typeof xyz>, turn: z.output<typeof xyzw>): Transform => ({
  position: [x, y, z],
  rotation: [turn.x, turn.y, turn.z, turn.w],
});

/** ROS 1 gives typed arrays. */
const numbers = z
  .custom<ArrayLike<number | null>>((value) => Array.isArray(value) || ArrayBuffer.isView(value))
  .transform((values) => Array.from(values, (value) => Number(value ?? Number.NaN)));
const bytes = z.union([
  z.string().transform((text) => Buffer.from(text, "base64")),
  z.instanceof(Uint8Array).transform((data) => Buffer.from(data.buffer, data.byteOffset, data.length)),
]);
/** A frame of ROS 1 may have a slash before it, which means nothing. */
const frame = z.string().transform((name) => name.replace(/^\//, ""));
const header = z
  .object({
    stamp: z.object({ sec: number, nsec: number.optional(), nanosec: number.optional() }),
    frame_id: frame,
  })
  .transform(({ stamp, frame_id }) => ({
    ms: 1000 * stamp.sec + (stamp.nanosec ?? stamp.nsec ?? 0) / 1e6,
    frame: frame_id,
  }));
const pose = z
  .object({ position: xyz, orientation: xyzw })
  .transform(({ position, orientation }) => transformOf(position, orientation));
const transform = z
  .object({ translation: xyz, rotation: xyzw })
  .transform(({ translation, rotation }) => transformOf(translation, rotation));

export const ODOMETRY = z.object({
  header,
  pose: z.object({ pose }),
  twist: z.object({ twist: z.object({ linear: xyz }) }),
});
/** A PoseStamped, a TransformStamped, or one with a covariance as Odometry has. */
export const STAMPED_POSE = z.union([
  z.object({ header, pose: z.union([pose, z.object({ pose }).transform((inner) => inner.pose)]) }),
  z
    .object({ header, transform })
    .transform((stamped) => ({ header: stamped.header, pose: stamped.transform })),
]);
export const JOINT_STATE = z.object({ name: z.array(z.string()), position: numbers, effort: numbers });
export const CONTROLLER_STATE = z.object({ joint_names: z.array(z.string()) });
export const TF = z.object({
  transforms: z.array(
    z.object({
      header,
      child_frame_id: frame,
      transform,
    }),
  ),
});
/** Of Nav2, or of move_base. */
export const NAVIGATION_FEEDBACK = z.object({
  distance_remaining: number.nullish(),
  current_pose: z.object({ pose }).optional(),
  base_position: z.object({ pose }).optional(),
});

const size = z.int().min(1);
export const RAW_IMAGE = z.object({
  header,
  width: size,
  height: size,
  step: size,
  data: bytes,
  encoding: z.string(),
  is_bigendian: z.coerce.boolean(),
});
export const IMAGE = z.union([RAW_IMAGE, z.object({ header, format: z.string(), data: bytes })]);
/** ROS 1 has K and D, and ROS 2 has k and d. */
export const CAMERA_INFO = z.object({
  width: size,
  height: size,
  distortion_model: z.string(),
  K: numbers.optional(),
  k: numbers.optional(),
  D: numbers.optional(),
  d: numbers.optional(),
});
export const AUDIO = z.union([
  z.object({ data: bytes }),
  z.object({ audio: z.object({ data: bytes }) }).transform(({ audio }) => audio),
]);
export const BATTERY = z.object({
  percentage: number.optional().catch(undefined),
  power_supply_status: number,
});
export const GRID = z.object({
  info: z.object({ resolution: number.positive(), width: size, height: size, origin: pose }),
  data: numbers,
});

export function flat({ position: [x, y], rotation }: Transform): Pose {
  const [east, north] = rotated(rotation, [1, 0, 0]);
  return { x, y, yawRad: Math.atan2(north, east) };
}

export function timeOf(ms: number): Message {
  const sec = Math.floor(ms / 1000);
  return { sec, nanosec: Math.floor((ms - 1000 * sec) * 1e6) };
}

const MOST_ITEMS = 256;
const LONGEST_TEXT = 4000;

/** A message as JSON can hold it. Whatever is as large as a picture is given by its length. */
export function plain(value: unknown): unknown {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const items = value as ArrayLike<unknown>;
    return items.length > MOST_ITEMS ? { length: items.length } : Array.from(items, plain);
  }
  if (typeof value === "string") return value.length > LONGEST_TEXT ? { length: value.length } : value;
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value !== "object" || value === null) return value ?? null;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
}
