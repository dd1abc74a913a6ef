import type { Language } from "../contracts/language.ts";
import type { Entity, References, World } from "../contracts/world.ts";
import type { Part } from "../core/part.ts";
import { listed as joined, phrase } from "../language/phrases.ts";
import { pointedAt } from "../language/pointing.ts";
import { wordsOf } from "../language/text.ts";

/** Enough for a home; a larger world is cut down to what the turn mentions and then to this. */
const MOST_LISTED = 60;

/** Tells a brain that `readsAll` about the scene, in words. Any other has it as data, or has no use for it. */
export function createSceneContext(
  world: World,
  references: References,
  language: () => Language,
  readsAll: () => boolean,
  /**
   * For the embedded model. What a camera sees changes all the time, and reading the scene again takes it seconds.
   * So it gets only the names of those things that the turn mentions, and can ask about the rest.
   */
  isBrief = (): boolean => false,
): Part {
  return {
    name: "scene",
    describe(turn) {
      if (!readsAll()) return undefined;
      const { words, phrases } = language().conversation;
      const { text, startMs, endMs } = turn;
      const said = new Set(wordsOf(text));
      const isMentioned = ({ label, aliases = [] }: Entity): boolean =>
        [label, ...aliases].some((name) => wordsOf(name).every((word) => said.has(word)));
      const all = world.all().filter(({ kind }) => kind !== "person");
      const known = all.filter(({ looks }) => !looks || !isBrief());
      const seen = all.filter((entity) => entity.looks && isBrief() && isMentioned(entity));
      const names = new Set(seen.map(({ id }) => `${references.plain(id)}.`));
      const listed = [...known.filter(isMentioned), ...known.filter((e) => !isMentioned(e))];
      const facts = listed.slice(0, MOST_LISTED).map((entity) => {
        const fact = entity.form === "room" ? references.name(entity.id) : references.fact(entity.id);
        const { size, shape } = entity.looks ?? {};
        const looks =
          size &&
          phrase(phrases, "looksBrief", {
            size: phrase(phrases, `size.${size}`),
            shape: phrase(phrases, `shape.${shape}`),
          });
        return [`[${entity.id}]`, fact, looks].filter(Boolean).join(" ");
      });
      const options = (ids: string[]): string => joined(phrases, "or", references.contrast(ids));
      const pointed = pointedAt(turn, words, world)
        .filter(({ ids }) => ids.length > 0)
        .map(({ word, ids }) => phrase(phrases, "looksAtWord", { word, object: options(ids) }));
      const attended = world.attended(startMs, endMs).filter((id) => world.get(id));
      const overall = attended.length > 0 ? [phrase(phrases, "looksAt", { object: options(attended) })] : [];
      const gaze = pointed.length > 0 ? pointed : overall;
      return [...facts, ...names, ...gaze].filter(Boolean).join("\n") || undefined;
    },
  };
}
