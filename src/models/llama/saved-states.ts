import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { LlamaContextSequence, Token } from "node-llama-cpp";
import { sealAs, sealOf, stateOf } from "../../io/seal.ts";
import { type Predictor, sharedLength } from "./predictor.ts";

/** Makes the cache begin with a fixed prompt. It is read once, which takes a minute on two cores, and then kept on disk. */
export type Restore = (
  prefix: Token[],
  signal: AbortSignal,
  onProgress?: (done: number) => void,
) => Promise<void>;

/** One is up to 250 MB, and a change of tools or prompts makes a new one. */
const STATES_KEPT = 12;
/** Fewer tokens than this are read again sooner than their state is saved or loaded. */
const WORTH_TOKENS = 48;
const STATE = ".state";

const hashOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
const tokensFileOf = (state: string): string => `${state}.tokens`;

/** `edition` is all that a state depends on besides its tokens. */
export function createRestore(
  folder: string,
  edition: unknown,
  sequence: LlamaContextSequence,
  predictor: Predictor,
): Restore {
  const own = hashOf(edition);

  async function saved(): Promise<string[]> {
    await mkdir(folder, { recursive: true });
    return (await readdir(folder)).filter((name) => name.endsWith(STATE)).map((name) => join(folder, name));
  }

  /** Another robot's prompt mostly begins as this one's does, so its state saves most of the reading. */
  async function loadClosest(prefix: Token[]): Promise<number> {
    let best = { path: "", length: sharedLength(prefix, sequence.contextTokens) };
    for (const path of (await saved()).filter((one) => one.startsWith(join(folder, own)))) {
      const tokens = await readFile(tokensFileOf(path), "utf8")
        .then(JSON.parse)
        .catch(() => []);
      const length = sharedLength(prefix, tokens);
      // A state that is longer than the cache fails to load, and spoils it.
      const isUseful = length >= WORTH_TOKENS && length > best.length && tokens.length < sequence.contextSize;
      if (isUseful && (await stateOf(path)) === "intact") best = { path, length };
    }
    if (!best.path) return best.length;
    await utimes(tokensFileOf(best.path), new Date(), new Date());
    return sequence.loadStateFromFile(best.path, { acceptRisk: true }).then(
      () => best.length,
      () => 0,
    );
  }

  async function save(prefix: Token[]): Promise<void> {
    const path = join(folder, `${own}-${hashOf(prefix)}${STATE}`);
    await sequence.saveStateToFile(`${path}.${process.pid}`);
    await sealAs(`${path}.${process.pid}`, path);
    await writeFile(tokensFileOf(path), JSON.stringify(prefix));
    const usedAt = async (state: string) =>
      (await stat(tokensFileOf(state)).catch(() => undefined))?.mtimeMs ?? 0;
    const states = await Promise.all(
      (await saved()).map(async (state) => ({ state, at: await usedAt(state) })),
    );
    for (const { state } of states.sort((a, b) => b.at - a.at).slice(STATES_KEPT))
      for (const file of [state, sealOf(state), tokensFileOf(state)]) await rm(file, { force: true });
  }

  return async (prefix, signal, onProgress) => {
    if (sharedLength(prefix, sequence.contextTokens) === prefix.length) return;
    const had = await loadClosest(prefix);
    await predictor.read(prefix, signal, onProgress);
    // Only a cache of just these tokens is saved, so that nobody's words reach the disk.
    if (prefix.length - had >= WORTH_TOKENS && sequence.contextTokens.length === prefix.length)
      await save(prefix);
  };
}
