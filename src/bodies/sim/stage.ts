import type { Layout, Placement, RobotState } from "../../contracts/scene.ts";
import type { Timeline } from "../../core/timeline.ts";
import { type Advice, ToolFailure } from "../../core/tool.ts";
import { grammarOf } from "../../language/grammar.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import { ahead, type Point, type Pose, type Position } from "../../math/geometry.ts";
import { PLACE_RADIUS_M } from "../../world/limits.ts";
import "../../contracts/topics.ts";
import { type Entity, PERSON, ROBOT } from "../../contracts/world.ts";
import { type Item, stock } from "./contents.ts";
import { planFloor, roomAround } from "./floor-plan.ts";
import { createFloor, type Floor, type Routes, type Zone } from "./paths.ts";
import { type Eye, sees } from "./sight.ts";
import { personSite, seesAll } from "./sites.ts";
import type { WorldSpec } from "./world-spec.ts";

/** Where the gripper is, relative to the base. */
export interface Arm {
  swingRad: number;
  reachM: number;
  heightM: number;
}

export const TUCKED: Arm = { swingRad: 0, reachM: 0.24, heightM: 0.85 };

/** The robot's joints. Motion replaces these values and never changes them in place. */
export interface Joints {
  pose: Pose;
  head: RobotState["head"];
  arm: Arm;
  path?: Point[];
}

/** Whatever has a name. */
type Named = { entity: Pick<Entity, "id" | "label" | "colour"> };

/** The truth of the simulation, and the only way by which any of it reaches the timeline. */
export interface Stage {
  readonly layout: Layout;
  readonly floor: Floor;
  readonly items: ReadonlyMap<string, Item>;
  readonly joints: Joints;
  /** The places that were saved. */
  readonly saved: ReadonlyMap<string, Entity & { standAt: Pose }>;
  /** Where real cameras have placed things. */
  readonly placed: ReadonlyMap<string, Position>;
  /** The rooms and the saved places that are off limits. */
  zones(): (Zone & Named)[];
  /** Whether it is off limits, or at something that is. */
  isBarred(item: Item): boolean;
  /** Every way from where the robot is that keeps out of the zones. */
  routes(): Routes;
  held(): Item | undefined;
  /** Fails for what the robot has neither seen nor been told of, so that no tool can give a hiding place away. */
  find(id: string): Item;
  /** Where to look or point for one of its own items, or for something that a real camera has seen. */
  aim(id: string): { position: Position; isHeld: boolean };
  /** A failure in the language's words. `about` fills the sentence's gaps with the names of items. */
  failure(key: string, about?: Record<string, Named>, advice?: Advice): ToolFailure;
  /** Publishes the scene and what the robot is told. */
  open(timeline: Timeline, signal: AbortSignal): void;
  /** Publishes the joints, and what the robot sees if that is new. */
  moved(): void;
  /** Puts the person somewhere else, with what they hold. The robot learns of it only if it sees them. */
  movePerson(pose: Pose): void;
  /** Changes what the gripper touches. The robot feels the result, wherever it looks. */
  change(item: Item, changes: Partial<Pick<Placement, "at" | "position" | "state">>): void;
}

export function isShut(item: Item | undefined): boolean {
  return item?.entity.form === "container" && item.entity.state === "closed";
}

const ORIGIN = { source: "simulator" };

