import type { Picture } from "../../../contracts/vision.ts";
import { type Channels, inputOf } from "../pixels.ts";
import { openSession } from "../session.ts";

const HALVES: Channels = [
  [0.5, 0.5],
  [0.5, 0.5],
  [0.5, 0.5],
];

/** Gives the embeddings that stand for a tile: a picture stretched to the model's square. */
export type Encoder = (tile: Picture) => Promise<Float32Array[]>;

/** Opens what `buildEncoder` made, or a file of it. */
export async function openEncoder(graph: string | Uint8Array, threads: number): Promise<Encoder> {
  const session = await openSession(graph, threads);
  return async (tile) => {
    const { tokens } = await session.run(await inputOf(tile, HALVES));
    const [count = 0, width = 0] = tokens?.dims ?? [];
    const all = tokens?.data as Float32Array;
    return Array.from({ length: count }, (_, row) => all.subarray(row * width, (row + 1) * width));
  };
}
