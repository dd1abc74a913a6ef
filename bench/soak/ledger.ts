import { after, type Clock, createRealClock } from "../../src/core/clock.ts";
import type { Session } from "../../src/setup/session.ts";

/** Counts the calls and the committed turns that have not ended. At rest there must be none. */
export function watchOpen({ timeline }: Session, signal: AbortSignal): () => number {
  const open = new Set<number | string>();
  timeline.on(
    ["run.requested", "turn.committed", "run.ended", "turn.ignored", "turn.finished"],
    ({ topic, data }) => {
      if (topic === "turn.finished") open.delete(data.turnId);
      else if (topic === "run.requested" || topic === "turn.committed") open.add(data.id);
      else open.delete(data.id);
    },
    signal,
  );
  return () => open.size;
}

const PATIENCE_MS = { session: 600_000, real: 120_000 };
const wall: Clock = createRealClock();

/** False is a hang. The wall clock is watched too, since a virtual one stands still for work that never ends. */
export async function comesToRest(session: Session): Promise<boolean> {
  const late = new AbortController();
  const timers = [
    after(session.clock, PATIENCE_MS.session, () => late.abort()),
    after(wall, PATIENCE_MS.real, () => late.abort()),
  ];
  const isIdle = await session.idle(late.signal).then(
    () => true,
    () => false,
  );
  for (const cancel of timers) cancel();
  return isIdle;
}

/** A hung session may never stop, and its figures must still be given. */
export async function stop(session: Session): Promise<void> {
  const patience = new AbortController();
  await Promise.race([session.stop(), wall.sleep(10_000, patience.signal)]);
  patience.abort();
}
