import { isLost } from "../../contracts/gaze.ts";
import type { LiveGazeSample, TrackerState } from "../../contracts/sight-topics.ts";
import { after } from "../../core/clock.ts";
import type { Scope } from "../../core/tool.ts";
import type { Sink } from "../../io/capture.ts";
import type { Gaze } from "./device.ts";

/** One event for each sample would be 200 a second. */
const BATCH_MS = 40;
const QUALITY_OVER_MS = 3000;
const MOST_RECENT = 6000;

export interface GazeOutlet {
  push: Sink<Gaze>;
  quality(): Pick<TrackerState, "rateHz" | "loss">;
}

/** Publishes a tracker's samples in small batches, with times that only go forward. */
export function createGazeOutlet({ clock, timeline, signal }: Scope, tracker: string): GazeOutlet {
  const recent: LiveGazeSample[] = [];
  let batch: LiveGazeSample[] = [];

  function flush(): void {
    const samples = batch;
    batch = [];
    timeline.publish("gaze.sampled", { tracker, samples }, { source: tracker, at: samples.at(-1)?.atMs });
  }

  return {
    push(gaze, { at, deviceMs }) {
      const last = recent.at(-1);
      if (deviceMs === last?.deviceMs) return;
      // A better estimate of the offset may move time back. The samples then close up until they have met it.
      const stepMs = last ? Math.min(Math.abs(deviceMs - last.deviceMs), BATCH_MS) / 2 : 0;
      const atMs = last && at <= last.atMs ? last.atMs + stepMs : at;
      const sample = { ...gaze, atMs, deviceMs };
      recent.push(sample);
      while (recent.length > MOST_RECENT || (recent[0]?.atMs ?? atMs) < atMs - QUALITY_OVER_MS)
        recent.shift();
      if (batch.push(sample) === 1) after(clock, BATCH_MS, flush, signal);
    },

    quality() {
      const samples = recent.filter(({ atMs }) => atMs >= clock.now() - QUALITY_OVER_MS);
      const spanMs = (samples.at(-1)?.atMs ?? 0) - (samples[0]?.atMs ?? 0);
      if (spanMs <= 0) return { rateHz: 0, loss: 1 };
      return {
        rateHz: Math.round((1000 * (samples.length - 1)) / spanMs),
        loss: samples.filter(isLost).length / samples.length,
      };
    },
  };
}
