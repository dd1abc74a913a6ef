import type { ArmBody, ArmDriver, Chain, Disturbance } from "../../../contracts/arm.ts";
import type { Scope } from "../../../core/tool.ts";
import "../../../contracts/boards.ts";
import type { Hands } from "../../../contracts/teamwork.ts";
import { type Phrases, phrase } from "../../../language/phrases.ts";
import { createChance } from "../../../math/chance.ts";
import { distance } from "../../../math/geometry.ts";
import type { Vec3 } from "../../../math/space.ts";
import "../../../contracts/topics.ts";
import { type Entity, PERSON, ROBOT } from "../../../contracts/world.ts";
import { createPerson, ORIGIN, TICK_MS } from "../person.ts";
import type { TableSpec } from "../spec.ts";
import { Benchtop, PERSONS_HAND_Z } from "./benchtop.ts";
import { disturb, ordinaryProp } from "./disturbances.ts";
import { createHeadCamera } from "./head-camera.ts";
import { HEAD, STEP_MS } from "./mjcf.ts";
import { loadMujoco, Physics } from "./physics.ts";

export interface WorkbenchOptions {
  spec: TableSpec;
  arms: Record<string, { chain: Chain; home: number[] }>;
  /** The language's teamwork.yaml. */
  phrases: Phrases;
  seed: number;
}

export interface Workbench extends ArmBody {
  hands: Hands;
  /** Sets up a trial afresh, and gives a thing to carry and where to. */
  stage(seed: number, disturbance?: Disturbance): { object: string; target: string };
  /** For a demonstrator, who is not held to the camera. */
  truly(object: string): Vec3;
}

/** After a stall of the machine, no more than this is caught up on. */
const MOST_STEPS = 100;
/** From this near, an onlooker can tell what the robot is reaching for. */
const LEGIBLE_M = 0.06;

