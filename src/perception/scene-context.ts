import type { Part } from "../core/part.ts";
import { type Phrases, phrase } from "../vocabulary/phrases.ts";
import type { References } from "../vocabulary/references.ts";
import { wordsOf } from "../vocabulary/text.ts";
import type { Entity, World } from "../vocabulary/world.ts";

/** Enough for a home; a larger world is cut down to what the turn mentions and then to this. */
const MOST_LISTED = 60;

/**
 * Tells the brain about the scene. With `everything` off it says only what the turn mentions, because a
 * small model on a CPU pays about 15 ms for each token.
 */
export function createSceneContext(
  world: World,
  references: References,
  phrases: Phrases,
  everything: boolean,
): Part {
  return {
    name: "scene",
    describe({ text, startMs, endMs }) {
      const said = new Set(wordsOf(text));
      const isMentioned = ({ label, aliases = [] }: Entity): boolean =>
        [label, ...aliases].some((name) => wordsOf(name).every((word) => said.has(word)));
      const known = world.all().filter(({ kind }) => kind !== "person");
      const listed = [
        ...known.filter(isMentioned),
        ...(everything ? known.filter((e) => !isMentioned(e)) : []),
      ];
      const facts = listed.slice(0, everything ? MOST_LISTED : 3).map((entity) => {
        const fact = entity.form === "room" ? references.name(entity.id) : references.fact(entity.id);
        return everything ? `[${entity.id}] ${fact}` : entity.form === "room" ? "" : fact;
      });
      const attended = everything ? world.attended(startMs, endMs).filter((id) => world.get(id)) : [];
      const gaze = attended.map((id) => phrase(phrases, "looksAt", { object: references.name(id) }));
      return [...facts, ...gaze].filter(Boolean).join("\n") || undefined;
    },
  };
}
