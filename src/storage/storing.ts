import { after, type Clock } from "../core/clock.ts";

const START_WAIT_MS = 1500;

/** The same store, with virtual time standing still during each call. */
export const heldBy = <Store extends object>(clock: Clock, store: Store): Store =>
  Object.fromEntries(
    Object.entries(store).map(([name, method]) => [
      name,
      (...args: unknown[]) => clock.hold(method(...args)),
    ]),
  ) as Store;

/** Waits for a part's first reading of a store, but not so long that a lock or a stalled disk stops the start. */
export async function briefly(clock: Clock, reading: Promise<unknown>): Promise<void> {
  const late = Promise.withResolvers<void>();
  const cancel = after(clock, START_WAIT_MS, late.resolve);
  await Promise.race([reading, late.promise]).finally(cancel);
}
