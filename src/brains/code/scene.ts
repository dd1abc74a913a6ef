import type { Language } from "../../contracts/language.ts";
import type { Turn } from "../../contracts/topics.ts";
import { type Entity, PERSON, type References, ROBOT, type World } from "../../contracts/world.ts";
import { phrase } from "../../language/phrases.ts";
import { pointedAt } from "../../language/pointing.ts";
import { wordsOf } from "../../language/text.ts";
import type { Judgements } from "../judgements.ts";

export type Scene = ReturnType<ReturnType<typeof createScenes>["dataFor"]>;

const SLOTS = { a: "{a}", b: "{b}", n: "{n}" };

const rounded = (value: number): number => Number(value.toFixed(2));

/**
 * Runs in the sandbox before a program, and gives `scene` its methods. What they return reads as words in a string,
 * which spares a model the lines in which it goes wrong most often.
 */
const METHODS = `((robot, scene, { and, nothing, more, same, about, kinds }) => {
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
    const found = all.filter((one) => fits(one, words) || (Object.hasOwn(kinds, words) && kinds[words].includes(one.id)));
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
  const isHolder = (one) => one.kind !== "thing" || all.some(({ at }) => at === one.id);
  const find = (words = "thing", ...rest) => {
    const wanted = new Set([words].flat().flatMap(named));
    // What is no place narrows the words down, as in find("red", "cup").
    const { places = [], traits = [] } = Object.groupBy(rest.flat(), (one) => (one.id || isHolder(get(one)) ? "places" : "traits"));
    const isThere = (one) => places.length === 0 || places.some((place) => isAt(one, get(place).id));
    return all.filter((one) => wanted.has(one) && isThere(one) && fits(one, traits));
  };
  const compare = (counts) => {
    const [[a, x], [b, y]] = Object.entries(counts).sort((one, two) => two[1] - one[1]);
    if (!Number.isInteger(x) || !Number.isInteger(y)) throw new Error("compare takes counts. For distances use nearest or furthest.");
    return (x === y ? same : more).replace(/{(\\w)}/g, (_, key) => ({ a, b, n: x === y ? x : x - y })[key]);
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
  const [most, least] = [best(1), best(-1)];
  const byDistance = (pick) => (words, to) =>
    pick(find(words).filter((one) => one !== get(to)), (one) => distance(one, to));
  const count = (...args) => find(...args).length;
  const byCount = (pick) => (words) => pick(find("place"), (place) => count(words, place));
  hide(scene, { get, find, count, compare, distance, nearest: byDistance(least), furthest: byDistance(most) });
  hide(scene, { placeWithMost: byCount(most), placeWithFewest: byCount(least) });
  const { say } = robot;
  robot.say = (what) => say(what?.id || what instanceof List ? what + "." : Number.isNaN(what) ? "NaN" : what);
})`;

export function createScenes(
  world: World,
  references: References,
  { phrases, words }: Language["conversation"],
  ofKind: Judgements["ofKind"],
) {
  function entities(): Entity[] {
    const pose = world.pose();
    const robot: Entity[] =
      pose && !world.get(ROBOT)
        ? [{ id: ROBOT, kind: "person", label: ROBOT, position: { x: pose.x, y: pose.y, z: 0 } }]
        : [];
    return [...world.all(), ...robot];
  }

  /** A program may look for "fruit", which is nobody's label. It must not be told that there is none. */
  async function kindsIn(code: string, signal: AbortSignal): Promise<Record<string, string[]>> {
    const known = wordsOf(JSON.stringify(entities().map((one) => [one, references.name(one.id)])));
    const isKnown = (word: string): boolean =>
      known.some((one) => word.startsWith(one) && word.length <= one.length + 2);
    const things = world.all().filter(({ kind }) => kind === "thing");
    const sought = [
      ...code.matchAll(/scene\.(?:find|count|nearest|furthest|placeWith\w+)\(\[?"([^"]+)"/g),
    ].map(([, kind = ""]) => kind);
    const kinds: Record<string, string[]> = {};
    for (const kind of new Set(sought.filter((one) => !wordsOf(one).every(isKnown)))) {
      const names = await ofKind(kind, [...new Set(things.map(({ label }) => label))], signal);
      kinds[kind] = things.flatMap(({ id, label }) => (names.includes(label) ? id : []));
    }
    return kinds;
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

    /** A small model counts only at the places where it has noticed a thing. One that nobody has named is taken out. */
    heldTo(said: string, code: string): string {
      const isStray = (words: string): boolean =>
        world.get(words)?.kind === "place" &&
        !wordsOf(references.bare(words))
          .concat(world.get(words)?.aliases ?? [])
          .some((name) => said.toLowerCase().includes(name));
      return code.replace(/(?<=scene\.(?:count|find)\((?:"[^"]*"|\[[^\]]*\]))(?:, "[^"]*")+/g, (rest) =>
        rest.replace(/, "([^"]*)"/g, (whole, words) => (isStray(words) ? "" : whole)),
      );
    },

    /** Ids are for programs, and not for ears. */
    spoken: (text: string): string =>
      text.replace(/\b\w+(?:-\w+)+\b/g, (id) => (world.get(id) ? references.bare(id) : id)),

    /** A program with the scene's methods before it. */
    async equipped(code: string, signal: AbortSignal): Promise<string> {
      const kinds = await kindsIn(code, signal);
      const about = entities().map(({ id, at }) => [
        id,
        { name: references.name(id), where: at === undefined ? "" : references.locate(at) },
      ]);
      const wording = {
        and: phrase(phrases, "and"),
        nothing: phrase(phrases, "code.nothing"),
        more: phrase(phrases, "code.more", SLOTS),
        same: phrase(phrases, "code.same", SLOTS),
        kinds,
        about: Object.fromEntries(about),
      };
      return `${METHODS}(robot, scene, ${JSON.stringify(wording)});\n${code}`;
    },
  };
}
