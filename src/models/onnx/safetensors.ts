import { readSync } from "node:fs";
import type { FileHandle } from "node:fs/promises";
import { InputError } from "../../core/errors.ts";

export interface StoredTensor {
  name: string;
  shape: number[];
  read(): Promise<Float32Array>;
  /** Blocks while it reads the whole, or one row of it. */
  readNow(row?: number): Float32Array;
}

interface HeaderEntry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const MAX_HEADER_BYTES = 100e6;
const CUT_SHORT = "The safetensors file is cut short. Download it again.";

function toFloats(bytes: ArrayBuffer, dtype: string): Float32Array {
  if (dtype === "F32") return new Float32Array(bytes);
  if (dtype === "F16") return new Float32Array(new Float16Array(bytes));
  if (dtype !== "BF16")
    throw new InputError(`Weights of type ${dtype} cannot be converted. Use a GGUF file.`);
  const halves = new Uint16Array(bytes);
  const words = new Uint32Array(halves.length);
  for (let i = 0; i < halves.length; i++) words[i] = (halves[i] as number) << 16;
  return new Float32Array(words.buffer);
}

/** Lists the tensors of an open safetensors file. Each is read only when asked for. */
export async function listTensors(file: FileHandle): Promise<StoredTensor[]> {
  async function bytesAt(start: number, length: number): Promise<ArrayBuffer> {
    const bytes = new Uint8Array(length);
    const { bytesRead } = await file.read(bytes, 0, length, start);
    if (bytesRead < length) throw new InputError(CUT_SHORT);
    return bytes.buffer;
  }

  const headerBytes = Number(new DataView(await bytesAt(0, 8)).getBigUint64(0, true));
  if (headerBytes > MAX_HEADER_BYTES)
    throw new InputError("That is not a safetensors file. Check the model.");
  const header: Record<string, HeaderEntry> = JSON.parse(
    new TextDecoder().decode(await bytesAt(8, headerBytes)),
  );
  return Object.entries(header)
    .filter(([name]) => name !== "__metadata__")
    .map(([name, { dtype, shape, data_offsets: span }]) => ({
      name,
      shape,
      read: async () => toFloats(await bytesAt(8 + headerBytes + span[0], span[1] - span[0]), dtype),
      readNow(row) {
        const bytes = new Uint8Array((span[1] - span[0]) / (row === undefined ? 1 : (shape[0] ?? 1)));
        const start = 8 + headerBytes + span[0] + (row ?? 0) * bytes.length;
        if (readSync(file.fd, bytes, 0, bytes.length, start) < bytes.length) throw new InputError(CUT_SHORT);
        return toFloats(bytes.buffer, dtype);
      },
    }));
}
