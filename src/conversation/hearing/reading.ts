import { after } from "../../core/clock.ts";
import type { Interval } from "../../core/part.ts";
import type { Scope } from "../../core/tool.ts";
import { ModelCrashed, type Recogniser, type Transcript } from "../../vocabulary/models.ts";

/** Far longer than the slowest machine takes to restart a recogniser and read a long turn. */
const DEADLINE_MS = 30_000;

export type Read = (Transcript & { recognised: Interval }) | { error: unknown };

/** One run of the recogniser. */
export interface Reading {
  /** Never rejects. It gives nothing if the reading was dropped. */
  done: Promise<Read | undefined>;
  drop(): void;
}

/** A recogniser that crashes is given the same sound once more. */
export function startReading(
  { clock, signal: ended }: Pick<Scope, "clock" | "signal">,
  recogniser: Recogniser,
  samples: Float32Array,
  names: () => readonly string[],
): Reading {
  const dropped = new AbortController();
  const { signal } = dropped;
  const { promise: done, resolve } = Promise.withResolvers<Read | undefined>();
  const settle = (read?: Read): void => {
    resolve(read);
    dropped.abort("The sound is no longer needed.");
  };
  ended.addEventListener("abort", () => settle(), { signal });
  after(clock, DEADLINE_MS, () => settle({ error: new Error("The recogniser did not answer.") }), signal);

  const startMs = clock.now();
  const attempt = async (): Promise<Transcript> => recogniser.transcribe(samples, names(), signal);
  attempt()
    .catch((error) => (error instanceof ModelCrashed && !signal.aborted ? attempt() : Promise.reject(error)))
    .then(
      (transcript) => settle({ ...transcript, recognised: { startMs, endMs: clock.now() } }),
      (error) => settle({ error }),
    );
  return { done: clock.hold(done), drop: () => settle() };
}
