import { constants, crc32, zstdCompressSync } from "node:zlib";
import { McapChunkBuilder, McapRecordBuilder, type McapTypes } from "@mcap/core";
import type { RecordingHeader } from "../../contracts/recording.ts";
import { metadataOf, nanosecondsOf, PROFILE } from "./format.ts";
import type { Sink } from "./sink.ts";

export { createFile } from "./sink.ts";

export interface ChannelSpec {
  topic: string;
  /** Channels of one lane share their chunks, so a reader of one lane skips the others. */
  lane: "story" | "dense" | "audio" | "video";
  /** A JSON schema, whose title is its name. */
  schema: { title: string };
}

/** Each method throws if the disk refuses. Only `abandon` may be called after that. */
export interface Writer {
  add(channel: ChannelSpec, atMs: number, seenMs: number, json: string): void;
  /** Hands all that was added to the sink. */
  flush(): void;
  /** Writes the index and closes the file. */
  end(): Promise<void> | void;
  abandon(): void;
}

/** Below this, compressing saves less than opening it again costs. */
const COMPRESS_FROM = 2048;
const FULL_CHUNK = 2 ** 20;
const FAST = { params: { [constants.ZSTD_c_compressionLevel]: 1 } };

/**
 * MCAP, a whole chunk at a time. The library's own writer ends a chunk only when it is full, which would lose
 * minutes of a quiet session to a crash, and it mixes all channels in one.
 */
export function createWriter(sink: Sink, header: RecordingHeader): Writer {
  const out = new McapRecordBuilder();
  const encoder = new TextEncoder();
  const lanes = new Map<string, McapChunkBuilder>();
  const schemas = new Map<string, McapTypes.Schema>();
  const channels = new Map<string, McapTypes.Channel>();
  const counts = new Map<number, bigint>();
  // Kept as the bytes that they will be, which is a tenth of the memory.
  const chunkIndexes = new McapRecordBuilder();
  const span = { start: 0n, end: 0n, chunks: 0 };
  let written = 0;
  const position = (): bigint => BigInt(written + out.length);

  out.writeMagic();
  out.writeHeader({ profile: PROFILE, library: PROFILE });
  const metadataIndexes = metadataOf(header).map((record) => ({
    name: record.name,
    offset: position(),
    length: out.writeMetadata(record),
  }));

  function drain(): void {
    const { buffer } = out;
    sink.write(buffer);
    written += buffer.length;
    out.reset();
  }

  function channelOf({ topic, schema }: ChannelSpec): number {
    const known = channels.get(topic);
    if (known) return known.id;
    let described = schemas.get(schema.title);
    if (!described) {
      const data = encoder.encode(JSON.stringify(schema));
      described = { id: schemas.size + 1, name: schema.title, encoding: "jsonschema", data };
      schemas.set(schema.title, described);
      out.writeSchema(described);
    }
    const channel = {
      id: channels.size,
      schemaId: described.id,
      topic,
      messageEncoding: "json",
      metadata: new Map(),
    };
    channels.set(topic, channel);
    out.writeChannel(channel);
    return channel.id;
  }

  function seal(chunk: McapChunkBuilder): void {
    const { buffer, messageStartTime, messageEndTime } = chunk;
    const compression = buffer.length < COMPRESS_FROM ? "" : "zstd";
    const records = compression ? zstdCompressSync(buffer, FAST) : buffer;
    const common = { messageStartTime, messageEndTime, compression, uncompressedSize: BigInt(buffer.length) };
    const chunkStartOffset = position();
    const chunkLength = out.writeChunk({ ...common, uncompressedCrc: crc32(buffer), records });
    const messageIndexOffsets = new Map<number, bigint>();
    for (const index of chunk.indices) {
      messageIndexOffsets.set(index.channelId, position());
      out.writeMessageIndex(index);
    }
    chunkIndexes.writeChunkIndex({
      ...common,
      chunkStartOffset,
      chunkLength,
      messageIndexOffsets,
      messageIndexLength: position() - chunkStartOffset - chunkLength,
      compressedSize: BigInt(records.length),
    });
    if (span.chunks++ === 0 || messageStartTime < span.start) span.start = messageStartTime;
    if (messageEndTime > span.end) span.end = messageEndTime;
    chunk.reset();
  }

  function sealAll(): void {
    for (const chunk of lanes.values()) if (chunk.numMessages > 0) seal(chunk);
  }

  return {
    add(spec, atMs, seenMs, json) {
      const channelId = channelOf(spec);
      const chunk = lanes.get(spec.lane) ?? new McapChunkBuilder({ useMessageIndex: true });
      lanes.set(spec.lane, chunk);
      const count = counts.get(channelId) ?? 0n;
      counts.set(channelId, count + 1n);
      chunk.addMessage({
        channelId,
        sequence: Number(count),
        data: encoder.encode(json),
        logTime: nanosecondsOf(header.originMs, seenMs),
        publishTime: nanosecondsOf(header.originMs, atMs),
      });
      if (chunk.byteLength < FULL_CHUNK) return;
      seal(chunk);
      drain();
    },
    flush() {
      sealAll();
      if (out.length > 0) drain();
    },
    end() {
      sealAll();
      out.writeDataEnd({ dataSectionCrc: 0 });
      const summaryStart = position();
      for (const schema of schemas.values()) out.writeSchema(schema);
      for (const channel of channels.values()) out.writeChannel(channel);
      out.writeStatistics({
        messageCount: counts.values().reduce((sum, count) => sum + count, 0n),
        schemaCount: schemas.size,
        channelCount: channels.size,
        channelMessageCounts: counts,
        attachmentCount: 0,
        metadataCount: metadataIndexes.length,
        chunkCount: span.chunks,
        messageStartTime: span.start,
        messageEndTime: span.end,
      });
      for (const index of metadataIndexes) out.writeMetadataIndex(index);
      drain();
      chunkIndexes.writeFooter({ summaryStart, summaryOffsetStart: 0n, summaryCrc: 0 });
      chunkIndexes.writeMagic();
      sink.write(chunkIndexes.buffer);
      return sink.end();
    },
    abandon: sink.abandon,
  };
}
