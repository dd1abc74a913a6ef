import type { TrackedObject } from "../../../contracts/sight-topics.ts";
import { type Entity, ROBOT } from "../../../contracts/world.ts";
import type { Timeline } from "../../../core/timeline.ts";
import { wordsOf } from "../../../language/text.ts";
import { pointOn } from "../../../world/optics.ts";
import type { VisionWords } from "../words.ts";
import { apartM } from "./bearings.ts";
import { withoutArticle } from "./find.ts";
import { isFurniture, PERSON_LABEL } from "./labels.ts";
import type { Lines } from "./lines.ts";
import { relationsOf } from "./relations.ts";
import type { Shot, Track } from "./track.ts";
import type { Tracker } from "./tracker.ts";

/** What one camera holds. */
export interface Holding {
  tracker: Pick<Tracker, "tracks" | "remove">;
  shot: Shot;
  /** False once the camera is lost. */
  live: boolean;
}

export interface Entities {
  /** An id for a new track among `own`: that of the same thing in another camera, or a fresh one. */
  identify(track: Track, own: readonly Track[], others: readonly (readonly Track[])[]): string;
  /** Gives a worn camera's track and another camera's the older of their ids. Given an id, the track takes that. */
  join(track: Track, other: Track | string): void;
  /** Gives a track a fresh id. */
  rename(track: Track): void;
  /** Whether its id was made for it, and not taken from another. */
  isFirst(track: Track): boolean;
  /** Tells the World what has changed. */
  report(holdings: readonly Holding[], atMs: number): void;
}

/** Two cameras place one thing this near, since each sees its own side of it. */
const SAME_PLACE_M = 0.2;
/** A thing stays in view through a few missed frames. */
const IN_VIEW_MS = 700;
/** Smaller changes are a detector's jitter. */
const JITTER = { share: 0.02, metres: 0.05 };

/** What a camera's latest frame shows. Each of those tracks keeps its relations, for while it is hidden. */
export function trackedIn(tracks: readonly Track[]): TrackedObject[] {
  const shown = tracks
    .filter(({ id, visible }) => id && visible)
    .sort((a, b) => b.object.score - a.object.score);
  const objects = shown.map(({ object }) => object);
  return shown.map((track, index) => {
    const { id, name, object, position } = track;
    track.relations = relationsOf(objects, index).map(({ kind, to }) => ({
      kind,
      to: shown[to]?.id as string,
    }));
    return { ...object, id: id as string, name, position, relations: track.relations };
  });
}

function sameThing(track: Track, own: readonly Track[], others: readonly Track[]): Track | undefined {
  const { position, object } = track;
  const free = others.filter(
    (other) => other.id && other.object.label === object.label && own.every(({ id }) => id !== other.id),
  );
  const apart = (other: Track): number =>
    position && other.position ? apartM(position, other.position) : Number.NaN;
  const reachM = Math.max(SAME_PLACE_M, (object.sizeM?.[0] ?? 0) / 2);
  const [near] = free.filter((other) => apart(other) < reachM).sort((a, b) => apart(a) - apart(b));
  const isLike = (other: Track): boolean =>
    other.object.label === object.label && other.object.colour === object.colour;
  const isUnique = own.filter(isLike).length === 1 && others.filter(isLike).length === 1;
  return near ?? (isUnique ? free.find((other) => isLike(other) && Number.isNaN(apart(other))) : undefined);
}

function hasChanged(before: Entity | undefined, after: Entity): boolean {
  const facts = ({ position, towards, looks, ...rest }: Entity): string =>
    JSON.stringify([rest, !position, !towards, { ...looks, box: 0, sizeM: 0, from: 0 }]);
  if (!before || facts(before) !== facts(after)) return true;
  const [from, to] = [before.position ?? before.towards, after.position ?? after.towards];
  if (from && to && apartM(from, to) > JITTER.metres) return true;
  return (
    after.looks?.box.some((share, i) => Math.abs(share - (before.looks?.box[i] ?? 0)) > JITTER.share) ?? false
  );
}

