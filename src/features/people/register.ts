import type { KnownFace, PeopleStore, Person } from "../../contracts/people.ts";
import type { Scope } from "../../core/tool.ts";
import { type Presence, SOURCE } from "./presence.ts";
import { createEraser } from "./traces.ts";

/** A session's copy of who is enrolled. The store is the truth, and another process may change it. */
export interface Register {
  readonly people: readonly Person[];
  /** Reads the store again, and forgets whoever has gone from it. */
  refresh(): Promise<void>;
  facesFor(model: string): Promise<KnownFace[]>;
}

export function createRegister(store: PeopleStore, presence: Presence, scope: Scope): Register {
  const { timeline, clock } = scope;
  const erase = createEraser(timeline, scope.signal);
  let people: Person[] | undefined;

  return {
    get people() {
      return people ?? [];
    },
    facesFor: async (model) => (people?.length ? clock.hold(store.facesFor(model)) : []),

    async refresh() {
      const now = await clock.hold(store.list());
      if (JSON.stringify(now) === JSON.stringify(people)) return;
      const gone = (people ?? []).filter(
        (was) => !now.some(({ name, consentedAt }) => name === was.name && consentedAt === was.consentedAt),
      );
      people = now;
      for (const { name } of gone) {
        const ids = presence.unname(name);
        erase([name, ...ids]);
        timeline.publish("person.forgotten", { name, ids }, { source: SOURCE });
      }
      // Whoever was erased with the views that held the name is still there.
      if (gone.length > 0) presence.cameras().forEach(presence.publish);
      timeline.publish("people.enrolled", { people }, { source: SOURCE });
    },
  };
}
