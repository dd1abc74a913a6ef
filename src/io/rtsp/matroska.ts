/** Just enough of Matroska (RFC 9559) to hand ffmpeg one live track with its times. */
export interface Codec {
  id: string;
  setup?: Buffer;
  sound?: { rate: number; channels: number; bits?: number };
}

/** Sizes are always written in eight bytes, the first of which says so. */
function element(id: string, ...content: Buffer[]): Buffer {
  const size = Buffer.of(1, 0, 0, 0, 0, 0, 0, 0);
  size.writeUInt32BE(
    content.reduce((sum, part) => sum + part.length, 0),
    4,
  );
  return Buffer.concat([Buffer.from(id, "hex"), size, ...content]);
}

function whole(id: string, value: number): Buffer {
  const bytes = Buffer.alloc(6);
  bytes.writeUIntBE(value, 0, 6);
  return element(id, bytes);
}

function real(id: string, value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(value);
  return element(id, bytes);
}

const ID = {
  ebml: "1a45dfa3",
  docType: "4282",
  endlessSegment: "18538067ff",
  info: "1549a966",
  nsPerTick: "2ad7b1",
  tracks: "1654ae6b",
  track: "ae",
  number: "d7",
  type: "83",
  codec: "86",
  setup: "63a2",
  audio: "e1",
  rate: "b5",
  channels: "9f",
  bits: "6264",
  cluster: "1f43b675",
  time: "e7",
  block: "a3",
};
/** Track 1, at the cluster's own time, a key frame. The decoder finds the real key frames for itself. */
const BLOCK_HEAD = Buffer.of(0x81, 0, 0, 0x80);

export function matroskaHead({ id, setup, sound }: Codec): Buffer {
  const track = [whole(ID.number, 1), whole(ID.type, sound ? 2 : 1), element(ID.codec, Buffer.from(id))];
  if (setup) track.push(element(ID.setup, setup));
  if (sound) {
    const { rate, channels, bits = 16 } = sound;
    track.push(element(ID.audio, real(ID.rate, rate), whole(ID.channels, channels), whole(ID.bits, bits)));
  }
  return Buffer.concat([
    element(ID.ebml, element(ID.docType, Buffer.from("matroska"))),
    Buffer.from(ID.endlessSegment, "hex"),
    element(ID.info, whole(ID.nsPerTick, 1e6)),
    element(ID.tracks, element(ID.track, ...track)),
  ]);
}

export function matroskaBlock(data: Buffer, ms: number): Buffer {
  return element(
    ID.cluster,
    whole(ID.time, Math.max(0, Math.round(ms))),
    element(ID.block, BLOCK_HEAD, data),
  );
}
