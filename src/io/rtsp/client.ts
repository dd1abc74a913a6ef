import { clamp } from "../../math/numbers.ts";
import type { ClockAlignment } from "../clock-alignment.ts";
import type { Link } from "../reconnect.ts";
import { openConnection, type Reply } from "./connection.ts";
import { type Media, parseSdp } from "./sdp.ts";
import { createTrack, type Packet, type Track } from "./track.ts";

/** An RTCP receiver report with no blocks. Some servers take only these as a sign of life. */
const STILL_HERE = Buffer.from("80c9000152505254", "hex");
const DEFAULT_TIMEOUT_S = 60;
const REMEDIES: Record<number, string> = {
  401: "Give the right user and password, as rtsp://USER:PASSWORD@HOST/PATH.",
  404: "Check the path in the URL.",
  461: "Let the device stream over TCP.",
};

export interface RtspSession {
  link: Link;
  media: readonly Media[];
  /** Asks for one of the media. Call it before `play`. */
  receive(media: Media, onPacket: (packet: Packet) => void): Track;
  /** Streams until the link ends or the connection breaks, and then throws. */
  play(): Promise<void>;
}

export async function openRtsp(address: string, link: Link, alignment: ClockAlignment): Promise<RtspSession> {
  const url = new URL(address);
  const uri = `rtsp://${url.host}${url.pathname}${url.search}`;
  const wanted: { media: Media; track: Track; onPacket(packet: Packet): void }[] = [];
  const channels = new Map<number, (bytes: Buffer) => void>();
  const connection = openConnection(url, link, (channel, bytes) => channels.get(channel)?.(bytes));

  async function request(method: string, target: string, headers: Record<string, string>): Promise<Reply> {
    const reply = await connection.request(method, target, headers);
    if (reply.status === 200) return reply;
    const remedy = REMEDIES[reply.status] ?? "Check the URL, and that no other program holds the stream.";
    throw new Error(`${url.host} refused the stream (${method} ${reply.status}). ${remedy}`);
  }

  const described = await request("DESCRIBE", uri, { Accept: "application/sdp" });
  const description = parseSdp(described.body, described.header("Content-Base")[0] ?? uri);

  return {
    link,
    media: description.media,
    receive(media, onPacket) {
      const track = createTrack(media.clockRate, link.clock, alignment);
      wanted.push({ media, track, onPacket });
      return track;
    },

    async play() {
      const session: Record<string, string> = {};
      const reportChannels: number[] = [];
      let timeoutS = DEFAULT_TIMEOUT_S;
      for (const [index, { media, track, onPacket }] of wanted.entries()) {
        const Transport = `RTP/AVP/TCP;unicast;interleaved=${2 * index}-${2 * index + 1}`;
        const reply = await request("SETUP", media.url, { Transport, ...session });
        const [id, timeout] = (reply.header("Session")[0] ?? "").split(/; *timeout *=/i);
        if (id) session.Session = id;
        timeoutS = clamp(Number.parseInt(timeout ?? "", 10) || timeoutS, 1, DEFAULT_TIMEOUT_S);
        const channel = Number(/interleaved=(\d+)/.exec(reply.header("Transport").join())?.[1] ?? 2 * index);
        channels.set(channel, (bytes) => {
          const packet = track.read(bytes);
          if (packet) onPacket(packet);
        });
        channels.set(channel + 1, track.readReports);
        reportChannels.push(channel + 1);
      }
      await request("PLAY", description.url, { Range: "npt=now-", ...session });
      for (;;) {
        await Promise.race([connection.broken, link.clock.sleep(timeoutS * 400, link.signal)]);
        for (const channel of reportChannels) connection.send(channel, STILL_HERE);
        await connection.request("OPTIONS", description.url, session);
      }
    },
  };
}
