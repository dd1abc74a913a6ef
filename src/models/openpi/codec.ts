// openpi's msgpack. The keys that mark an array are binary and not text, or the server takes it for a plain map.

import { Packr } from "msgpackr";

const packr = new Packr({ useRecords: false, mapsAsObjects: false, variableMapSize: true });

const ELEMENTS = {
  "<f2": Float16Array,
  "<f4": Float32Array,
  "<f8": Float64Array,
  "<i4": Int32Array,
  "<i8": BigInt64Array,
  "|u1": Uint8Array,
};

export interface NdArray {
  shape: number[];
  data: number[];
}

export function ndArray(values: Float32Array | Uint8Array, shape = [values.length]): Map<Buffer, unknown> {
  const fields = {
    __ndarray__: true,
    data: Buffer.from(values.buffer, values.byteOffset, values.byteLength),
    dtype: values instanceof Float32Array ? "<f4" : "|u1",
    shape,
  };
  return new Map(Object.entries(fields).map(([key, value]) => [Buffer.from(key), value]));
}

/** A key such as "images > cam_high" goes into a map of its own. */
export function encode(entries: Iterable<[string, unknown]>): Buffer {
  const message = new Map<string, unknown>();
  for (const [key, value] of entries) {
    const path = key.split(">").map((part) => part.trim());
    let map = message;
    for (const part of path.slice(0, -1))
      map = map.set(part, map.get(part) ?? new Map()).get(part) as typeof map;
    map.set(path.at(-1) ?? key, value);
  }
  return packr.pack(message);
}

const fieldsOf = (value: unknown): Record<string, unknown> =>
  value instanceof Map ? Object.fromEntries([...value].map(([key, field]) => [String(key), field])) : {};

/** The array under `key` in a message. */
export function decodeArray(message: Uint8Array, key: string): NdArray {
  const fields = fieldsOf(packr.unpack(message));
  const { __ndarray__: isArray, data, dtype, shape } = fieldsOf(fields[key]);
  if (!isArray || !(data instanceof Uint8Array) || !Array.isArray(shape))
    throw new Error(
      `it has no array "${key}", only: ${Object.keys(fields).join(", ").slice(0, 200) || "nothing"}`,
    );
  const Element = ELEMENTS[String(dtype) as keyof typeof ELEMENTS];
  if (!Element) throw new Error(`"${key}" holds ${String(dtype).slice(0, 20)}, and should hold floats`);
  if (data.length !== Element.BYTES_PER_ELEMENT * shape.reduce((size, side) => size * side, 1))
    throw new Error(`the data of "${key}" does not fit its shape`);
  // Copied, since the bytes need not be aligned in the message.
  return {
    shape,
    data: Array.from<number | bigint, number>(new Element(new Uint8Array(data).buffer), Number),
  };
}
