import type { ViewPoint } from "./vision.ts";

export const MARKER_COLOURS = ["yellow", "green", "blue", "pink"] as const;
export type MarkerColour = (typeof MARKER_COLOURS)[number];

/** What one request to a model took. The counts of sound and of cached text are parts of the two totals. */
export interface Usage {
  model: string;
  /** Whether it ran on another machine, where this one's energy counters do not reach. */
  hosted: boolean;
  /** Both are absent if the server gave no count, as when a reply is cut off. */
  inputTokens?: number;
  outputTokens?: number;
  cachedTokens?: number;
  audioInputTokens?: number;
  audioOutputTokens?: number;
}

declare module "../core/timeline.ts" {
  interface Topics {
    "model.used": Usage;
    /**
     * What this whole machine used in the last `forMs`. `busyCoreMs` is summed over its cores. The joules are
     * absent where there is no counter to read.
     */
    "energy.metered": { forMs: number; busyCoreMs: number; raplJ?: number; gpuJ?: number };
    /** The markers in one frame of a scene camera. `aspect` is its height over its width. */
    "markers.seen": { camera: string; aspect: number; markers: Partial<Record<MarkerColour, ViewPoint>> };
  }
}
