import { WebSocket } from "ws";
import type { Chunk, Observation, Policy } from "../../contracts/arm.ts";
import type { Skill } from "../../contracts/skill-file.ts";
import type { Picture } from "../../contracts/vision.ts";
import { messageOf } from "../../core/errors.ts";
import { createQueue } from "../../core/queue.ts";
import { decodeArray, encode, ndArray } from "./codec.ts";

export interface OpenpiOptions extends Pick<Skill, "cameras" | "answerMs"> {
  server: string;
  key?: string;
  /** Closes the connection for good. */
  signal: AbortSignal;
}

const MOST_REPLY_BYTES = 4 * 2 ** 20;

/** Padded with black and not stretched, as openpi's own client does it. */
async function arrayOf({ rgb, ...raw }: Picture, { size, channelsFirst }: Skill["cameras"][string]) {
  const { default: sharp } = await import("sharp");
  const [width, height] = size;
  const pixels = await sharp(rgb, { raw: { ...raw, channels: 3 } })
    .resize(width, height, { fit: "contain", kernel: "linear" })
    .raw()
    .toBuffer();
  if (!channelsFirst) return ndArray(pixels, [height, width, 3]);
  const area = width * height;
  const planes = Uint8Array.from(
    pixels,
    (_, at) => pixels[3 * (at % area) + Math.floor(at / area)] as number,
  );
  return ndArray(planes, [3, height, width]);
}

function chunkOf(reply: Uint8Array): Chunk {
  const { shape, data } = decodeArray(reply, "actions");
  const width = shape.at(-1) ?? 0;
  if (shape.length === 0 || shape.slice(0, -2).some((side) => side !== 1))
    throw new Error(`its actions have the shape [${shape.join(", ")}], and should be [steps, numbers]`);
  return Array.from({ length: data.length / width || 0 }, (_, row) =>
    data.slice(row * width, (row + 1) * width),
  );
}

/** Replies carry no ids, so each request takes the next in order, whether it still wants it or not. */
function dial({ server, key }: OpenpiOptions) {
  const headers = key ? { authorization: `Api-Key ${key}` } : {};
  const socket = new WebSocket(server, { headers, perMessageDeflate: false, maxPayload: MOST_REPLY_BYTES });
  const messages = createQueue<Buffer>();
  let isOver = false;
  function close(why: string): void {
    isOver = true;
    messages.close(new Error(why));
    socket.terminate();
  }
  socket.on("error", (error: NodeJS.ErrnoException) => close(error.message || `${error.code}`));
  socket.on("close", (code) => close(`it closed the connection (${code})`));
  // A text frame is a traceback, whose last line says what was wrong.
  socket.on("message", (data: Buffer, isBinary) =>
    isBinary ? messages.push(data) : close(`${data}`.trim().split("\n").at(-1)?.slice(0, 300) ?? ""),
  );
  const replies = messages[Symbol.asyncIterator]();
  const metadata = replies.next();
  metadata.catch(() => {});
  return {
    close,
    isOver: () => isOver,
    async request(message: Buffer): Promise<Buffer> {
      await metadata;
      socket.send(message);
      const { value, done } = await replies.next();
      if (done) throw new Error("the connection was lost");
      return value;
    },
  };
}

/** A policy behind openpi's WebSocket protocol. It connects when first asked, and again after a failure. */
export function connectOpenpi(options: OpenpiOptions): Policy {
  const { cameras, answerMs } = options;
  let link: ReturnType<typeof dial> | undefined;
  options.signal.addEventListener("abort", () => link?.close("the session ended"));

  async function exchange({ prompt, state, pictures }: Observation, samples: number, signal: AbortSignal) {
    const entries: [string, unknown][] = [["prompt", prompt]];
    for (const [key, values] of Object.entries(state))
      entries.push([key, ndArray(Float32Array.from(values))]);
    for (const [key, camera] of Object.entries(cameras))
      entries.push([key, await arrayOf(pictures[key] as Picture, camera)]);
    const message = encode(entries);
    options.signal.throwIfAborted();
    const own = link && !link.isOver() ? link : dial(options);
    link = own;
    // On the machine's own time, since a virtual clock stands still meanwhile.
    const timer = setTimeout(() => own.close(`it sent nothing for ${answerMs / 1000} s`), answerMs);
    try {
      const chunks: Chunk[] = [];
      while (chunks.length < samples && !signal.aborted) chunks.push(chunkOf(await own.request(message)));
      return chunks;
    } catch (error) {
      own.close("its reply was of no use");
      throw new Error(
        `The policy server at ${new URL(options.server).host} failed: ${messageOf(error)}. Check that it runs, and that the skill file has its keys.`,
      );
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    act: (observation, samples, { clock, signal }) => clock.hold(exchange(observation, samples, signal)),
  };
}