export function createStage(world: WorldSpec, phrases: Phrases, offLimits: readonly string[]): Stage {
  const { layout, start } = planFloor(world);
  const floor = createFloor(layout);
  const insides = phrase(phrases, "placesWithAnInside").split(/\s*,\s*/);
  const hasInside = (label: string): boolean =>
    insides.some((word) => ` ${label.toLowerCase().replace(/[\s\d]+$/, "")}`.endsWith(` ${word}`));
  const items = stock(world, { layout, floor, start }, hasInside);
  const all = [...items.values()];
  const joints: Joints = { pose: start, head: { panRad: 0, tiltRad: 0 }, arm: TUCKED };
  let timeline: Timeline | undefined;
  const real = new Map<string, Position>();
  const placed = new Map<string, Position>();
  const saved = new Map<string, Entity & { standAt: Pose }>();
  let lastSighting = "";

  const held = (): Item | undefined => all.find(({ entity }) => entity.at === ROBOT);

  function gripper(): Position {
    const { pose, arm } = joints;
    return { ...ahead(pose, pose.yawRad + arm.swingRad, arm.reachM), z: arm.heightM };
  }

  function snapshot({ entity }: Item): Placement {
    return { ...entity, position: entity.at === ROBOT ? gripper() : entity.position };
  }

  function nameOf({ entity: { id, label, colour } }: Named): string {
    if (id === PERSON) return phrase(phrases, "person");
    const plain = !colour || label.toLowerCase().includes(colour.toLowerCase());
    const grammar = grammarOf(phrases);
    const words = { label: grammar.noun(label), colour: colour && grammar.colour(colour) };
    return grammar.shaped(phrase(phrases, plain ? "name" : "colouredName", words));
  }

  function isInView(eye: Eye, { entity, site }: Item): boolean {
    if (entity.form === "room") return false;
    if (site) return sees(layout, eye, site, site.hostId);
    const holder = items.get(entity.at ?? "");
    return entity.at === ROBOT || (!isShut(holder) && sees(layout, eye, entity.position, entity.at));
  }

  function look(touched?: Item): void {
    const { pose, head } = joints;
    const eye = { ...pose, yawRad: pose.yawRad + head.panRad, tiltRad: head.tiltRad };
    const seen = new Set(all.filter((item) => item === touched || isInView(eye, item)));
    // Something thin can hide a thing while every corner of its site shows.
    const missed = new Set(all.filter((item) => !seen.has(item)).map(({ entity }) => entity.at));
    const inspected = [...seen]
      .filter((item) => item.site?.hostId && !isShut(item) && seesAll(layout, eye, item.site))
      .map(({ entity }) => entity.id)
      .filter((id) => !missed.has(id));

    const sighting = JSON.stringify([inspected, [...seen].map(({ entity }) => entity)]);
    if (sighting === lastSighting) return;
    lastSighting = sighting;
    for (const item of seen) item.known = true;
    timeline?.publish(
      "objects.seen",
      { entities: [...seen].map(snapshot), inspected, simulated: true },
      ORIGIN,
    );
  }

  function publishJoints(): void {
    const { pose, head, path } = joints;
    timeline?.publish(
      "robot.moved",
      { pose, head, path, gripper: gripper(), holding: held()?.entity.id },
      ORIGIN,
    );
  }

  function publishPlacements(): void {
    const placed = all.filter(({ entity }) => entity.form !== "room" && entity.id !== PERSON);
    timeline?.publish("sim.changed", { placements: placed.map(snapshot) }, ORIGIN);
  }

  const stage: Stage = {
    layout,
    floor,
    items,
    joints,
    saved,
    placed,
    zones: () =>
      offLimits.flatMap((id) => {
        const [room, place] = [layout.rooms.find((one) => one.id === id), saved.get(id)];
        if (room) return { ...room, reachM: 0, entity: room };
        if (!place) return [];
        return {
          ...place.standAt,
          widthM: 0,
          depthM: 0,
          reachM: place.radiusM ?? PLACE_RADIUS_M,
          entity: place,
        };
      }),
    isBarred({ entity: { id, at = "" } }) {
      const holder = items.get(at);
      return offLimits.includes(id) || (holder !== undefined && stage.isBarred(holder));
    },
    routes: () => floor.routesFrom(joints.pose, stage.zones()),
    held,
    find(id) {
      const item = items.get(id);
      if (item?.known) return item;
      throw item ? stage.failure("notSeen", { object: item }) : stage.failure("unknown");
    },
    aim(id) {
      const seen = real.get(id);
      if (seen) return { position: seen, isHeld: false };
      const item = stage.find(id);
      return { position: (item.site?.hostId && item.site) || item.entity.position, isHeld: item === held() };
    },
    failure(key, about = {}, advice) {
      const names = Object.entries(about).map(([gap, item]) => [gap, nameOf(item)]);
      return new ToolFailure(phrase(phrases, key, Object.fromEntries(names)), advice);
    },
    open(opened, signal) {
      timeline = opened;
      timeline.on(
        ["objects.seen", "world.told", "world.dropped"],
        ({ data, source }) => {
          if ("ids" in data)
            for (const id of data.ids) for (const known of [real, placed, saved]) known.delete(id);
          else if ("simulated" in data ? !data.simulated : source !== ORIGIN.source)
            for (const entity of data.entities) {
              const { id, standAt, position, towards = position } = entity;
              if (towards) real.set(id, towards);
              if (position && !items.has(id)) placed.set(id, position);
              else placed.delete(id);
              if (standAt) saved.set(id, { ...entity, standAt });
            }
        },
        signal,
      );
      timeline.publish("sim.built", layout, ORIGIN);
      publishPlacements();
      publishJoints();
      timeline.publish("world.told", { entities: all.filter(({ known }) => known).map(snapshot) }, ORIGIN);
      look();
    },
    moved() {
      publishJoints();
      look();
    },
    movePerson(pose) {
      const person = items.get(PERSON) as Item;
      const site = personSite({ person: pose });
      const position = { x: pose.x, y: pose.y, z: person.entity.position.z };
      person.site = site;
      person.entity = { ...person.entity, at: roomAround(layout.rooms, pose)?.id, position };
      for (const item of all.filter(({ entity }) => entity.at === PERSON))
        item.entity = { ...item.entity, position: { x: site.x, y: site.y, z: site.z } };
      timeline?.publish("sim.walked", pose, ORIGIN);
      look();
    },
    change(item, changes) {
      item.entity = { ...item.entity, ...changes };
      publishPlacements();
      look(item);
      publishJoints();
    },
  };
  return stage;
}
