import { once } from "node:events";
import { connect } from "node:net";
import { z } from "zod";
import { meanPupilMm, sightAlong } from "../../contracts/gaze.ts";
import type { Lens, ViewPoint } from "../../contracts/vision.ts";
import { createClockAlignment } from "../../io/clock-alignment.ts";
import type { Link } from "../../io/reconnect.ts";
import { openRtsp } from "../../io/rtsp/client.ts";
import type { Device, DeviceOptions, Gaze } from "./device.ts";
import { directionAt, matrixLens, NEON_LENS } from "./lenses.ts";
import { askDevice, callDevice, keepAligned, receiveGaze, receiveScene } from "./live.ts";

const API_PORT = 8080;
const ECHOES_WITHIN_MS = 2000;
/** A payload of this length has each eye's point and no combined one. */
const TWO_EYES_BYTES = 17;
/** A payload of this length or more goes on with seven floats for each eye, of which the first is its pupil. */
const EYE_STATE_BYTES = 65;

const port = z.int().min(1).max(65_535);
const STATUS = z.object({ result: z.array(z.object({ model: z.string(), data: z.unknown() })) });
const PHONE = z.object({ time_echo_port: port });
const STREAM = z.object({
  sensor: z.string(),
  conn_type: z.literal("DIRECT"),
  connected: z.literal(true),
  port,
  params: z.string(),
});
const RECORDING = z.object({ id: z.string(), action: z.literal("START") });

/** Every layout starts with x and y in pixels, as big-endian floats, and whether the glasses are worn. */
export function parseNeonGaze(payload: Buffer, lens: Lens): Gaze | undefined {
  if (payload.length < 9) return undefined;
  const second = payload.length === TWO_EYES_BYTES ? 9 : 0;
  const mean = (at: number): number => (payload.readFloatBE(at) + payload.readFloatBE(second + at)) / 2;
  const point: ViewPoint = [mean(0) / lens.width, mean(4) / lens.height];
  const combined = payload[8] === 255 ? sightAlong(directionAt(lens, point)) : undefined;
  const pupils = payload.length < EYE_STATE_BYTES ? [] : [9, 37].map((at) => payload.readFloatBE(at));
  return combined ? { combined, point, pupilMm: meanPupilMm(...pupils) } : {};
}

/** `calibration.bin` has a version byte and a serial of six, and then little-endian doubles. */
function parseCalibration(bytes: Buffer): Lens | undefined {
  const numbers = Array.from({ length: 17 }, (_, index) => bytes.readDoubleLE(7 + 8 * index));
  return matrixLens(NEON_LENS, numbers.slice(0, 9), numbers.slice(9));
}

/** The phone answers eight bytes with the same eight and its own time. Each call gives that time. */
function timeEcho(host: string, port: number, link: Link): () => Promise<number> {
  let socket: ReturnType<typeof connect> | undefined;
  link.signal.addEventListener("abort", () => socket?.destroy(), { once: true });
  return async () => {
    link.signal.throwIfAborted();
    if (!socket?.writable) socket = connect({ host, port, noDelay: true }).on("error", () => {});
    const signal = AbortSignal.any([link.signal, AbortSignal.timeout(ECHOES_WITHIN_MS)]);
    try {
      socket.write(Buffer.alloc(8));
      const [answer] = (await once(socket, "data", { signal })) as [Buffer];
      return Number(answer.readBigUInt64BE(8));
    } catch (error) {
      socket.destroy();
      throw error;
    }
  };
}

/** Pupil Labs Neon, through its Companion app. */
export function createNeon(options: DeviceOptions): Device {
  const base = new URL(`http://${options.source}${/:\d+$/.test(options.source) ? "" : `:${API_PORT}`}`);
  const api = (path: string): URL => new URL(`/api/${path}`, base);

  async function readStatus(signal: AbortSignal) {
    const { result } = await askDevice(STATUS, api("status"), signal);
    const all = <T>(wanted: string, shape: z.ZodType<T>): T[] =>
      result.flatMap(({ model, data }) => (model === wanted ? (shape.safeParse(data).data ?? []) : []));
    return {
      phone: all("Phone", PHONE)[0],
      streams: all("Sensor", STREAM),
      recording: all("Recording", RECORDING)[0],
    };
  }

  return {
    kind: "neon",
    async stream(link, feed) {
      const { phone, streams } = await readStatus(link.signal);
      const lens =
        (await callDevice(new URL("/calibration.bin", base), link.signal)
          .then(parseCalibration)
          .catch(() => undefined)) ?? NEON_LENS;
      feed.lens(lens);
      const alignment = createClockAlignment();
      const open = (name: string) => {
        const stream = streams.find(({ sensor }) => sensor === name);
        if (!stream)
          throw new Error(`The Companion app has no ${name} stream. Plug the glasses into the phone.`);
        // The address that reached the phone is kept: the one that it reports may be on another network.
        return openRtsp(`rtsp://${base.hostname}:${stream.port}/?${stream.params}`, link, alignment);
      };
      const [gaze, world] = [await open("gaze"), await open("world")];
      await link.all([
        phone && keepAligned(link, alignment, timeEcho(base.hostname, phone.time_echo_port, link)),
        receiveGaze(gaze, feed, (payload) => parseNeonGaze(payload, lens)),
        receiveScene(world, feed, options),
        gaze.play(),
        world.play(),
      ]);
    },

    recorder: {
      current: async (signal) => (await readStatus(signal)).recording?.id,
      async start(signal) {
        const started = z.object({ result: z.object({ id: z.string() }) });
        return (await askDevice(started, api("recording:start"), signal, {})).result.id;
      },
      async stop(signal) {
        await callDevice(api("recording:stop_and_save"), signal, {});
      },
      async mark({ name, at, deviceMs }, signal) {
        const event = { name: `${name} sessionMs=${at}`, timestamp: Math.round(deviceMs) * 1e6 };
        await callDevice(api("event"), signal, event);
      },
    },
  };
}
