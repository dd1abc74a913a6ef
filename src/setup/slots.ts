/** Long enough for the replaced model to finish what it was asked. */
const GRACE_MS = 30_000;

/** Gives the model that a slot has for these settings. `load` gets the signal that ends it. */
export type Slots<T> = (
  slot: string,
  settings: unknown,
  load: (signal: AbortSignal) => Promise<T>,
) => Promise<T>;

/** Keeps one model in each slot, so that changing a setting many times leaves no processes behind. */
export function createSlots<T>(signal: AbortSignal): Slots<T> {
  const slots = new Map<string, { key: string; model: Promise<T>; life: AbortController }>();
  return (slot, settings, load) => {
    const key = JSON.stringify(settings);
    const old = slots.get(slot);
    if (old?.key === key) return old.model;
    const life = new AbortController();
    const model = load(AbortSignal.any([signal, life.signal]));
    slots.set(slot, { key, model, life });
    model.then(
      () => setTimeout(() => old?.life.abort("the model was replaced"), GRACE_MS).unref(),
      () => (old ? slots.set(slot, old) : slots.delete(slot)),
    );
    return model;
  };
}
