import type { Hands } from "../../contracts/teamwork.ts";
import { PERSON, ROBOT } from "../../contracts/world.ts";
import type { Scope } from "../../core/tool.ts";
import { distance, type Point } from "../../math/geometry.ts";
import type { Tabletop, Thing } from "./tabletop.ts";

export const TICK_MS = 100;
export const GRASP_MS = 600;
export const ORIGIN = { source: "table" };
const SPEED_MPS = 0.45;

export interface Person extends Pick<Hands, "see" | "believedId" | "lookAlike" | "perform"> {
  isMoving(): boolean;
  /** From then on, it also does what is played in the console. */
  start(scope: Scope): void;
}

/** The person's hand over a table. `moved` is called as it moves, and `changed` when it has changed a thing. */
export function createPerson(table: Tabletop, on: { moved(): void; changed(): void }): Person {
  let scope: Scope;
  let gesture: AbortController | undefined;

  async function move(to: Point, signal: AbortSignal): Promise<void> {
    while (distance(table.hands.person, to) > 1e-6) {
      await scope.clock.sleep(TICK_MS, signal);
      table.moveHand(PERSON, to, (SPEED_MPS * TICK_MS) / 1000);
      on.moved();
    }
  }

  async function take(thing: Thing | undefined, signal: AbortSignal): Promise<boolean> {
    const from = thing?.at;
    if (!thing || table.heldBy(PERSON) || !table.place(from) || table.place(from)?.reach === "robot")
      return false;
    await move(table.positionOf(thing), signal);
    if (thing.at === ROBOT)
      scope.timeline.publish("work.mishap", { kind: "duplicate", object: thing.id }, ORIGIN);
    if (thing.at !== from) return false;
    table.identify(thing);
    thing.at = PERSON;
    on.changed();
    return true;
  }

  async function put(target: string, signal: AbortSignal): Promise<boolean> {
    const [thing, place] = [table.heldBy(PERSON), table.place(target)];
    if (!thing || !place || place.reach === "robot") return !thing;
    await move(table.spotFor(thing, place).point, signal);
    await scope.clock.sleep(GRASP_MS / 2, signal);
    table.settle(thing, place);
    on.changed();
    return true;
  }

  async function use(thing: Thing | undefined, signal: AbortSignal): Promise<boolean> {
    const action = table.place(thing?.at)?.action;
    if (!thing || !action) return false;
    await move(table.positionOf(thing), signal);
    await scope.clock.sleep(1000 * action.seconds, signal);
    if (table.place(thing.at)?.action !== action) return false;
    if (!(action.scans && table.identify(thing))) thing.marks.add(action.sets);
    on.changed();
    return true;
  }

  /** The person does one thing at a time, and a new gesture replaces the last. */
  async function gesturing(
    work: (signal: AbortSignal) => Promise<boolean>,
    signal: AbortSignal,
  ): Promise<boolean> {
    const own = new AbortController();
    if (gesture) gesture.abort("replaced");
    else scope.timeline.publish("partner.moved", { active: true }, ORIGIN);
    gesture = own;
    const isDone = await work(AbortSignal.any([signal, own.signal])).catch(() => false);
    if (gesture !== own) return isDone;
    gesture = undefined;
    scope.timeline.publish("partner.moved", { active: false }, ORIGIN);
    return isDone;
  }

  return {
    isMoving: () => gesture !== undefined,
    start(given) {
      scope = given;
      given.timeline.on(
        "board.played",
        ({ data }) => {
          if ("take" in data) void gesturing((signal) => take(table.thing(data.take), signal), given.signal);
          if ("put" in data) void gesturing((signal) => put(data.put, signal), given.signal);
          if ("use" in data) void gesturing((signal) => use(table.thing(data.use), signal), given.signal);
        },
        given.signal,
      );
    },
    see: () => table.entities(false),
    believedId: (own) => table.swapped(own),
    lookAlike(object) {
      const thing = table.thing(object);
      return thing && thing.at === thing.home ? table.lookAlikeOf(thing)?.id : undefined;
    },
    perform: ({ object, target }, outer) =>
      gesturing(async (signal) => {
        const thing = table.thing(object);
        if (!target) return use(thing, signal);
        return (thing?.at === PERSON || (await take(thing, signal))) && put(target, signal);
      }, outer),
  };
}
