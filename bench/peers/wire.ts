import { writeSync } from "node:fs";
import { createInterface } from "node:readline";

/** A line of JSON on a system's standard input. `pcm` is 16-bit sound in base64. */
export type Order = { type: "sound"; pcm: string } | { type: "move" };

/** A line of JSON on its descriptor 3, where no library's log can land. */
export type Report = { type: "play"; pcm: string } | { type: "ready" | "flush" | "cancelled" | "rested" };

export const encode = (pcm: Int16Array): string =>
  Buffer.from(pcm.buffer, pcm.byteOffset, pcm.byteLength).toString("base64");

export const decode = (text: string): Int16Array =>
  new Int16Array(new Uint8Array(Buffer.from(text, "base64")).buffer);

export function report(message: Report): void {
  const line = Buffer.from(`${JSON.stringify(message)}\n`);
  for (let at = 0; at < line.length; ) at += writeSync(3, line, at);
}

export async function* orders(): AsyncGenerator<Order> {
  for await (const line of createInterface(process.stdin)) yield JSON.parse(line);
}
