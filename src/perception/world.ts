import type { Timeline } from "../core/timeline.ts";
import { type Entity, PERSON, ROBOT, type World } from "../vocabulary/world.ts";

/** People look at a thing a moment before they name it, and may look away as they start to speak. */
const GAZE_LEAD_MS = 600;
/** Two things looked at for nearly as long are a tie, and the robot asks. */
const TIE_SHARE = 0.8;

/** Folds what the robot is told and what it sees into its belief. */
export function createWorld(timeline: Timeline, signal: AbortSignal): World {
  const entities = new Map<string, Entity>();
  const origins = new Map<string, string>();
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

  return {
    all: () => [...entities.values()],
    get: (id) => entities.get(id),
    held: () => entities.values().find(({ at }) => at === ROBOT),
    originOf: (id) => origins.get(id),
    attended(startMs, endMs) {
      const looks = timeline.between("gaze.rested", -Infinity, endMs);
      // A typed turn has no duration: it means whatever the gaze rests on now.
      if (startMs === endMs) return [looks.at(-1)?.data.target ?? []].flat();
      const dwell = new Map<string, number>();
      looks.forEach(({ at, data: { target } }, index) => {
        const until = looks[index + 1]?.at ?? endMs;
        const overlap = (from: number, to: number): number =>
          Math.max(0, Math.min(until, to) - Math.max(at, from));
        const weight = overlap(startMs, endMs) + overlap(startMs - GAZE_LEAD_MS, startMs) / 2;
        if (target && weight > 0) dwell.set(target, (dwell.get(target) ?? 0) + weight);
      });
      const ranked = [...dwell].sort((a, b) => b[1] - a[1]);
      return ranked.filter(([, ms]) => ms >= TIE_SHARE * (ranked[0]?.[1] ?? 0)).map(([id]) => id);
    },
  };
}
