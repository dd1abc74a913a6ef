import type { ChunkReport } from "./arm.ts";
import type { Image } from "./topics.ts";

/** The paper's planners: prompted, fine-tuned, and fine-tuned with the executor's feedback. */
export const VARIANTS = ["v1", "v2", "v3"] as const;

/** What a planner makes of the robot's step under way. */
export const VERDICTS = ["fine", "failing"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The grounding head reads this many of the latest chunks. */
export const FEEDBACK_CHUNKS = 6;

export interface PlanRequest {
  observation: string;
  /** The steps that could follow a reply so far, each with a partner who could take it. */
  stepsAfter(reply: string): string[];
  feedback?: ChunkReport[];
  images: Image[];
}

/** A fine-tuned planner. */
export interface PlanWriter {
  readonly sees: boolean;
  /** Whether it runs on this machine, and so always comes to an end. */
  readonly isLocal: boolean;
  /** Gives "arm", a verdict, and a line for each step. */
  write(request: PlanRequest, signal: AbortSignal): Promise<string>;
}
