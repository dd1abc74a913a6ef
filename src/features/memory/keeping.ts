import { InputError, messageOf } from "../../core/errors.ts";
import type { Timeline } from "../../core/timeline.ts";
import { type Tool, ToolFailure } from "../../core/tool.ts";

/** A locked, stalled or damaged database must cost the robot its memory, and nothing else. */
export interface Keeping {
  /** For work that nobody waits on. It never rejects: a failure is a fault, told once. */
  aside(timeline: Timeline, work: () => unknown): Promise<void>;
  /** Resolves once no such work is left. */
  settled(): Promise<void>;
  /** The same tool, which says `line` where the store fails, and leaves the details to a fault. */
  guard(tool: Tool, line: () => string): Tool;
}

export function createKeeping(): Keeping {
  const open = new Set<Promise<void>>();
  return {
    aside(timeline, work) {
      const done = Promise.try(work)
        .then(
          () => {},
          (error) => complain(timeline, error),
        )
        .finally(() => open.delete(done));
      open.add(done);
      return done;
    },
    async settled() {
      while (open.size > 0) await Promise.all(open);
    },
    guard: (tool, line) => ({
      ...tool,
      run: (args, scope) =>
        tool.run(args, scope).catch((error) => {
          if (!(error instanceof InputError)) throw error;
          complain(scope.timeline, error);
          throw new ToolFailure(line(), { retry: false });
        }),
    }),
  };
}

const COMPLAIN_EVERY_MS = 600_000;

function complain(timeline: Timeline, error: unknown): void {
  const message = messageOf(error);
  if (timeline.latest("fault", COMPLAIN_EVERY_MS)?.data.message !== message)
    timeline.publish("fault", { part: "memory", message });
}
