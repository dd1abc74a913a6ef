import type { ToolScope } from "../../core/tool.ts";
import "../../contracts/teamwork.ts";

export type Sense = (progress: number, confidence: number) => void;

/** About the rate at which a learned policy gives chunks of actions. */
const EVERY_MS = 500;

/** Reports a step's progress at a steady pace, and a change of confidence at once. */
export function createSense(scope: ToolScope, source: string): Sense {
  let last = { atMs: -Infinity, confidence: 1 };
  return (progress, confidence) => {
    const atMs = scope.clock.now();
    if (atMs - last.atMs < EVERY_MS && confidence === last.confidence) return;
    last = { atMs, confidence };
    scope.progress(progress);
    scope.timeline.publish("work.sensed", { progress, confidence }, { source });
  };
}