export function createEntities(
  timeline: Timeline,
  words: () => VisionWords,
  isTaken: (id: string) => boolean,
  lines: Lines,
): Entities {
  /** The id that was made for each track, and how many were made before it. */
  const births = new WeakMap<Track, { id: string; order: number }>();
  let made = 0;
  const counts = new Map<string, number>();
  let told = new Map<string, Entity>();

  function freshId(label: string): string {
    const stem = wordsOf(label).join("-") || "thing";
    const count = (counts.get(stem) ?? 0) + 1;
    counts.set(stem, count);
    return isTaken(`${stem}-${count}`) ? freshId(label) : `${stem}-${count}`;
  }

  function christened(track: Track): string {
    const id = freshId(track.object.label);
    births.set(track, { id, order: made++ });
    return id;
  }

  const isFirst = (track: Track): boolean => births.get(track)?.id === track.id;
  /** An id that came from elsewhere is older than any that could be made for it. */
  const orderOf = (track: Track): number => (isFirst(track) ? (births.get(track)?.order ?? 0) : -1);
  const isOwn = (id: string): boolean => !isTaken(id) || told.has(id);

  function entityOf(id: string, views: { track: Track; holding: Holding }[], known: Set<string>): Entity {
    const isInView = ({ track, holding }: (typeof views)[number]): boolean =>
      holding.live && holding.shot.atMs - track.visibleMs <= IN_VIEW_MS;
    // The robot's own cameras come first, since "on the left" is said from where it stands.
    const rank = (view: (typeof views)[number]): number =>
      isInView(view)
        ? Number(!view.holding.shot.pose)
        : 2 + Math.max(...views.map(({ track }) => track.visibleMs)) - view.track.visibleMs;
    const [best, ...rest] = views.toSorted((a, b) => rank(a) - rank(b)) as [(typeof views)[number]];
    const { label, colour, size, shape, place, sizeM } = best.track.object;
    const names = views.flatMap(({ track }) => [track.name ?? [], track.foundAs].flat());
    const aliases = [
      ...names.flatMap((name) => [name, withoutArticle(name, words())]),
      ...(words().otherNames[label] ?? []),
    ];
    const related = (best.track.relations ?? []).filter(({ to }) => known.has(to));
    const posed = [best, ...rest].filter(({ holding }) => holding.shot.pose);
    const position = [...posed, best, ...rest].find(({ track }) => track.position)?.track.position;
    const line = position ? undefined : posed[0] && lines.of(posed[0].track);
    const isHeld = timeline.latest("robot.moved")?.data.holding === id;
    const { camera } = best.holding.shot.frame;
    const looks = {
      camera,
      box: best.track.share,
      inView: isInView(best),
      guess: views.find(({ track }) => track.guess)?.track.guess,
      seenMs: isInView(best) ? undefined : best.track.visibleMs,
      from: line?.origin,
      size,
      shape,
      place,
      sizeM,
      relations: related,
    };
    return {
      id,
      kind: isFurniture(label) ? "place" : "thing",
      label,
      colour,
      aliases: [...new Set(aliases)].filter((alias) => alias !== label),
      at: isHeld ? ROBOT : related.find(({ kind }) => kind === "on")?.to,
      position,
      towards: line
        ? pointOn(line, posed[0]?.track.distanceM ?? 0)
        : position
          ? undefined
          : posed[0]?.track.anchor,
      looks,
    };
  }

  return {
    identify(track, own, others) {
      const { label } = track.object;
      const twin =
        label === PERSON_LABEL
          ? undefined
          : others.map((tracks) => sameThing(track, own, tracks)).find((one) => one?.id && isOwn(one.id));
      return twin?.id ?? christened(track);
    },

    join(track, other) {
      if (typeof other === "string") track.id = other;
      else if (isOwn(track.id ?? "") && isFirst(other) && orderOf(track) < orderOf(other))
        other.id = track.id;
      else track.id = other.id;
    },
    rename(track) {
      track.id = christened(track);
    },
    isFirst,

    report(holdings, atMs) {
      const views = holdings.flatMap((holding) =>
        // What the map knows stays as the map has it.
        holding.tracker
          .tracks()
          .filter(({ id, object }) => id && isOwn(id) && object.label !== PERSON_LABEL)
          .map((track) => ({ track, holding })),
      );
      const byId = Map.groupBy(views, ({ track }) => track.id as string);
      const known = new Set(byId.keys());
      const entities = [...byId]
        .map(([id, own]) => entityOf(id, own, known))
        .filter((entity) => hasChanged(told.get(entity.id), entity));
      const ids = [...told.keys()].filter((id) => !known.has(id));
      told = new Map([...told].filter(([id]) => known.has(id)));
      for (const entity of entities) told.set(entity.id, entity);

      const origin = { source: "objects", at: atMs };
      if (entities.length > 0)
        timeline.publish("objects.seen", { entities, inspected: [], simulated: false }, origin);
      if (ids.length > 0) timeline.publish("world.dropped", { ids }, origin);
    },
  };
}
