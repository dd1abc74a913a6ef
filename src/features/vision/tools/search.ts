import { z } from "zod";
import { ModelLoading } from "../../../contracts/models.ts";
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

  /** What the live view surely shows costs nothing. Only then is each camera searched, for a sure find if there is one. */
  async function inView(words: string, scope: ToolScope): Promise<string | undefined> {
    const ids = meant(words);
    const cameras = liveCameras(scope);
    if (cameras.length === 0) {
      const shot = await shoot(setup, scope, {});
      return shot.frame ? undefined : shot.entities.find(({ id }) => ids.includes(id))?.id;
    }
    const shown = ids.find((id) => world.get(id)?.looks?.inView && !references.isGuess(id, words));
    if (shown) return shown;
    const sought = (references.isGuess(words, words) && world.get(words)?.label) || references.bare(words);
    let guessed: string | undefined;
    for (const { camera } of cameras) {
      const { frame, atMs } = await shoot(setup, scope, { camera });
      if (!frame) continue;
      const search = sight.search(frame, atMs, sought, scope.signal).catch((error) => {
        if (!(error instanceof ModelLoading)) throw error;
        throw new ToolFailure(phrase(phrases, "searchLoading", { object: references.name(words) }));
      });
      const [found] = await scope.clock.hold(search);
      if (found && !references.isGuess(found.id, words)) return found.id;
      guessed ??= found?.id;
    }
    return guessed;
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
      const fact = world.get(object) && references.factAs(object, name);
      return {
        object,
        account: references.isGuess(object, name) ? `${fact}` : phrase(phrases, "spotted", { fact }),
      };
    },
  });

  const find = defineTool({
    name: "find",
    description: "Look round for something, and point to it",
    input: z.strictObject({ object: reference("sought", thing.description ?? ""), source }),
    claims: has("point") ? ["head", "base", "arm"] : ["head"],
    report: (found: { object: string }, { object }) => references.factAs(found.object, object),
    async run({ object }, scope) {
      const remembered = meant(object).find((id) => world.get(id)?.at && !world.get(id)?.looks);
      let found = remembered ?? (await inView(object, scope));
      // A real camera on a simulated head has shown all that it can.
      const turns = has("turn_head") && !(setup.pansInPicture && liveCameras(scope).length > 0);
      const recalled = meant(object).find((id) => {
        const { looks, position, towards } = world.get(id) ?? {};
        return looks && (position ?? towards);
      });
      if (!found && turns && recalled && has("look_at")) {
        await scope.call("look_at", { target: recalled }).done;
        found = await inView(object, scope);
      }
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
