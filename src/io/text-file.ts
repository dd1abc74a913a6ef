import { createReadStream } from "node:fs";
import { InputError } from "../core/errors.ts";

const MOST_BYTES = 5e6;

/** Text as editors save it: UTF-8 or UTF-16, with or without a BOM, or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** The lines of a file that are not empty, with their numbers. "-" is standard input. */
export async function readLines(file: string): Promise<{ text: string; line: number }[]> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > MOST_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new InputError(
      `${file} cannot be read (${(error as NodeJS.ErrnoException).code}). Give a text file, or - for standard input.`,
    );
  }
  if (size > MOST_BYTES)
    throw new InputError(`${file} is larger than ${MOST_BYTES / 1e6} MB. Split it into smaller files.`);
  const text = decodeText(Buffer.concat(chunks));
  if (text.includes("\0"))
    throw new InputError(`${file} is not text. Give a text file with one request a line.`);
  return text
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ text: line.trim(), line: index + 1 }))
    .filter((line) => line.text);
}
