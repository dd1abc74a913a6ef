import type { Part } from "../../core/part.ts";
import "../../contracts/metering.ts";
import { busyCounter, gpuWatts, raplCounter } from "./counters.ts";

export interface MeterOptions {
  /** In place of Linux's own folder of counters. */
  powercap?: string;
  /** In place of nvidia-smi. */
  gpuProgram?: string;
}

/** A counter takes minutes to wrap, so it cannot do so twice between two readings. */
const EVERY_MS = 1000;

/** Publishes what this machine uses. It reads real counters, so it belongs on the real clock. */
export function createEnergyMeter({ powercap, gpuProgram }: MeterOptions = {}): Part {
  return {
    name: "energy",
    start({ clock, timeline, signal }) {
      const [rapl, gpu, busy] = [raplCounter(powercap), gpuWatts(signal, gpuProgram), busyCounter()];
      async function meter(): Promise<void> {
        for (;;) {
          const fromMs = clock.now();
          await clock.sleep(EVERY_MS, signal);
          const [forMs, watts] = [clock.now() - fromMs, gpu()];
          const gpuJ = watts === undefined ? undefined : (watts * forMs) / 1000;
          timeline.publish(
            "energy.metered",
            { forMs, busyCoreMs: busy(), raplJ: rapl(), gpuJ },
            { source: "energy" },
          );
        }
      }
      // Only the end of the session stops it.
      meter().catch(() => {});
    },
  };
}
