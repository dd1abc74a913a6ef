import { setTimeout as sleep } from "node:timers/promises";
import type { LanguageModel, ModelRequest } from "../contracts/language-model.ts";
import { ModelLoading } from "../contracts/models.ts";
import { once } from "../core/once.ts";

/** An ordinary start loads the model and its saved prompt within this, and a turn then simply waits. */
const WAIT_MS = 15_000;

/**
 * A model that is downloaded, loaded and prepared while the session already runs. Until then it fails with
 * ModelLoading, and after a failure to load, with that.
 */
export function inBackground(
  loading: Promise<LanguageModel>,
  signal: AbortSignal,
  onFailure: (error: unknown) => void,
): LanguageModel {
  let ready = loading;
  let isReady = false;
  let latest: ModelRequest | undefined;
  loading.catch((error) => signal.aborted || onFailure(error));

  async function prepareFirst(request: ModelRequest): Promise<LanguageModel> {
    const model = await loading;
    await model.prepare?.(request, signal);
    isReady = true;
    if (latest && latest !== request) model.prepare?.(latest, signal).catch(() => {});
    return model;
  }

  return {
    async prepare(request, abort) {
      if (isReady) return (await loading).prepare?.(request, abort);
      if (!latest) ready = prepareFirst(request);
      latest = request;
      ready.catch(() => {});
    },
    async *reply(request, abort) {
      const over = new AbortController();
      const late = sleep(WAIT_MS, undefined, { signal: AbortSignal.any([abort, over.signal]) });
      late.catch(() => {});
      const model = await Promise.race([ready, late]).finally(() => over.abort());
      if (!model) throw new ModelLoading("The language model is still loading.");
      yield* model.reply(request, abort);
    },
  };
}

/**
 * Starts to load a model at the first call, and waits for it only until `waitMs` after that. Later calls fail with
 * ModelLoading until it is there.
 */
export function soonOrLater<T>(load: () => Promise<T>, waitMs: number): () => Promise<T> {
  const started = once(() => {
    const late = sleep(waitMs, undefined, { ref: false }).then(() => {
      throw new ModelLoading("The model is still loading.");
    });
    return [load(), late];
  });
  return () => Promise.race(started());
}
