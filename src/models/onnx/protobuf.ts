/** One field of a Protocol Buffers message. Integers are numbers; everything else is its raw bytes. */
export interface Field {
  id: number;
  value: number | Uint8Array;
  /** The field as it was encoded, so that it can be written back untouched. */
  encoded: Uint8Array;
}

/** Encoded fields, kept in pieces so that weights are not copied at every level of nesting. */
export type Encoded = Uint8Array[];

const VARINT = 0;
const FIXED_64 = 1;
const SIZED = 2;
const FIXED_32 = 5;

/** Reads the integer at `at`, and gives it with the place where it ends. */
function readVarint(bytes: Uint8Array, at: number): [number, number] {
  let value = 0;
  for (let place = at, scale = 1; place < bytes.length; scale *= 128) {
    const byte = bytes[place++] as number;
    value += (byte & 127) * scale;
    if (byte < 128) return [value, place];
  }
  throw new Error("the file is cut short");
}

export function readFields(bytes: Uint8Array): Field[] {
  const fields: Field[] = [];
  for (let start = 0; start < bytes.length; ) {
    let [tag, at] = readVarint(bytes, start);
    const type = tag & 7;
    let value: Field["value"];
    if (type === VARINT) [value, at] = readVarint(bytes, at);
    else {
      let size = type === FIXED_64 ? 8 : 4;
      if (type === SIZED) [size, at] = readVarint(bytes, at);
      else if (type !== FIXED_64 && type !== FIXED_32) throw new Error("it is not an ONNX file");
      if (at + size > bytes.length) throw new Error("the file is cut short");
      value = bytes.subarray(at, at + size);
      at += size;
    }
    fields.push({ id: tag >>> 3, value, encoded: bytes.subarray(start, at) });
    start = at;
  }
  return fields;
}

export function bytesOf(fields: readonly Field[], id: number): Uint8Array[] {
  return fields.flatMap(({ id: own, value }) => (own === id && typeof value !== "number" ? [value] : []));
}

export function textsOf(fields: readonly Field[], id: number): string[] {
  return bytesOf(fields, id).map((bytes) => new TextDecoder().decode(bytes));
}

export function integersOf(fields: readonly Field[], id: number): number[] {
  return fields.flatMap(({ id: own, value }) => (own === id && typeof value === "number" ? [value] : []));
}

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Uint8Array.of(...bytes, Number(rest));
}

export function integer(id: number, value: number): Encoded {
  return [varint(id * 8 + VARINT), varint(value)];
}

export function float(id: number, value: number): Encoded {
  return [varint(id * 8 + FIXED_32), new Uint8Array(Float32Array.of(value).buffer)];
}

/** A message within a message, or plain bytes. */
export function nested(id: number, ...parts: Encoded[]): Encoded {
  const pieces = parts.flat();
  return [varint(id * 8 + SIZED), varint(pieces.reduce((sum, { length }) => sum + length, 0)), ...pieces];
}

export function text(id: number, value: string): Encoded {
  return nested(id, [new TextEncoder().encode(value)]);
}
