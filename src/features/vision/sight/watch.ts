import type { IdleGate } from "../../../contracts/sight.ts";
import { messageOf } from "../../../core/errors.ts";
import type { Event } from "../../../core/timeline.ts";
import type { Scope } from "../../../core/tool.ts";

type Framed = Event<"camera.framed">;

/** No camera is analysed more often, however fast the detector or still the picture. */
const PACE_MS = 150;
/** Gaze lands on what the glasses see, so their wait counts for this many times another camera's. */
const WORN_WEIGHT = 3;
const RETRY_MS = 2000;

/** Gives `work` the latest frame of each camera in turn, until the scope ends. */
export async function watch(
  { timeline, clock, signal }: Omit<Scope, "call">,
  idleGate: IdleGate,
  work: (event: Framed) => Promise<void>,
): Promise<void> {
  const latest = new Map<string, Framed>();
  const takenMs = new Map<string, number>();
  let wake = (): void => {};
  let failure: string | undefined;
  timeline.on(
    "camera.framed",
    (event) => {
      latest.set(event.data.camera, event);
      wake();
    },
    signal,
  );
  signal.addEventListener("abort", () => wake(), { once: true });

  const waitedMs = ({ data }: Framed): number =>
    clock.now() - (takenMs.get(data.camera) ?? -Number.MAX_SAFE_INTEGER);
  const urgency = (event: Framed): number =>
    waitedMs(event) * (event.data.mount === "person" ? WORN_WEIGHT : 1);

  async function step(): Promise<void> {
    if (latest.size === 0) return new Promise((resolve) => (wake = resolve));
    await idleGate.wait(signal);
    const waiting = [...latest.values()];
    // Half a millisecond spares a second sleep after a timer that fires a little early.
    const [next] = waiting
      .filter((event) => waitedMs(event) >= PACE_MS - 0.5)
      .sort((a, b) => urgency(b) - urgency(a));
    if (!next) return clock.sleep(PACE_MS - Math.max(...waiting.map(waitedMs)), signal);
    latest.delete(next.data.camera);
    takenMs.set(next.data.camera, clock.now());
    await work(next);
    failure = undefined;
  }

  while (!signal.aborted) {
    await step().catch(async (error) => {
      if (signal.aborted) return;
      const message = messageOf(error);
      if (message !== failure) timeline.publish("fault", { part: "objects", message }, { source: "objects" });
      failure = message;
      await clock.sleep(RETRY_MS, signal).catch(() => {});
    });
  }
}
