import { IDENTITY, inverse, type Transform, within } from "../../math/space.ts";
import { TF } from "./messages.ts";
import { follow, type Reader } from "./robot.ts";

/** Deeper than any robot's tree, so that a loop in it ends. */
const DEEPEST = 100;

export type Frames = ReturnType<typeof createFrames>;

/** The latest of tf. It outlasts a lost link, so that the robot's place does not jump. */
export function createFrames() {
  const parents = new Map<string, { parent: string; transform: Transform }>();

  function fromRoot(name: string): { root: string; transform: Transform } {
    let [root, transform] = [name, IDENTITY];
    for (let depth = 0, up = parents.get(root); up && depth < DEEPEST; depth++, up = parents.get(root))
      [root, transform] = [up.parent, within(up.transform, transform)];
    return { root, transform };
  }

  return {
    /** Where `inner` is in `outer`, if tf joins them. */
    find(inner: string, outer: string): Transform | undefined {
      const [a, b] = [fromRoot(inner), fromRoot(outer)];
      return a.root === b.root ? within(inverse(b.transform), a.transform) : undefined;
    },
    attach(robot: Reader): void {
      for (const topic of ["/tf", "/tf_static"])
        follow(robot, topic, TF, ({ transforms }) => {
          // People's frames come and go without end.
          for (const { header, child_frame_id, transform } of transforms)
            if (!/^(face|gaze)_/.test(child_frame_id))
              parents.set(child_frame_id, { parent: header.frame, transform });
        });
    },
  };
}
