import { z } from "zod";
import type { NewMemory, Recollect, Sighting } from "../../contracts/memory.ts";
import { reference } from "../../contracts/standard-tools.ts";
import { type Entity, PERSON, ROBOT } from "../../contracts/world.ts";
import { after } from "../../core/clock.ts";
import type { Part } from "../../core/part.ts";
import { defineTool, type Scope } from "../../core/tool.ts";
import { listed } from "../../language/phrases.ts";
import { gistOf, wordList } from "../../language/text.ts";
import { distance } from "../../math/geometry.ts";
import { ago, type MemorySetup, sayerOf } from "./setup.ts";

export interface ObjectMemory extends Part {
  recollect: Recollect;
  /** The names of what has been found at a place more often than anywhere else. */
  usualAt(place: string): string[];
}

type Seen = NewMemory<"object">;

/** These are looked up by their words, and older ones only by meaning. */
const MOST_AT_HAND = 2000;
/** Each write waits for the disk, so sightings are saved together. */
const SAVE_AFTER_MS = 5000;
/** The time of a thing that stays where it is is saved this often. */
const FRESH_MS = 60_000;
const NEAR_M = 2.5;
const SAME_NAME = 0.7;
const MOST_NAMED = 6;

const keyOf = ({ colour, label }: Entity): string => [colour, label].filter(Boolean).join(" ");
const entityOf = ({ key, data: { label, colour, aliases } }: Seen): Entity => ({
  id: key,
  kind: "thing",
  label,
  colour,
  aliases,
});

