import type { TableBoard } from "../../contracts/boards.ts";
import { type Entity, PERSON, ROBOT } from "../../contracts/world.ts";
import { distance, type Point } from "../../math/geometry.ts";
import type { TableSpec } from "./spec.ts";

type Hand = typeof ROBOT | typeof PERSON;
type Place = TableSpec["places"][number];
export type Thing = TableSpec["things"][number] & { home: string; slot: number; marks: Set<string> };

const SLOT_M = 0.09;
const PITCH_M = 0.115;
const labelOf = ({ id, label }: { id: string; label?: string }): string => label ?? id.replaceAll("-", " ");

/** What is truly on the table, and what the robot takes it for. */
export class Tabletop {
  readonly spec: TableSpec;
  readonly things: Thing[];
  readonly hands: Record<Hand, Point>;
  /** The robot has taken the one for the other, and believes the other still to be at home. */
  #mixUp: { taken: Thing; meant: Thing } | undefined;

  constructor(spec: TableSpec) {
    this.spec = spec;
    this.things = spec.things.map((thing, index) => ({
      ...thing,
      home: thing.at,
      slot: spec.things.slice(0, index).filter(({ at }) => at === thing.at).length,
      marks: new Set(),
    }));
    this.hands = {
      robot: { x: spec.widthM / 2, y: spec.depthM * 0.42 },
      person: { x: spec.widthM / 2, y: spec.depthM - 0.03 },
    };
  }

  place(id: string | undefined): Place | undefined {
    return this.spec.places.find((place) => place.id === id);
  }

  thing(id: string | undefined): Thing | undefined {
    return this.things.find((thing) => thing.id === id);
  }

  heldBy(hand: Hand): Thing | undefined {
    return this.things.find(({ at }) => at === hand);
  }

  /** A look-alike is named by either of the two. */
  lookAlikeOf({ id, looksLike }: Thing): Thing | undefined {
    return this.things.find((other) => other.id === looksLike || other.looksLike === id);
  }

  get isMixedUp(): boolean {
    return this.#mixUp !== undefined;
  }

  /** It goes both ways: from a true id to the robot's, and back. */
  swapped(id: string): string {
    const { taken, meant } = this.#mixUp ?? {};
    return (id === taken?.id ? meant?.id : id === meant?.id ? taken?.id : undefined) ?? id;
  }

  mixUp(taken: Thing, meant: Thing): void {
    this.#mixUp = { taken, meant };
  }

  /** The robot gets a clear look at this thing. Gives whether that showed it to be another than it thought. */
  identify(thing: Thing): boolean {
    const wasWrong = this.swapped(thing.id) !== thing.id;
    if (wasWrong) this.#mixUp = undefined;
    return wasWrong;
  }

  /** Where a thing would stand in a place. */
  spotFor(thing: Thing, place: Place): { slot: number; point: Point } {
    const others = this.things.filter(
      (other) => other !== thing && (other.at === place.id || other.home === place.id),
    );
    const slotOf = (other: Thing): number =>
      other.home === place.id
        ? this.spec.things.filter(({ at }) => at === place.id).findIndex(({ id }) => id === other.id)
        : other.slot;
    let slot = thing.home === place.id || thing.at === place.id ? slotOf(thing) : 0;
    while (others.some((other) => slotOf(other) === slot)) slot++;
    const columns = Math.max(1, Math.floor(place.widthM / PITCH_M));
    const x = place.x + ((slot % columns) - (columns - 1) / 2) * (place.widthM / columns);
    return { slot, point: { x, y: place.y - 0.02 + Math.floor(slot / columns) * SLOT_M * 0.6 } };
  }

  settle(thing: Thing, place: Place): void {
    Object.assign(thing, { slot: this.spotFor(thing, place).slot, at: place.id });
  }

  moveHand(hand: Hand, to: Point, mostM: number): void {
    const { x, y } = this.hands[hand];
    const share = Math.min(1, mostM / distance(this.hands[hand], to));
    this.hands[hand] = { x: x + (to.x - x) * share, y: y + (to.y - y) * share };
  }

  positionOf(thing: Thing): Point {
    const place = this.place(thing.at);
    return place ? this.spotFor(thing, place).point : this.hands[thing.at as Hand];
  }

  entities(asRobotSees: boolean): Entity[] {
    const flat = (point: Point) => ({ ...point, z: 0 });
    const places = this.spec.places.map(
      ({ id, label, aliases, kind, reach, x, y, widthM }): Entity => ({
        id,
        kind: "place",
        label: labelOf({ id, label }),
        aliases,
        position: flat({ x, y }),
        facts: { sizeM: Math.min(widthM, 0.2), ...(kind && { kind }), ...(reach && { reach }) },
      }),
    );
    const things = this.things.map((own): Entity => {
      const isLeft = asRobotSees && own === this.#mixUp?.taken;
      const body = (asRobotSees && this.thing(this.swapped(own.id))) || own;
      const lying = isLeft ? { ...own, at: own.home } : body;
      const marks = Object.fromEntries([...body.marks].map((mark) => [mark, true]));
      const { id, aliases, colour, kind, home } = own;
      const position = flat(
        isLeft ? this.spotFor(own, this.place(home) as Place).point : this.positionOf(lying),
      );
      return {
        id,
        kind: "thing",
        label: labelOf(own),
        aliases,
        at: lying.at,
        position,
        facts: { ...marks, home, sizeM: SLOT_M, ...(kind && { kind }), ...(colour && { colour }) },
      };
    });
    const hands = ([ROBOT, PERSON] as const).map(
      (id): Entity => ({ id, kind: "person", label: id, position: flat(this.hands[id]) }),
    );
    return [...places, ...things, ...hands];
  }

  board(): TableBoard {
    const { widthM, depthM, places } = this.spec;
    return {
      kind: "table",
      widthM,
      depthM,
      hands: { ...this.hands },
      places: places.map(({ id, label, x, y, widthM, depthM, action, reach }) => ({
        id,
        label: labelOf({ id, label }),
        x,
        y,
        widthM,
        depthM,
        reach,
        action: action?.label,
      })),
      things: this.things.map((thing) => ({
        id: thing.id,
        label: labelOf(thing),
        colour: thing.colour,
        at: thing.at,
        marks: [...thing.marks],
        ...this.positionOf(thing),
      })),
    };
  }
}
