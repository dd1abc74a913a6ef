import type { Language } from "../vocabulary/language.ts";
import { phrase } from "../vocabulary/phrases.ts";
import type { References } from "../vocabulary/references.ts";
import { wordsOf } from "../vocabulary/text.ts";
import { type Entity, PERSON, ROBOT, type World } from "../vocabulary/world.ts";
import { createDescriber } from "./description.ts";
import { toldApart } from "./distinctions.ts";

type Naming = Omit<References, "resolve" | "named" | "mentioned" | "isMention">;

/** Puts the world's ids into words. */
export function createNaming(world: World, { words, phrases }: Language["conversation"]): Naming {
  const describer = createDescriber(words);
  const fullName = ({ colour, label }: Entity): string =>
    colour && !label.includes(colour) ? phrase(phrases, "coloured", { colour, label }) : label;

  function bare(id: string): string {
    const entity = world.get(id);
    return entity ? fullName(entity) : describer.contentOf(wordsOf(id)).join(" ");
  }

  function name(id: string): string {
    if (id === PERSON) return phrase(phrases, "you");
    const entity = world.get(id);
    if (entity?.kind === "person") return entity.label;
    const label = bare(id);
    return label ? phrase(phrases, "the", { label }) : id;
  }

  function factKey(id: string): string {
    const endsIn = (endings: string[]): boolean => endings.some((ending) => bare(id).endsWith(ending));
    return endsIn(words.plurals) && !endsIn(words.singulars) ? "factPlural" : "fact";
  }

  function locate(id: string): string {
    const entity = world.get(id);
    const kind =
      id === ROBOT ? "robot" : id === PERSON ? "person" : (entity?.form ?? entity?.kind ?? "place");
    return phrase(phrases, `at.${kind}`, { place: name(id) });
  }

  return {
    name,
    bare,
    plain: (id) => phrase(phrases, "the", { label: world.get(id)?.label ?? bare(id) }),
    trait: (key) => phrase(phrases, key),
    locate,
    fact(id) {
      const { at, state, looks } = world.get(id) ?? {};
      if (looks) {
        const place = phrase(phrases, `view.${looks.place}`);
        const relation = ["on", "leftOf", "rightOf"]
          .flatMap((kind) => looks.relations.filter((one) => one.kind === kind && world.get(one.to)))
          .map(({ kind, to }) => phrase(phrases, `relation.${kind}`, { other: name(to) }));
        const where = [place, ...relation.slice(0, 1)].join(", ");
        return phrase(phrases, looks.inView ? factKey(id) : "factLastSeen", { object: name(id), where });
      }
      if (at === ROBOT) return phrase(phrases, "factHeld", { object: name(id) });
      const key = at ? (state ? "factWithState" : factKey(id)) : state ? "factOfState" : "factUnplaced";
      const values = { where: at && locate(at), state: state && phrase(phrases, `state.${state}`) };
      return phrase(phrases, key, { object: name(id), ...values });
    },
    contrast: (ids) =>
      ids.map((id, index) => {
        const twins = ids.filter((other) => name(other) === name(id));
        const at = world.get(id)?.at;
        if (twins.length === 1) return name(id);
        const alone = at && twins.every((other) => other === id || world.get(other)?.at !== at);
        if (alone) return `${name(id)} ${locate(at)}`;
        const which = toldApart(
          twins.flatMap((twin) => world.get(twin) ?? []),
          world.pose(),
        )?.get(id);
        if (which) return phrase(phrases, `which.${which}`, { label: fullName(world.get(id) as Entity) });
        return phrase(phrases, "nth", { nth: words.ordinals[index], label: world.get(id)?.label });
      }),
    vocabulary: () => [
      ...new Set(
        world
          .all()
          .filter(({ id }) => id !== PERSON)
          .flatMap((entity) => [fullName(entity), entity.label, ...(entity.aliases ?? [])]),
      ),
    ],
  };
}
