import { isTravelling } from "../conversation/stopping.ts";
import { messageOf } from "../core/errors.ts";
import type { Body, Part } from "../core/part.ts";
import { haltOnExit } from "../io/exits.ts";
import { watchStalls } from "../io/stall-watch.ts";
import type { Session } from "../setup/session.ts";

const STALLED =
  "The main loop was blocked for 400 ms, so the robot was stopped. Move slow work in a tool or a part to a worker, or make it asynchronous.";

/** Stops the body when the process ends, and when code blocks the loop by which it could be stopped. */
export function createFailsafe(body: Body, session: () => Pick<Session, "halt" | "stop">): Part {
  let unguard = (): void => {};
  return {
    name: "failsafe",
    start({ clock, timeline, signal }) {
      // Nothing moves in the world on a virtual clock.
      if (!clock.isReal) return;
      unguard = haltOnExit({
        halt(reason, error) {
          // Directly, since a listener may be what exits. The session is still starting if this throws.
          void Promise.try(() => session().halt(reason)).catch(() => {});
          if (error !== undefined) timeline.publish("fault", { part: "process", message: messageOf(error) });
        },
        stop: async () => session().stop(),
      });

      const moving = new Set<number>();
      const watch = watchStalls(() => {
        // A listener may be what blocks, and then the fault is not delivered until it returns.
        void Promise.try(() => body.halt()).catch(() => {});
        timeline.publish("fault", { part: "process", message: STALLED, lost: "control" });
      }, signal);
      timeline.on(
        ["run.started", "run.ended"],
        ({ topic, data }) => {
          if (topic === "run.ended") moving.delete(data.id);
          else if (isTravelling(data)) moving.add(data.id);
          watch.arm(moving.size > 0);
        },
        signal,
      );
    },
    close: async () => unguard(),
  };
}
