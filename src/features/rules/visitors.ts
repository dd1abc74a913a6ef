import type { PersonEvent } from "../../contracts/rules.ts";
import type { Scope } from "../../core/tool.ts";
import type { Fields } from "./fields.ts";

/** Somebody in view, or who has just left it. */
export interface Visitor {
  id: string;
  name?: string;
  states: Set<PersonEvent>;
  fields: Fields;
}

const WITHIN_M = { close: 1.5, near: 3 };
/** Somebody who stands on the line must not cross it with every frame. */
const HYSTERESIS_M = 0.3;

/** Calls back with everybody in a camera's view, for each of its frames. */
export function watchVisitors({ timeline, signal }: Scope, onFrame: (visitors: Visitor[]) => void): void {
  const known = new Map<string, Visitor & { camera: string; sinceMs: number }>();
  timeline.on(
    "people.seen",
    ({ data: { camera, people }, at }) => {
      const peopleCount = people.length;
      const gone = [...known.values()].filter(
        (one) => one.camera === camera && !people.some(({ id }) => id === one.id),
      );
      for (const { id } of gone) known.delete(id);
      const present = people.map(({ id, name, distanceM, lookingMs }) => {
        const { states: before = new Set(), sinceMs = at } = known.get(id) ?? {};
        const isWithin = (zone: keyof typeof WITHIN_M): boolean =>
          distanceM <= WITHIN_M[zone] + (before.has(zone) ? HYSTERESIS_M : 0);
        const isLooking = lookingMs > 0;
        const all = {
          present: true,
          recognised: name !== undefined,
          close: isWithin("close"),
          near: isWithin("near"),
          looking: isLooking,
          lookedAway: !isLooking && (before.has("looking") || before.has("lookedAway")),
        };
        const states = new Set(
          Object.entries(all).flatMap(([state, is]) => (is ? (state as PersonEvent) : [])),
        );
        const fields = {
          distance: distanceM,
          isLooking,
          gazeDuration: lookingMs,
          trackAge: at - sinceMs,
          peopleCount,
        };
        const visitor = { id, name, states, fields, camera, sinceMs };
        known.set(id, visitor);
        return visitor;
      });
      onFrame([
        ...present,
        ...gone.map((one) => ({
          ...one,
          states: new Set(["left"] as const),
          fields: { ...one.fields, peopleCount },
        })),
      ]);
    },
    signal,
  );
}
