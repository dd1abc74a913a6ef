import type { Part } from "../core/part.ts";
import type { Scope } from "../core/tool.ts";
import type { Leisure } from "../vocabulary/leisure.ts";
import "../vocabulary/topics.ts";

const POLL_MS = 40;
/** A model on a server may think for long, and the cameras must not freeze meanwhile. */
const LONGEST_REST_MS = 3000;

/** Watching rests from a turn's first pause until its reply is heard, unless that reply is waiting for it. */
export function createLeisure(isAwaited: () => boolean): Part & Leisure {
  let scope: Scope | undefined;
  return {
    name: "leisure",
    start(given) {
      scope = given;
    },
    async wait(signal) {
      const isThinking = (): boolean =>
        scope?.timeline.latest("status.changed", LONGEST_REST_MS)?.data.status === "thinking";
      while (isThinking() && !isAwaited()) await scope?.clock.sleep(POLL_MS, signal);
    },
  };
}