/** What was seen where, and when. Things of one kind and colour count as one, since a track's id does not last. */
export function createObjectMemory(setup: MemorySetup): ObjectMemory {
  const { store, keeping, site, world, references, date } = setup;
  const say = sayerOf(setup);
  const unsaved = new Map<string, Seen>();
  /** Those that were seen since the session began. Each stay at a place counts once. */
  const counted = new Set<string>();
  /** Those that were first seen before what is stored of them was read. Their visits are still to be added. */
  const unmerged = new Set<string>();
  let atHand = new Map<string, Seen>();
  let scope: Scope;
  let isAllAtHand = false;
  let dropTimer: (() => void) | undefined;

  function merge({ key, data }: Seen): void {
    const seen = unmerged.delete(key) ? unsaved.get(key) : undefined;
    if (!seen) return;
    const visits = { ...data.visits };
    for (const [place, times] of Object.entries(seen.data.visits))
      visits[place] = (visits[place] ?? 0) + times;
    keep({ ...seen, data: { ...seen.data, visits } });
  }

  async function load(): Promise<void> {
    const stored = await store.list({ kinds: ["object"], owner: site }, MOST_AT_HAND);
    stored.forEach(merge);
    isAllAtHand = stored.length < MOST_AT_HAND;
    if (isAllAtHand) unmerged.clear();
    atHand = new Map([...stored.map((one) => [one.key, one] as const), ...unsaved]);
  }

  async function save(): Promise<void> {
    dropTimer?.();
    dropTimer = undefined;
    for (const key of unmerged) {
      const stored = await store.get("object", site, key);
      if (stored) merge(stored);
      unmerged.delete(key);
    }
    const saving = [...unsaved.values()];
    if (saving.length > 0) await store.put(saving);
    for (const seen of saving) if (unsaved.get(seen.key) === seen) unsaved.delete(seen.key);
  }

  function placeOf({ at, position }: Entity, spots: readonly Entity[]): Sighting["place"] {
    const holder = world.get(at ?? "");
    if (holder) return { id: holder.id, kind: holder.kind, label: holder.label, form: holder.form };
    const from = position ?? world.pose();
    const [near] = spots
      .flatMap(({ id, label, standAt }) =>
        standAt && from ? { id, label, metres: distance(standAt, from) } : [],
      )
      .sort((a, b) => a.metres - b.metres);
    return near && near.metres <= NEAR_M
      ? { id: near.id, kind: "place", label: near.label, isNear: true }
      : undefined;
  }

  function keep(seen: Seen): void {
    atHand.set(seen.key, seen);
    unsaved.set(seen.key, seen);
  }

  function see(entity: Entity, spots: readonly Entity[]): void {
    const key = keyOf(entity);
    const before = atHand.get(key);
    if (!before && !isAllAtHand) unmerged.add(key);
    const place = placeOf(entity, spots);
    const hasStayed = counted.has(key) && !before?.data.isGone && before?.data.place?.id === place?.id;
    if (hasStayed && Math.abs(date() - (before?.at ?? 0)) < FRESH_MS) return;
    const visits = new Map(Object.entries(before?.data.visits ?? {}));
    if (place && place.id !== PERSON && !hasStayed) visits.set(place.id, (visits.get(place.id) ?? 0) + 1);
    counted.add(key);
    const { label, colour, aliases } = entity;
    const data = { label, colour, aliases, place, visits: Object.fromEntries(visits) };
    keep({ kind: "object", owner: site, key, text: key, at: date(), data });
  }

  function lineFor(seen: Seen): string {
    const { place: then, isGone } = seen.data;
    // It may have been renamed since.
    const place = then && { ...then, label: world.get(then.id)?.label ?? then.label };
    const past = setup.referencesTo([entityOf(seen), ...(place ? [place] : [])]);
    const where =
      place && (place.isNear ? say("near", { place: past.name(place.id) }) : past.locate(place.id));
    const key = !place ? "lastSeenNowhere" : isGone ? "movedSince" : "lastSeen";
    return say(key, { object: past.name(seen.key), where, when: ago(seen.at, setup) });
  }

  function latestNamed(words: string): Seen | undefined {
    const ids = setup.referencesTo([...atHand.values()].map(entityOf)).named(words);
    const fitting =
      ids.length < atHand.size || ids.length === 1 ? ids.flatMap((id) => atHand.get(id) ?? []) : [];
    return fitting.sort((a, b) => b.at - a.at)[0];
  }

  function usualAt(place: string): string[] {
    const often = ({ data }: Seen): number => data.visits[place] ?? 0;
    const usual = [...atHand.values()]
      .filter((seen) => often(seen) > 0 && often(seen) >= Math.max(...Object.values(seen.data.visits)))
      .sort((a, b) => often(b) - often(a))
      .slice(0, MOST_NAMED);
    const past = setup.referencesTo(usual.map(entityOf));
    return usual.map(({ key }) => past.name(key));
  }

  const tools = [
    defineTool({
      name: "last_seen",
      description: "Say where and when a thing was last seen, even on another day",
      input: z.strictObject({ object: reference("name", "What the person calls it") }),
      claims: [],
      occasional: true,
      async run({ object }) {
        const present = references
          .named(object)
          .filter((id) => world.get(id)?.at ?? world.get(id)?.looks?.inView);
        if (present.length > 0) return present.slice(0, 3).map(references.fact).join(" ");
        const named = latestNamed(object);
        if (named) return lineFor(named);
        await save();
        const [alike] = await setup.search(references.bare(object), { kinds: ["object"], owner: site }, 1);
        return alike && alike.score >= SAME_NAME
          ? lineFor(alike)
          : say("neverSeen", { object: references.name(object) });
      },
    }),
    defineTool({
      name: "usually_at",
      description: "Say what is usually at a place",
      input: z.strictObject({ place: reference("anything", "The place") }),
      claims: [],
      occasional: true,
      async run({ place }) {
        const inside = world.all().filter(({ at, kind }) => at === place && kind === "place");
        const things = [place, ...inside.map(({ id }) => id)].flatMap(usualAt).slice(0, MOST_NAMED);
        const isSpot = world.get(place)?.standAt !== undefined;
        const where = isSpot ? say("near", { place: references.name(place) }) : references.locate(place);
        return say(things.length > 0 ? "usually" : "usuallyNothing", {
          where,
          things: listed(setup.language().memory.phrases, "and", things),
        });
      },
    }),
  ];

  return {
    name: "object memory",
    tools,
    usualAt,
    recognise(text) {
      const said = gistOf(
        text,
        wordList(setup.language().conversation.words.leadIn, setup.language().conversation.words.tail),
      );
      const asking = wordList(say("whereIs").split(",")).at(said, 0);
      const object = said.slice(asking).join(" ");
      const isPast =
        asking > 0 &&
        references.isMention(said.slice(asking), "name") &&
        references.named(object).length === 0;
      return isPast && latestNamed(object) ? [{ tool: "last_seen", args: { object } }] : undefined;
    },
    recollect(words) {
      const seen = latestNamed(words);
      const { place, isGone } = seen?.data ?? {};
      return seen && { line: lineFor(seen), at: isGone ? undefined : world.get(place?.id ?? "")?.id };
    },
    start(given) {
      scope = given;
      const { timeline, clock, signal } = given;
      const read = (): void => void keeping.aside(timeline, load);
      read();
      function take({ entities, inspected = [] }: { entities: Entity[]; inspected?: string[] }): void {
        const things = entities.filter(
          ({ kind, at, looks }) => kind === "thing" && at !== ROBOT && (at ?? looks?.inView),
        );
        const byKey = new Map(things.map((thing) => [keyOf(thing), world.get(thing.id) ?? thing]));
        const spots = world.all().filter(({ standAt }) => standAt);
        for (const thing of byKey.values()) see(thing, spots);
        for (const seen of inspected.length > 0 ? atHand.values() : []) {
          const { place, isGone } = seen.data;
          if (!isGone && place && inspected.includes(place.id) && !byKey.has(seen.key))
            keep({ ...seen, data: { ...seen.data, isGone: true } });
        }
        if (unsaved.size > 0)
          dropTimer ??= after(clock, SAVE_AFTER_MS, () => keeping.aside(timeline, save), signal);
      }
      for (const topic of ["world.told", "objects.seen"] as const)
        for (const { data } of timeline.between(topic, -Infinity, Infinity)) take(data);
      timeline.on(["world.told", "objects.seen"], ({ data }) => take(data), signal);
      timeline.on("memory.changed", read, signal);
    },
    close: async () => scope && keeping.aside(scope.timeline, save),
  };
}
