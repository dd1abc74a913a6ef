import { connect } from "node:net";
import { after } from "../../core/clock.ts";
import type { Link } from "../reconnect.ts";
import { type Signer, signerFor } from "./auth.ts";

const ANSWERS_WITHIN_MS = 10_000;
const MOST_MESSAGE_BYTES = 256_000;
const DOLLAR = 0x24;

export interface Reply {
  status: number;
  body: string;
  /** Every value of the header with this name. */
  header(name: string): string[];
}

/** Requests and interleaved packets on one TCP socket (RFC 2326), which lasts as long as the link. */
export interface Connection {
  /** One at a time. A challenge is answered with the URL's user and password. */
  request(method: string, uri: string, headers?: Record<string, string>): Promise<Reply>;
  send(channel: number, packet: Buffer): void;
  /** Never resolves. */
  broken: Promise<never>;
}

/** The message at the start of `bytes`, once all of it is there. A request from the server has no status. */
function messageIn(bytes: Buffer): (Reply & { length: number }) | undefined {
  const headEnd = bytes.indexOf("\r\n\r\n");
  if (headEnd < 0) return undefined;
  const head = bytes.toString("utf8", 0, headEnd);
  const header = (name: string): string[] =>
    [...head.matchAll(new RegExp(`^${name}:(.*)`, "gim"))].map(([, value = ""]) => value.trim());
  const length = headEnd + 4 + Math.max(0, Number.parseInt(header("Content-Length")[0] ?? "", 10) || 0);
  if (bytes.length < length) return undefined;
  const status = Number(/^\s*(?:RTSP|HTTP)\/\S+ (\d+)/.exec(head)?.[1]);
  return { status, header, length, body: bytes.toString("utf8", headEnd + 4, length) };
}

export function openConnection(
  url: URL,
  { clock, signal }: Link,
  onPacket: (channel: number, packet: Buffer) => void,
): Connection {
  signal.throwIfAborted();
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const socket = connect({ host, port: Number(url.port) || 554, noDelay: true });
  const { promise: broken, reject } = Promise.withResolvers<never>();
  broken.catch(() => socket.destroy());
  const fail = (what: string): void =>
    reject(
      new Error(`${url.host} ${what}. Check the address, and that the device is on and on this network.`),
    );
  socket.on("error", ({ code }: NodeJS.ErrnoException) => fail(`cannot be reached (${code})`));
  socket.on("close", () => fail("closed the stream"));
  signal.addEventListener("abort", () => reject(signal.reason), { once: true });

  let unread: Buffer = Buffer.alloc(0);
  let answer = (_: Reply): void => {};
  let sign: Signer | undefined;
  let sequence = 0;

  /** Gives how many bytes it used, which is 0 until a whole packet or message is there. */
  function takeNext(): number {
    if (unread[0] !== DOLLAR) {
      const message = messageIn(unread);
      if (message?.status) answer(message);
      return message?.length ?? 0;
    }
    const length = unread.length < 4 ? Infinity : 4 + unread.readUInt16BE(2);
    if (unread.length < length) return 0;
    onPacket(unread.readUInt8(1), unread.subarray(4, length));
    return length;
  }

  socket.on("data", (chunk: Buffer) => {
    unread = unread.length > 0 ? Buffer.concat([unread, chunk]) : chunk;
    try {
      for (let used = takeNext(); used > 0; used = takeNext()) unread = unread.subarray(used);
    } catch (error) {
      if (error instanceof RangeError) fail("sent a damaged packet");
      else reject(error);
    }
    if (unread.length > MOST_MESSAGE_BYTES) fail("does not speak RTSP");
  });

  function ask(method: string, uri: string, headers: Record<string, string>): Promise<Reply> {
    const all = { CSeq: ++sequence, "User-Agent": "Rapport", ...headers };
    const lines = Object.entries(sign ? { ...all, Authorization: sign(method, uri) } : all);
    socket.write(
      `${method} ${uri} RTSP/1.0\r\n${lines.map((line) => `${line.join(": ")}\r\n`).join("")}\r\n`,
    );
    const cancel = after(clock, ANSWERS_WITHIN_MS, () => fail("does not answer"), signal);
    return new Promise<Reply>((resolve, reject) => {
      answer = resolve;
      broken.catch(reject);
    }).finally(cancel);
  }

  return {
    broken,
    async request(method, uri, headers = {}) {
      const reply = await ask(method, uri, headers);
      if (reply.status !== 401 || !url.username) return reply;
      sign = signerFor(reply.header("WWW-Authenticate"), url);
      return ask(method, uri, headers);
    },
    send(channel, packet) {
      socket.write(Buffer.concat([Buffer.of(DOLLAR, channel, packet.length >> 8, packet.length), packet]));
    },
  };
}
