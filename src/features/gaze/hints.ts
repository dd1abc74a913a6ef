import type { References, World } from "../../contracts/world.ts";
import type { Part } from "../../core/part.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";

/** When the person's gaze keeps searching, shows them the task's target, or else offers to help. */
export function createHints(
  { world, references }: { world: World; references: References },
  phrases: Phrases,
  canPoint: boolean,
): Part {
  return {
    name: "hints",
    start({ timeline, signal, call }) {
      timeline.on(
        "gaze.searched",
        () => {
          const isFree = timeline.latest("status.changed")?.data.status === "listening";
          if (!isFree || timeline.latest("speech.changed")?.data.speaking) return;
          const task = timeline.latest("task.changed")?.data;
          const target = task?.status === "running" ? world.get(task.target ?? "")?.id : undefined;
          call("say", { text: target ? references.fact(target) : phrase(phrases, "hint") });
          if (target && canPoint) call("point", { target });
        },
        signal,
      );
    },
  };
}
