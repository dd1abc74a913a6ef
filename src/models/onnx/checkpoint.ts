import { open } from "node:fs/promises";
import { listTensors } from "./safetensors.ts";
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

/** "prefix.0", "prefix.1" and so on, for as long as the checkpoint has their `member`. */
export function numbered(checkpoint: Checkpoint, prefix: string, member: string): string[] {
  const names: string[] = [];
  while (checkpoint.has(`${prefix}.${names.length}.${member}`)) names.push(`${prefix}.${names.length}`);
  return names;
}
