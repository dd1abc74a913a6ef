import { type Audio, durationMs } from "../contracts/audio.ts";
import { ModelCrashed, type Synthesiser } from "../contracts/models.ts";
import { clausesOf } from "../language/text.ts";

/** A synthesiser with a memory, so that a reply that was foreseen or said before costs nothing. */
export interface Sounds {
  /** `wholeMs` is the length of the whole clause, where that is known before its end. */
  stream(clause: string, signal: AbortSignal): AsyncIterable<{ audio: Audio; wholeMs?: number }>;
  /** Makes the sound of each text that lacks one, in order, until the signal aborts. `rest` follows each. */
  foresee(texts: readonly string[], signal: AbortSignal, rest: () => Promise<void>): Promise<void>;
}

/** About 40 MB of short clauses for each voice. */
const MOST_KEPT = 300;

/** `current` gives the voice in use, which a setting or a change of language may replace. */
export function createSounds(current: () => Synthesiser): Sounds {
  const memories = new WeakMap<Synthesiser, Map<string, Audio[]>>();

  async function* make(voice: Synthesiser, clause: string, signal: AbortSignal): AsyncGenerator<Audio> {
    if (voice.stream) return yield* voice.stream(clause, signal);
    const attempt = (): Promise<Audio> => voice.synthesise(clause, signal);
    yield await attempt().catch((error) =>
      error instanceof ModelCrashed ? attempt() : Promise.reject(error),
    );
  }

  async function* stream(clause: string, signal: AbortSignal): ReturnType<Sounds["stream"]> {
    const voice = current();
    const kept = memories.get(voice) ?? new Map<string, Audio[]>();
    memories.set(voice, kept);
    const pieces: Audio[] = [];
    const known = kept.get(clause);
    for await (const audio of known ?? make(voice, clause, signal)) {
      pieces.push(audio);
      const whole = known ?? (voice.stream ? undefined : pieces);
      yield { audio, wholeMs: whole?.reduce((sum, piece) => sum + durationMs(piece), 0) };
    }
    kept.delete(clause);
    kept.set(clause, pieces);
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value as string);
  }

  return {
    stream,
    async foresee(texts, signal, rest) {
      // A voice on a server may be paid for by the letter.
      if (current().remote) return;
      for (const clause of texts.flatMap(clausesOf).slice(0, MOST_KEPT / 2)) {
        signal.throwIfAborted();
        const isNew = !memories.get(current())?.has(clause);
        await Array.fromAsync(stream(clause, signal));
        if (isNew) await rest();
      }
    },
  };
}