/** Arms and a head at a task's table, in MuJoCo. It only takes postures: the skills are the executor's. */
export async function createWorkbench({ spec, arms, phrases, seed }: WorkbenchOptions): Promise<Workbench> {
  let chance = createChance(seed);
  const props = spec.things.map(() => ordinaryProp(chance));
  const physics = new Physics(await loadMujoco(), { ...spec, arms: Object.values(arms), head: HEAD }, props);
  const table = new Benchtop(spec, physics, phrase(phrases, "table.bare"));
  let camera = createHeadCamera(physics, chance);
  const indexOf = (id: unknown): number => table.things.findIndex((thing) => thing.id === id);
  let scope: Scope;
  let computedToMs = 0;
  let active = { arm: 0, untilMs: 0 };
  let isStale = false;
  let nextDisturbance: Disturbance | undefined;
  let pending: (() => boolean) | undefined;
  let oddities = "";

  function look(index: number) {
    const thing = table.things[index];
    const arm = thing && table.gripperOf(thing);
    return camera.look(index, arm === undefined ? undefined : physics.toolOf(arm));
  }

  /** What the head has noticed of a thing that stands on the table. */
  function odditiesOf({ id, at }: Pick<Entity, "id" | "at">): Record<string, boolean> {
    const glimpse = at === ROBOT || at === PERSON ? undefined : camera.last(indexOf(id));
    return {
      ...(glimpse?.visible === 0 && { hidden: true }),
      ...((glimpse?.shape.tiltRad ?? 0) > 1 && { fallen: true }),
    };
  }

  function draw(): void {
    const solids = physics
      .solids()
      .map(({ thing, ...solid }) => ({ ...solid, thing: table.things[thing ?? -1]?.id }));
    scope.timeline.publish("board.changed", table.board(), ORIGIN);
    scope.timeline.publish("workbench.posed", { solids, nextDisturbance }, ORIGIN);
    isStale = false;
  }

  function changed(): void {
    isStale = true;
    const entities = table
      .entities(true)
      .map((entity) => ({ ...entity, facts: { ...entity.facts, ...odditiesOf(entity) } }));
    scope.timeline.publish("objects.seen", { entities, inspected: [], simulated: true }, ORIGIN);
  }

  function survey(): void {
    for (const index of table.things.keys()) look(index);
    changed();
  }

  const person = createPerson(table, {
    moved() {
      isStale = true;
    },
    changed() {
      if (table.heldBy(PERSON)) physics.holdCard();
      survey();
    },
  });

  function catchUp(): void {
    const steps = Math.floor((scope.clock.now() - computedToMs) / STEP_MS + 1e-6);
    computedToMs += steps * STEP_MS;
    if (scope.signal.aborted || !physics.advance(Math.min(steps, MOST_STEPS))) return;
    table.carry();
    const [x, y] = physics.toolOf(active.arm);
    table.hands.robot = { x, y };
    isStale = true;
  }

  function tick(): void {
    catchUp();
    table.carry();
    if (pending?.()) pending = undefined;
    physics.face(
      scope.clock.now() < active.untilMs ? physics.toolOf(active.arm) : [HEAD[0], spec.depthM, 0.2],
    );
    const odd = JSON.stringify(table.things.map(odditiesOf));
    if (table.follow() || odd !== oddities) changed();
    oddities = odd;
    if (isStale) draw();
  }

  const driverOf = (arm: number): ArmDriver => ({
    read() {
      catchUp();
      return physics.read(arm);
    },
    send(posture, ms) {
      catchUp();
      physics.command(arm, posture, ms);
      if (ms > 0) active = { arm, untilMs: scope.clock.now() + ms + TICK_MS };
    },
  });
  const drivers = Object.fromEntries(Object.keys(arms).map((name, arm) => [name, driverOf(arm)]));

  return {
    name: "workbench",
    fullDuplex: true,
    arms: drivers,
    halt() {
      for (const arm of Object.keys(arms).keys()) {
        const { joints, grip, squeeze } = physics.read(arm);
        physics.command(arm, { joints, grip: grip - squeeze }, 0);
      }
    },
    locate(object) {
      const index = indexOf(object);
      return index < 0 ? undefined : { at: table.things[index]?.at, ...look(index) };
    },
    spotFor(object, target) {
      const [thing, place] = [table.thing(object), table.place(target)];
      const point = thing && place && table.spotFor(thing, place).point;
      return point && [point.x, point.y, 0];
    },
    // A hand that has finished is drawn back.
    humanHands: () =>
      person.isMoving() ? [[table.hands.person.x, table.hands.person.y, PERSONS_HAND_Z]] : [],
    truly: (object) => physics.poseOf(indexOf(object)).position,
    stage(trial, disturbance) {
      chance = createChance(trial);
      camera = createHeadCamera(physics, chance);
      [nextDisturbance, pending] = [disturbance, undefined];
      const command = table.stage(chance);
      survey();
      return command;
    },
    start(given) {
      scope = given;
      const { clock, timeline, signal } = given;
      computedToMs = clock.now();
      person.start(given);
      timeline.on(
        ["board.played", "run.started"],
        ({ topic, data }) => {
          if (topic === "board.played" && "disturb" in data)
            [nextDisturbance, isStale] = [data.disturb ?? undefined, true];
          const thing =
            topic === "run.started" && data.claims.includes("arm") && table.thing(String(data.args.object));
          if (!thing || thing.at === ROBOT || !nextDisturbance) return;
          pending = disturb(nextDisturbance, indexOf(thing.id), physics, chance);
          nextDisturbance = undefined;
        },
        signal,
      );
      survey();
      draw();
      void (async () => {
        while (
          await clock.sleep(TICK_MS, signal).then(
            () => !signal.aborted,
            () => false,
          )
        )
          tick();
      })();
    },
    hands: {
      ...person,
      watchRobot() {
        const isMoving = scope.clock.now() < active.untilMs;
        const near = table.things.find(
          (thing) => distance(table.hands.robot, table.positionOf(thing)) < LEGIBLE_M,
        );
        return { isMoving, object: (table.heldBy(ROBOT) ?? (isMoving ? near : undefined))?.id };
      },
    },
  };
}
