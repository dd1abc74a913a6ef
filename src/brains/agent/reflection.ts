import type { CallRecord } from "../../contracts/brain.ts";
import type { Call } from "../../core/tool.ts";

export interface Setback {
  reason: string;
  /** Whether the tool ran and failed, as opposed to being refused or not knowing where to go. */
  tried: boolean;
  /** The calls to make next, if the failure itself says what might mend it. */
  mend?: Call[];
}

/** The first call that did not succeed, and the way on from it: the same again, or a remedy and then the same. */
export function setbackIn(calls: readonly CallRecord[]): Setback | undefined {
  const index = calls.findIndex(({ outcome }) => outcome?.status !== "succeeded");
  const outcome = calls[index]?.outcome;
  if (!outcome || outcome.status === "succeeded") return undefined;
  const rest = calls.slice(index).map(({ tool, args }) => ({ tool, args }));
  const mendable = outcome.retry || outcome.remedy;
  return {
    reason: outcome.reason,
    tried: outcome.status === "failed",
    mend: mendable ? [...(outcome.remedy ?? []), ...rest] : undefined,
  };
}
