import { type Entity, PERSON, ROBOT, type World } from "../contracts/world.ts";
import type { Timeline } from "../core/timeline.ts";
import { attendedIn } from "./dwell.ts";

/** When the turn that was spoken in this interval was committed. */
const committedAt = (timeline: Timeline, startMs: number, endMs: number): number | undefined =>
  timeline
    .between("turn.committed", -Infinity, Infinity)
    .findLast(({ data }) => data.startMs <= endMs && startMs <= data.endMs)?.seenAt;

/** Folds what the robot is told and what it sees into its belief. */
export function createWorld(
  timeline: Timeline,
  signal: AbortSignal,
  takesGazeLate = (): boolean => false,
  usesGaze = (): boolean => true,
  now?: () => number,
): World {
  const entities = new Map<string, Entity>();
  const origins = new Map<string, string>();
  /** Taught names, which a later sighting would not repeat. */
  const named = new Map<string, string>();
  const isHand = (id: string | undefined): boolean => id === ROBOT || id === PERSON;

  function learn(entity: Entity): void {
    const before = entities.get(entity.id)?.at;
    if (before && !isHand(before) && entity.at === ROBOT) origins.set(entity.id, before);
    entities.set(entity.id, entity);
  }

  timeline.on("world.told", ({ data }) => data.entities.forEach(learn), signal);
  timeline.on("world.dropped", ({ data }) => data.ids.forEach((id) => void entities.delete(id)), signal);
  timeline.on(
    "objects.seen",
    ({ data }) => {
      const seen = new Set(data.entities.map(({ id }) => id));
      for (const entity of entities.values()) {
        const gone =
          entity.kind === "thing" && !seen.has(entity.id) && data.inspected.includes(entity.at ?? "");
        if (gone) entities.set(entity.id, { ...entity, at: undefined, position: undefined });
      }
      data.entities.forEach(learn);
    },
    signal,
  );

  timeline.on(
    "world.named",
    ({ data: { name, id } }) => void (id === undefined ? named.delete(name) : named.set(name, id)),
    signal,
  );

  function withNames(entity: Entity): Entity {
    if (named.size === 0) return entity;
    const names = [...named].flatMap(([name, id]) => (id === entity.id ? name : []));
    return names.length > 0
      ? { ...entity, aliases: [...(entity.aliases ?? []), ...names], taught: names.at(-1) }
      : entity;
  }

  return {
    all: () => [...entities.values()].map(withNames),
    get(id) {
      const entity = entities.get(id);
      return entity && withNames(entity);
    },
    held: () => entities.values().find(({ at }) => at === ROBOT),
    originOf: (id) => origins.get(id),
    attended(startMs, endMs, except) {
      if (!usesGaze()) return [];
      const atMs = takesGazeLate() ? committedAt(timeline, startMs, endMs) : undefined;
      return attendedIn(timeline, atMs ?? startMs, atMs ?? endMs, except);
    },
    pose: () => timeline.latest("robot.moved")?.data.pose,
    unseenMs(id) {
      const seenMs = entities.get(id)?.looks?.seenMs;
      return now && seenMs !== undefined ? now() - seenMs : undefined;
    },
  };
}
