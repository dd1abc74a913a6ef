import type { Language } from "../../contracts/language.ts";
import type { Turn } from "../../contracts/topics.ts";
import { type Entity, PERSON, type References, ROBOT, type World } from "../../contracts/world.ts";
import { phrase } from "../../language/phrases.ts";
import { pointedAt } from "../../language/pointing.ts";

export type Scene = ReturnType<ReturnType<typeof createScenes>["dataFor"]>;

const rounded = (value: number): number => Number(value.toFixed(2));

/**
 * Runs in the sandbox before a program, and gives `scene` its methods. What they return reads as words in a string,
 * which spares a model the lines in which it goes wrong most often.
 */
const METHODS = `((scene, { and, nothing, about }) => {
  const wordsOf = (text) => String(text).toLowerCase().match(/[\\p{L}\\p{N}]+/gu) ?? [];
  const hide = (target, fields) => {
    for (const [key, value] of Object.entries(fields)) Object.defineProperty(target, key, { value, writable: true });
    return target;
  };
  class List extends Array {
    toString() {
      const names = [...new Set(this.map(String))];
      return names.length < 2 ? (names[0] ?? nothing) : names.slice(0, -1).join(", ") + " " + and + " " + names.at(-1);
    }
  }
  const all = List.from(scene.entities, (one) => hide(one, { ...about[one.id], toString: () => about[one.id].name }));
  const fits = (one, words) => {
    const own = wordsOf([one.id, one.label, one.aliases, one.colour, one.state, one.form, one.name, one.form === "room" ? "" : one.kind]);
    return wordsOf(words).every((word) => own.some((it) => word === it || (it.length > 2 && word.startsWith(it) && word.length <= it.length + 2)));
  };
  const named = (words) => {
    const found = all.filter((one) => fits(one, words));
    const things = found.filter(({ kind }) => kind === "thing");
    return things.length > 0 ? things : found;
  };
  const get = (one) => {
    const found = one?.id ? one : (all.find(({ id }) => id === one) ?? named(one)[0]);
    if (!found) throw new Error("The scene has no " + one + ".");
    return found;
  };
  const isAt = (one, id, depth = 0) =>
    one?.at !== undefined && depth < 9 && (one.at === id || isAt(all.find((it) => it.id === one.at), id, depth + 1));
  const find = (words = "thing", place) => {
    const wanted = new Set([words].flat().flatMap(named));
    return all.filter((one) => wanted.has(one) && (place === undefined || [place].flat().some((it) => isAt(one, get(it).id))));
  };
  const best = (sign) => (some, score) => {
    const top = Math.max(...some.map((one) => sign * score(one)));
    const winners = List.from(some).filter((one) => sign * score(one) === top);
    return winners.length > 1 ? hide(Object.create(winners[0]), { toString: () => String(winners) }) : (winners[0] ?? winners);
  };
  const distance = (a, b) => {
    const [from, to] = [a, b].map((one) => get(one).position ?? get(get(one).at ?? "position of " + one).position);
    return Math.round(100 * Math.hypot(from.x - to.x, from.y - to.y)) / 100;
  };
  hide(scene, { get, find, distance, most: best(1), least: best(-1), count: (...args) => find(...args).length });
})`;

export function createScenes(
  world: World,
  references: References,
  { phrases, words }: Language["conversation"],
) {
  function entities(): Entity[] {
    const pose = world.pose();
    const robot: Entity[] =
      pose && !world.get(ROBOT)
        ? [{ id: ROBOT, kind: "person", label: ROBOT, position: { x: pose.x, y: pose.y, z: 0 } }]
        : [];
    return [...world.all(), ...robot];
  }

  /** "first-box (blue box)". What the id says already is left out. */
  function entryOf({ id, label, colour, state, aliases = [] }: Entity): string {
    const isSaid = (text: string): boolean => text.split(" ").every((word) => id.includes(word));
    const traits = [[colour, label].filter(Boolean).join(" "), ...aliases].filter((text) => !isSaid(text));
    if (state) traits.push(state);
    return traits.length > 0 ? `${id} (${traits.join(", ")})` : id;
  }

  return {
    /** The value of `scene`. */
    dataFor: (turn: Turn) => ({
      entities: entities().map(({ position, towards: _, looks, ...entity }) => ({
        ...entity,
        ...(looks && { ...looks, box: looks.box.map(rounded) }),
        ...(position && { position: { x: rounded(position.x), y: rounded(position.y) } }),
      })),
      attended: world.attended(turn.startMs, turn.endMs),
      pointed: pointedAt(turn, words, world),
      holding: world.held()?.id ?? null,
    }),

    /** What there is and where, in a fifth of the tokens that the data takes. */
    outline(): string {
      const all = world.all().filter(({ id, form }) => id !== PERSON && id !== ROBOT && form !== "room");
      const groups = Map.groupBy(all, ({ kind, at }) => (kind === "place" ? "places" : (at ?? "?")));
      return [...groups].map(([at, some]) => `${at}: ${some.map(entryOf).join(", ")}.`).join(" ");
    },

    /** A program with the scene's methods before it. */
    equipped(code: string): string {
      const about = entities().map(({ id, at }) => [
        id,
        { name: references.name(id), where: at === undefined ? "" : references.locate(at) },
      ]);
      const wording = {
        and: phrase(phrases, "and"),
        nothing: phrase(phrases, "code.nothing"),
        about: Object.fromEntries(about),
      };
      return `${METHODS}(scene, ${JSON.stringify(wording)});\n${code}`;
    },
  };
}
