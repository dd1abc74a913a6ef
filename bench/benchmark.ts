import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../src/core/errors.ts";
import type { Config } from "../src/setup/config.ts";
import type { Models } from "../src/setup/models.ts";

export interface BenchScope {
  config: Config;
  models: Models;
  /** The folder given with --data. */
  data: string | undefined;
  /** How long the soak's real-time part is. */
  minutes?: number;
  /** How many turns, lines or dialogues to play. */
  turns?: number;
  /** Which dialogues to play, and whether to the stock baseline. */
  set?: string;
  stock?: boolean;
  /** Whether questions go straight to their tool, with no language model. */
  quick?: boolean;
  signal: AbortSignal;
  /** Keeps one trial in the results file, so that a figure can be checked. */
  record(trial: object): void;
}

export interface Benchmark {
  about: string;
  run(scope: BenchScope): Promise<Record<string, unknown>>;
}

/** The items of a public set, such as "speech/an4", and the folder that holds their files. */
export async function readSet<T>(
  data: string | undefined,
  set: string,
): Promise<{ folder: string; items: T[] }> {
  if (!data) throw new InputError(`This evaluation reads ${set}. Give the folder that holds it with --data.`);
  const folder = join(data, set, "dev");
  const manifest = join(folder, "manifest.jsonl");
  const text = await readFile(manifest, "utf8").catch(() => {
    throw new InputError(`${manifest} cannot be read. Check the folder given with --data.`);
  });
  const lines = text.split("\n").filter((line) => line.trim());
  return { folder, items: lines.map((line) => JSON.parse(line)) };
}

/** The share of `items` that pass, from 0 to 1. */
export function share<T>(items: readonly T[], passes: (item: T) => boolean): number {
  return items.filter(passes).length / items.length;
}
