import { z } from "zod";
import { nameKey } from "../../../contracts/people.ts";
import { reference } from "../../../contracts/standard-tools.ts";
import { defineTool, type Tool, ToolFailure, type ToolScope } from "../../../core/tool.ts";
import { phrase } from "../../../language/phrases.ts";
import type { LookingSetup } from "./setup.ts";
import { liveCameras, shoot } from "./viewfinder.ts";

/** `learn` and `unlearn`. */
export function teachingSkills(setup: LookingSetup): Tool[] {
  const { world, references, phrases, sight } = setup;
  const name = reference("name", "What the person calls it");

  function lookedAt({ timeline }: ToolScope): string | undefined {
    const turn = timeline.latest("turn.committed")?.data;
    const ids = turn ? world.attended(turn.startMs, turn.endMs) : [];
    return ids.length === 1 && world.get(ids[0] as string)?.kind !== "person" ? ids[0] : undefined;
  }

  const learn = defineTool({
    name: "learn",
    description: "Learn the name of the thing that the person is showing or looking at",
    input: z.strictObject({
      name,
      object: reference("anything", "Left out, the thing being shown").optional(),
    }),
    claims: [],
    sensitive: true,
    report: ({ name }: { name: string; object: string }) => phrase(phrases, "learned", { name }),
    async run(args, scope) {
      const name = references.bare(args.name);
      const entity = world.get(args.object ?? lookedAt(scope) ?? "");
      const camera = entity?.looks?.camera ?? liveCameras(scope)[0]?.camera;
      if (!entity && camera === undefined) throw new ToolFailure(phrase(phrases, "nothingLookedAt"));
      const object = entity && references.name(entity.id);
      await scope.confirm(phrase(phrases, object ? "learnAsk" : "learnShownAsk", { name, object }));
      if (entity && !entity.looks) {
        scope.timeline.publish("world.named", { name, id: entity.id });
        return { name, object: entity.id };
      }
      const { frame, atMs = 0 } = camera === undefined ? {} : await shoot(setup, scope, { camera });
      const taught =
        frame && (await scope.clock.hold(sight.teach(frame, atMs, name, entity?.id, scope.signal)));
      if (!taught) throw new ToolFailure(phrase(phrases, frame ? "nothingShown" : "nothingLookedAt"));
      return { name, object: taught.id };
    },
  });

  const unlearn = defineTool({
    name: "unlearn",
    description: "Forget a thing that the person taught",
    input: z.strictObject({ name }),
    claims: [],
    sensitive: true,
    async run(args, { clock, timeline, confirm }) {
      const asked = references.bare(args.name);
      const isAsked = (name: string): boolean => nameKey(name) === nameKey(asked);
      const named = timeline
        .between("world.named", -Infinity, Infinity)
        .findLast(({ data }) => isAsked(data.name))?.data;
      const taught = await clock.hold(sight.taughtAs(asked));
      const name = taught ?? (named?.id && named.name);
      if (!name) return phrase(phrases, "neverLearned", { name: asked });
      await confirm(phrase(phrases, "unlearnAsk", { name }));
      if (taught) await clock.hold(sight.forget(taught));
      if (named?.id) timeline.publish("world.named", { name: named.name });
      return phrase(phrases, "unlearned", { name: asked });
    },
  });
  return [learn, unlearn];
}
