import type { Tensor } from "onnxruntime-node";
import { importRuntime } from "../../../io/runtimes.ts";
import { openSession } from "../session.ts";
import type { Size } from "./graph.ts";

/** What the decoder has read. Reading on leaves it as it is, so one beginning serves many endings. */
export interface Text {
  read(embeddings: readonly Float32Array[]): Promise<Reading>;
}

export interface Reading extends Text {
  /** The state after the last embedding. */
  hidden: Float32Array;
  /** For each token as the next. Empty unless the graph has a head. */
  logits: Float32Array;
}

function table(rows: number, columns: number, value: (row: number, column: number) => number): Float32Array {
  const values = new Float32Array(rows * columns);
  for (let at = 0; at < values.length; at++) values[at] = value(Math.floor(at / columns), at % columns);
  return values;
}

/** Opens what `buildDecoder` made, or a file of it, and gives the empty text. */
export async function openDecoder(graph: string | Uint8Array, size: Size, threads: number): Promise<Text> {
  const session = await openSession(graph, threads);
  const { Tensor } = await importRuntime("onnxruntime-node");
  const width = size.hidden_size;
  const half = width / size.num_attention_heads / 2;
  const theta = size.rope_parameters?.rope_theta ?? size.rope_theta ?? 10_000;
  const caches = session.inputNames.filter((name) => name.startsWith("past."));

  function textOf(past: Record<string, Tensor | undefined>, length: number): Text {
    const angle = (row: number, column: number): number =>
      (length + row) * theta ** (-(column % half) / half);
    const cosine = (row: number, column: number): number => Math.cos(angle(row, column));
    const sine = (row: number, column: number): number =>
      Math.sin(angle(row, column)) * (column < half ? -1 : 1);
    return {
      async read(embeddings) {
        const count = embeddings.length;
        const result = await session.run({
          ...past,
          embeddings: new Tensor(
            table(count, width, (row, column) => embeddings[row]?.[column] ?? 0),
            [count, width],
          ),
          cos: new Tensor(table(count, 2 * half, cosine), [count, 1, 2 * half]),
          sin: new Tensor(table(count, 2 * half, sine), [count, 1, 2 * half]),
          mask: new Tensor(
            table(count, length + count, (row, column) => (column > length + row ? -1e9 : 0)),
            [count, length + count],
          ),
        });
        const next = Object.fromEntries(caches.map((name) => [name, result[name.replace("past", "next")]]));
        return {
          read: textOf(next, length + count).read,
          hidden: result.hidden?.data as Float32Array,
          logits: (result.logits?.data as Float32Array | undefined) ?? new Float32Array(),
        };
      },
    };
  }

  const empty = new Tensor(new Float32Array(0), [size.num_key_value_heads, 1, 0, 2 * half]);
  return textOf(Object.fromEntries(caches.map((name) => [name, empty])), 0);
}
