import { z } from "zod";
import { reference, source, object as thing } from "../../../contracts/standard-tools.ts";
import { defineTool, type Tool, ToolFailure, type ToolScope } from "../../../core/tool.ts";
import { phrase } from "../../../language/phrases.ts";
import { SWEEP } from "./pictures.ts";
import type { LookingSetup } from "./setup.ts";
import { liveCameras, shoot } from "./viewfinder.ts";

/** `spot`, and for a robot that cannot drive, a `find` that looks round. */
export function searchSkills(setup: LookingSetup): Tool[] {
  const { world, references, phrases, sight, has } = setup;

  function meant(words: string): string[] {
    if (world.get(words)) return [words];
    const found = references.resolve(references.name(words), { refers: "anything" });
    return found.status === "found" || found.status === "ambiguous" ? found.ids : [];
  }

  /** What the live view already shows costs nothing. Only then is each camera searched. */
  async function inView(words: string, scope: ToolScope): Promise<string | undefined> {
    const ids = meant(words);
    const cameras = liveCameras(scope);
    if (cameras.length === 0) {
      const shot = await shoot(setup, scope, {});
      return shot.frame ? undefined : shot.entities.find(({ id }) => ids.includes(id))?.id;
    }
    const shown = ids.find((id) => world.get(id)?.looks?.inView);
    if (shown) return shown;
    for (const { camera } of cameras) {
      const { frame, atMs } = await shoot(setup, scope, { camera });
      const name = references.bare(words);
      const [found] = frame ? await scope.clock.hold(sight.search(frame, atMs, name, scope.signal)) : [];
      if (found) return found.id;
    }
    return undefined;
  }

  const spot = defineTool({
    name: "spot",
    description: "Say whether a named thing is in view, and where, without moving",
    input: z.strictObject({ name: reference("name", "What it is called") }),
    claims: [],
    verbatim: true,
    report: ({ account }: { account: string; object?: string }) => account,
    async run({ name }, scope) {
      const object = await inView(name, scope);
      if (!object) return { account: phrase(phrases, "notInView", { object: references.name(name) }) };
      return {
        object,
        account: phrase(phrases, "spotted", { fact: world.get(object) && references.fact(object) }),
      };
    },
  });

  const find = defineTool({
    name: "find",
    description: "Look round for something, and point to it",
    input: z.strictObject({ object: reference("sought", thing.description ?? ""), source }),
    claims: has("point") ? ["head", "base", "arm"] : ["head"],
    report: ({ object }: { object: string }) => references.fact(object),
    async run({ object }, scope) {
      const remembered = meant(object).find((id) => world.get(id)?.at && !world.get(id)?.looks);
      let found = remembered ?? (await inView(object, scope));
      // A real camera on a simulated head has shown all that it can.
      const turns = has("turn_head") && !(setup.pansInPicture && liveCameras(scope).length > 0);
      for (const direction of turns ? SWEEP : []) {
        if (found) break;
        await scope.step("turn_head", { direction });
        found = await inView(object, scope);
      }
      if (!found) throw new ToolFailure(phrase(phrases, "notFound", { object: references.name(object) }));
      const gesture = ["point", "look_at"].find(has);
      if (gesture && world.get(found)) await scope.call(gesture, { target: found }).done;
      return { object: found };
    },
  });
  return has("go") ? [spot] : [spot, find];
}
