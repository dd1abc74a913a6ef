import type { StandardArgs, StandardName } from "../../contracts/standard-tools.ts";
import type { ToolScope } from "../../core/tool.ts";
import type { Motion } from "./motion.ts";
import type { Stage } from "./stage.ts";

/** What one run of a simulated tool works with. */
export interface Action {
  stage: Stage;
  motion: Motion;
  /** Its signal also aborts when the body is halted. */
  scope: ToolScope;
  cruiseMps: number;
  maxSpeedMps: number;
  /** Uses up one of the failures injected for this tool, if any is left. */
  slips(): boolean;
}

export type Actions<N extends StandardName> = {
  [K in N]: (args: StandardArgs<K>, action: Action) => Promise<unknown>;
};

const STUMBLE_MS = 800;

/** Where a tool that touches nothing suffers an injected failure. `key` is the reason's phrase. */
export async function mayStumble({ stage, motion, slips }: Action, key: string): Promise<void> {
  if (!slips()) return;
  await motion.pause(STUMBLE_MS);
  throw stage.failure(key, {}, { retry: true });
}
