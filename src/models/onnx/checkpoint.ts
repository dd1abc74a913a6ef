import { open } from "node:fs/promises";
import { listTensors, type StoredTensor } from "./safetensors.ts";
import type { Weight } from "./weights.ts";

/** The weights of a model, by their names in transformers. */
export interface Checkpoint {
  has(name: string): boolean;
  get(name: string): Weight;
}

export async function readCheckpoint(path: string): Promise<Checkpoint> {
  await using file = await open(path);
  const weights = new Map<string, Weight>();
  for (const { name, shape, read } of await listTensors(file)) {
    // Batch norms keep a count, which has no dimensions, and BERT the whole numbers of its positions.
    if (shape.length > 0 && !name.endsWith("position_ids"))
      weights.set(name, { dims: shape, data: await read() });
  }
  return {
    has: (name) => weights.has(name),
    get(name) {
      const weight = weights.get(name);
      if (!weight) throw new Error(`it holds no weight named ${name}`);
      return weight;
    },
  };
}

/** A checkpoint that holds nothing in memory, for a model too large to keep in floats. */
export interface OpenCheckpoint extends Checkpoint, AsyncDisposable {
  row(name: string, index: number): Float32Array;
}

export async function openCheckpoint(path: string): Promise<OpenCheckpoint> {
  const file = await open(path);
  const listed = await listTensors(file).catch(async (error) => {
    await file.close();
    throw error;
  });
  const tensors = new Map(listed.map((tensor) => [tensor.name, tensor]));
  function named(name: string): StoredTensor {
    const tensor = tensors.get(name);
    if (!tensor) throw new Error(`it holds no weight named ${name}`);
    return tensor;
  }
  return {
    has: (name) => tensors.has(name),
    get: (name) => ({ dims: named(name).shape, data: named(name).readNow() }),
    row: (name, index) => named(name).readNow(index),
    [Symbol.asyncDispose]: () => file.close(),
  };
}

/** "prefix.0", "prefix.1" and so on, for as long as the checkpoint has their `member`. */
export function numbered(checkpoint: Checkpoint, prefix: string, member: string): string[] {
  const names: string[] = [];
  while (checkpoint.has(`${prefix}.${names.length}.${member}`)) names.push(`${prefix}.${names.length}`);
  return names;
}
