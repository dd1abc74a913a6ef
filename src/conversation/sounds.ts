import type { Audio } from "../vocabulary/audio.ts";
import { ModelCrashed, type Synthesiser } from "../vocabulary/models.ts";
import { clausesOf } from "../vocabulary/text.ts";

/** A synthesiser with a memory, so that a reply that was foreseen or said before costs nothing. */
export interface Sounds {
  get(clause: string, signal: AbortSignal): Promise<Audio>;
  /** Makes the sound of each text that lacks one, in order, until the signal aborts. */
  foresee(texts: readonly string[], signal: AbortSignal): Promise<void>;
}

/** About 40 MB of short clauses. */
const MOST_KEPT = 300;

export function createSounds(synthesiser: Synthesiser): Sounds {
  const kept = new Map<string, Audio>();

  async function get(clause: string, signal: AbortSignal): Promise<Audio> {
    const make = (): Promise<Audio> => synthesiser.synthesise(clause, signal);
    const retry = (error: unknown): Promise<Audio> =>
      error instanceof ModelCrashed ? make() : Promise.reject(error);
    const audio = kept.get(clause) ?? (await make().catch(retry));
    kept.delete(clause);
    kept.set(clause, audio);
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value as string);
    return audio;
  }

  return {
    get,
    async foresee(texts, signal) {
      for (const clause of texts.flatMap(clausesOf).slice(0, MOST_KEPT / 2)) {
        signal.throwIfAborted();
        await get(clause, signal);
      }
    },
  };
}
