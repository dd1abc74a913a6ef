import type { Layout, Placement } from "../../contracts/scene.ts";
import { PERSON, type State } from "../../contracts/world.ts";
import type { Point, Pose, Position } from "../../math/geometry.ts";
import { roomAround } from "./floor-plan.ts";
import type { Floor } from "./paths.ts";
import { floorVacancy, furnitureSite, personSite, type Site, vacancy } from "./sites.ts";
import type { WorldSpec } from "./world-spec.ts";

/** A room, a piece of furniture, a thing or the person, with what only the simulator knows of it. */
export interface Item {
  entity: Placement;
  /** Whether the robot has been told of it or has seen it. */
  known: boolean;
  /** The states that it can be put in. */
  states: readonly State[];
  portable?: boolean;
  /** Where things rest on furniture or in the person's hands. */
  site?: Site;
  /** Whether things may be left on it when no place is named. */
  isSurface?: boolean;
  /** Where it was before it was last picked up. */
  origin?: { at: string; position: Position };
}

const SWITCHED: readonly State[] = ["on", "off"];
const OPENED: readonly State[] = ["open", "closed"];
const FACE_HEIGHT_M = 1.55;

export function positionsAt(items: ReadonlyMap<string, Item>, holderId: string): Point[] {
  return [...items.values()]
    .filter(({ entity }) => entity.at === holderId)
    .map(({ entity }) => entity.position);
}

/** Everything in the world as it starts. `hasInside` tells, by its label, a place that things go "in". */
export function stock(
  world: WorldSpec,
  { layout, floor, start }: { layout: Layout; floor: Floor; start: Pose },
  hasInside: (label: string) => boolean,
): Map<string, Item> {
  const items = new Map<string, Item>();
  const add = (item: Item): unknown => items.set(item.entity.id, item);
  const stateOf = (declared?: State | "none"): State | undefined =>
    declared === "none" ? undefined : declared;

  /** A drawn world is taken to be complete, while a brief one leaves open what can be operated. */
  function statesFor(declared?: State | "none"): readonly State[] {
    if (!declared) return world.floor ? [] : [...SWITCHED, ...OPENED];
    return [SWITCHED, OPENED].find((states) => states.some((state) => state === declared)) ?? [];
  }

  layout.rooms.forEach(({ id, label, x, y }, index) => {
    const aliases = world.rooms[index]?.aliases;
    add({
      entity: { id, kind: "place", label, aliases, form: "room", position: { x, y, z: 0 } },
      known: true,
      states: [],
    });
  });

  layout.furniture.forEach((piece, index) => {
    const { id, label, colour, x, y } = piece;
    const { aliases, state, form: declared } = world.places[index] ?? {};
    const form = declared ?? (!world.floor && hasInside(label) ? "container" : undefined);
    const at = roomAround(layout.rooms, piece)?.id;
    add({
      entity: {
        id,
        kind: "place",
        label,
        colour,
        aliases,
        at,
        form,
        state: stateOf(state),
        position: { x, y, z: 0 },
      },
      known: true,
      states: statesFor(state),
      site: furnitureSite(piece),
      isSurface: !declared,
    });
  });

  const face = { x: layout.person.x, y: layout.person.y, z: FACE_HEIGHT_M };
  add({
    entity: {
      id: PERSON,
      kind: "person",
      label: PERSON,
      at: roomAround(layout.rooms, face)?.id,
      position: face,
    },
    known: true,
    states: [],
    site: personSite(layout),
  });

  const routes = floor.routesFrom(start);
  function positionAt(holderId: string): Position | undefined {
    const site = items.get(holderId)?.site;
    const room = layout.rooms.find(({ id }) => id === holderId);
    const taken = positionsAt(items, holderId);
    return site ? vacancy(site, taken, site) : room && floorVacancy(layout, routes, room, taken, room);
  }

  for (const { id, label, colour, aliases, at, state, known = true, fixed } of world.objects) {
    const position = positionAt(at) ?? { x: start.x, y: start.y, z: 0 };
    add({
      entity: { id, kind: "thing", label, colour, aliases, at, state: stateOf(state), position },
      known,
      states: statesFor(state),
      portable: !fixed,
    });
  }
  return items;
}
