import type { Language } from "../contracts/language.ts";
import type { References } from "../contracts/world.ts";
import { type Entity, PERSON, ROBOT, type World } from "../contracts/world.ts";
import { grammarOf } from "../language/grammar.ts";
import { phrase, type Values } from "../language/phrases.ts";
import { wordsOf } from "../language/text.ts";
import { createDescriber } from "./description.ts";
import { toldApart } from "./distinctions.ts";
import { OWNED } from "./owned.ts";
import { directionTo, timeAgo } from "./remembered.ts";

type Naming = Omit<References, "resolve" | "named" | "mentioned" | "isMention">;

/** Puts the world's ids into words. */
export function createNaming(world: World, { words, phrases }: Language["conversation"]): Naming {
  const describer = createDescriber(words);
  const grammar = grammarOf(phrases);
  const worded = (key: string, values: Values): string => grammar.shaped(phrase(phrases, key, values));
  const isPainted = ({ colour, label }: Entity): boolean => Boolean(colour && !label.includes(colour));

  function fullName(entity: Entity): string {
    const label = grammar.noun(entity.label);
    const colour = grammar.colour(entity.colour ?? "");
    return isPainted(entity) ? phrase(phrases, "coloured", { colour, label }) : label;
  }

  function bare(id: string): string {
    const entity = world.get(id);
    const words = entity ? fullName(entity) : describer.contentOf(wordsOf(id)).join(" ");
    return words && grammar.shaped(words, "bare");
  }

  function name(id: string): string {
    if (id === PERSON) return phrase(phrases, "you");
    const entity = world.get(id);
    if (entity?.kind === "person") return entity.label;
    if (entity && OWNED.test(entity.label)) return entity.label;
    const label = bare(id);
    return label ? worded("the", { label }) : id;
  }

  function nounOf(id: string): string {
    const entity = world.get(id);
    return entity ? grammar.noun(entity.label) : bare(id);
  }

  function isPlural(id: string): boolean {
    const endsIn = (endings: string[]): boolean => endings.some((ending) => bare(id).endsWith(ending));
    return endsIn(words.plurals) && !endsIn(words.singulars);
  }
  const factKey = (id: string): string => (isPlural(id) ? "factPlural" : "fact");

  function locate(id: string, way = "at"): string {
    const entity = world.get(id);
    const form = grammar.hasInside(entity?.label ?? "") ? "container" : entity?.form;
    const own = entity?.kind === "idea" ? "thing" : entity?.kind;
    const kind = id === ROBOT ? "robot" : id === PERSON ? "person" : (form ?? own ?? "place");
    return phrase(phrases, `${way}.${kind}`, { place: name(id) });
  }

  function isGuess(id: string, asked: string): boolean {
    const { label = "", aliases = [], looks } = world.get(id) ?? {};
    if (looks?.guess === undefined) return false;
    const sure = looks.guess === label ? [] : [label, ...aliases].filter((one) => one !== looks.guess);
    return asked === id ? sure.length === 0 : !sure.some((one) => bare(asked).endsWith(bare(one)));
  }

  function factAs(id: string, asked: string): string {
    const entity = world.get(id);
    const { at, state, looks } = entity ?? {};
    if (entity && looks) {
      // Where it was in the picture says nothing once the camera has turned.
      const direction = looks.inView ? undefined : directionTo(entity, world, phrases);
      const place = direction ?? phrase(phrases, `view.${looks.place}`);
      const relation = ["on", "leftOf", "rightOf"]
        .flatMap((kind) => looks.relations.filter((one) => one.kind === kind && world.get(one.to)))
        .map(({ kind, to }) => phrase(phrases, `relation.${kind}`, { other: name(to) }));
      const spot = [place, ...relation.slice(0, 1)].join(", ");
      const ageMs = world.unseenMs?.(id);
      const where =
        ageMs === undefined
          ? spot
          : phrase(phrases, "whereAndWhen", { where: spot, when: timeAgo(ageMs, phrases) });
      const isAlias = entity.aliases?.includes(bare(asked));
      const called = isAlias || isGuess(id, asked) ? asked : id;
      const said = phrase(phrases, looks.inView ? factKey(called) : "factLastSeen", {
        object: name(called),
        where,
      });
      if (isGuess(id, asked)) return phrase(phrases, "factGuessed", { fact: said });
      return looks.guess ? phrase(phrases, "factWithGuess", { fact: said, object: name(looks.guess) }) : said;
    }
    if (at === ROBOT) return phrase(phrases, "factHeld", { object: name(id) });
    const key = at ? (state ? "factWithState" : factKey(id)) : state ? "factOfState" : "factUnplaced";
    const values = { where: at && locate(at), state: state && phrase(phrases, `state.${state}`) };
    return phrase(phrases, key, { object: name(id), ...values });
  }

  return {
    name,
    bare,
    isPlural,
    plain: (id) => worded("the", { label: nounOf(id) }),
    trait: (key) => phrase(phrases, key),
    locate,
    fact: (id) => factAs(id, id),
    factAs,
    isGuess,
    lastSeen: (id) => (world.get(id)?.looks?.inView === false ? factAs(id, id) : undefined),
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
        if (which) return worded(`which.${which}`, { label: fullName(world.get(id) as Entity) });
        return worded("nth", { nth: words.ordinals[index], label: nounOf(id) });
      }),
    vocabulary: () => [
      ...new Set(
        world
          .all()
          .filter(({ id }) => id !== PERSON)
          .flatMap((entity) => [
            ...(isPainted(entity) ? [`${entity.colour} ${entity.label}`] : []),
            entity.label,
            ...(entity.aliases ?? []),
          ]),
      ),
    ],
  };
}
