import { z } from "zod";
import { ANIMATIONS } from "../../contracts/body.ts";
import { checkSlots, LISTED } from "../kit/listed.ts";
import { COMMON, SECRET_ENV } from "../kit/settings.ts";

export const ADDRESS = /^(?:(tcps?):\/\/)?([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?\/?$/i;

const method = z.string().regex(/^\w+\.\w+$/, "must be a service and its method, such as ALLeds.rasta");

const METHOD = z
  .strictObject({
    ...LISTED,
    call: method,
    /** The method's arguments, in order. "{arg}" stands for one of the tool's. */
    with: z.array(z.json()).default([]),
    /** Called, with no arguments, to end it early. */
    stop: method.optional(),
    timeoutS: z.number().positive().max(3600).default(60),
  })
  .superRefine((listed, context) => checkSlots(listed, listed.with, context));

export const NAOQI = z.strictObject({
  ...COMMON,
  kind: z.literal("naoqi"),
  address: z
    .string()
    .trim()
    .refine((text) => {
      const [whole, , , port = 1] = ADDRESS.exec(text) ?? [];
      return whole !== undefined && Number(port) > 0 && Number(port) < 65_536;
    }, "must be the robot's name or IP address, such as 192.168.1.20 or tcps://pepper.local:9503")
    .default("pepper.local"),
  user: z.string().min(1).default("nao"),
  passwordEnv: SECRET_ENV.default("NAOQI_PASSWORD"),
  fingerprint: z
    .string()
    .trim()
    .regex(/^([\da-f]{2}:?){32}$/i, "must be the SHA-256 fingerprint that `rapport doctor` shows")
    .optional(),
  voice: z.enum(["streamed", "own"]).default("streamed"),
  microphone: z.boolean().default(true),
  /** Where the robot calls back with its sound. 0 is any free port. */
  listenPort: z.int().min(0).max(65_535).default(0),
  cameras: z
    .array(z.enum(["top", "bottom", "depth"]))
    .refine((all) => !all.includes("depth") || all.includes("top"), "needs top beside depth")
    .default(["top"]),
  width: z.literal([320, 640, 1280]).default(640),
  fps: z.int().min(1).max(30).default(5),
  gestures: z.boolean().default(true),
  base: z.boolean().default(true),
  /** Whether the robot's own planner may drive. It does not stop when the link is lost. */
  navigation: z.boolean().default(true),
  animations: z.partialRecord(z.enum(ANIMATIONS), z.string().min(1).max(300)).default({}),
  tools: z.array(METHOD).max(100).default([]),
  /** Keys of ALMemory. */
  events: z.array(z.string().min(1).max(200)).max(100).default([]),
});

export type NaoqiSettings = z.output<typeof NAOQI>;
