import { z } from "zod";
import type { Body } from "../../core/part.ts";
import { defineTool, type Scope, ToolFailure } from "../../core/tool.ts";
import "../../contracts/boards.ts";
import type { Hands, Mishap } from "../../contracts/teamwork.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import { createChance } from "../../math/chance.ts";
import { distance, type Point } from "../../math/geometry.ts";
import { createSense, type Sense } from "../kit/sensing.ts";
import "../../contracts/topics.ts";
import { PERSON, ROBOT } from "../../contracts/world.ts";
import { createPerson, GRASP_MS, ORIGIN, TICK_MS } from "./person.ts";
import type { TableSpec } from "./spec.ts";
import { Tabletop, type Thing } from "./tabletop.ts";

export interface TableOptions {
  spec: TableSpec;
  /** The language's teamwork.yaml. */
  phrases: Phrases;
  seed: number;
  maxSpeedMps: number;
}

/** Told the share of the way that has been covered. */
type OnTick = (share: number) => void;

const SPEED_MPS = 0.2;
/** The robot waits while a moving hand is this near, and they touch at a third of it. */
const NEAR_M = 0.12;
/** From this near, an onlooker can tell what the robot is reaching for. */
const LEGIBLE_M = 0.1;
/** How often the robot is unsure of a look-alike: when it is about to take the wrong one, and when it is not. */
const DOUBTS = { mistaken: 0.8, right: 0.15, confidence: 0.4 };
const SURE = 0.95;

/** A robot's arm and a person's hand over a table. Its faults and its confidence are drawn by chance, not by physics. */
export function createTable({ spec, phrases, seed, maxSpeedMps }: TableOptions): Body & { hands: Hands } {
  const table = new Tabletop(spec);
  const chance = createChance(seed);
  const confusedOnce = new Set<Thing>();
  let scope: Scope;
  let brake = new AbortController();
  let reaching: Thing | undefined;
  let robotMoves = false;

  const draw = (): void => scope.timeline.publish("board.changed", table.board(), ORIGIN);
  const mishap = (kind: Mishap, object?: string): void =>
    scope.timeline.publish("work.mishap", { kind, object }, ORIGIN);
  const failure = (key: string): ToolFailure => new ToolFailure(phrase(phrases, `table.${key}`));

  function changed(): void {
    draw();
    scope.timeline.publish(
      "objects.seen",
      { entities: table.entities(true), inspected: [], simulated: true },
      ORIGIN,
    );
  }

  const person = createPerson(table, { moved: draw, changed });

  async function move(to: Point, signal: AbortSignal, onTick: OnTick): Promise<void> {
    const whole = distance(table.hands.robot, to);
    let nearest: Mishap | undefined;
    for (let left = whole; left > 1e-6; left = distance(table.hands.robot, to)) {
      await scope.clock.sleep(TICK_MS, signal);
      onTick(1 - left / whole);
      const apart = distance(table.hands.robot, table.hands.person);
      if (person.isMoving() && apart < NEAR_M) {
        const kind = apart < NEAR_M / 3 ? "contact" : "near";
        if (nearest !== kind && nearest !== "contact") mishap(kind);
        nearest = nearest === "contact" ? nearest : kind;
        continue;
      }
      table.moveHand(ROBOT, to, (Math.min(SPEED_MPS, maxSpeedMps) * TICK_MS) / 1000);
      draw();
    }
  }

  async function put(thing: Thing, target: string, signal: AbortSignal, onTick: OnTick): Promise<void> {
    const place = table.place(target);
    if (!place || place.reach === "human") throw failure("outOfReach");
    await move(table.spotFor(thing, place).point, signal, onTick);
    await scope.clock.sleep(GRASP_MS / 2, signal);
    table.settle(thing, place);
    changed();
  }

  async function grasp(meant: Thing, signal: AbortSignal, sense: Sense): Promise<Thing> {
    const twin = table.lookAlikeOf(meant);
    const mayConfuse =
      twin &&
      twin.at === twin.home &&
      meant.at === meant.home &&
      !confusedOnce.has(meant) &&
      !table.isMixedUp;
    const thing = mayConfuse && chance.happens(spec.faults.confusion) ? twin : meant;
    const isUnsure = mayConfuse && chance.happens(thing === meant ? DOUBTS.right : DOUBTS.mistaken);
    const from = thing.at;
    if (table.place(from)?.reach === "human" || from === PERSON) throw failure("outOfReach");
    reaching = thing;
    const isClose = (): boolean => distance(table.hands.robot, table.positionOf(thing)) < 2 * LEGIBLE_M;
    await move(table.positionOf(thing), signal, (share) =>
      sense(share / 2, isUnsure && isClose() ? DOUBTS.confidence : SURE),
    );
    await scope.clock.sleep(GRASP_MS, signal);
    if (thing.at !== from) throw failure("gone");
    const fault = chance.happens(spec.faults.missedGrab)
      ? "missedGrab"
      : chance.happens(spec.faults.slip)
        ? "slip"
        : undefined;
    if (fault) mishap(fault, table.swapped(meant.id));
    if (fault) throw failure(fault);
    if (thing !== meant) {
      confusedOnce.add(meant);
      table.mixUp(thing, meant);
      mishap("wrongObject", meant.id);
    }
    thing.at = ROBOT;
    changed();
    return thing;
  }

  const id = z.string().max(80);
  const carry = defineTool({
    name: "carry",
    description: "Take a thing to a place on the table",
    input: z.strictObject({ object: id, source: id.optional(), target: id }),
    claims: ["arm"],
    internal: true,
    resume: (args) => args,
    async run({ object, target }, run) {
      const signal = AbortSignal.any([run.signal, brake.signal]);
      const meant = table.thing(table.swapped(object));
      if (!meant || (table.heldBy(ROBOT) ?? meant) !== meant) throw failure(meant ? "handsFull" : "gone");
      const sense = createSense(run, ORIGIN.source);
      robotMoves = true;
      try {
        const thing = meant.at === ROBOT ? meant : await grasp(meant, signal, sense);
        // Back at the shelf, the gap beside the look-alike shows which it has.
        const isReturn = target === table.thing(object)?.home && table.identify(thing);
        await put(thing, isReturn ? thing.home : target, signal, (share) => sense(0.5 + share / 2, SURE));
      } finally {
        [reaching, robotMoves] = [undefined, false];
      }
    },
  });

  return {
    name: "table",
    fullDuplex: true,
    tools: [carry],
    halt() {
      brake.abort("halted");
      brake = new AbortController();
    },
    start(given) {
      scope = given;
      person.start(given);
      changed();
    },
    hands: {
      ...person,
      watchRobot() {
        const isLegible = reaching && distance(table.hands.robot, table.positionOf(reaching)) < LEGIBLE_M;
        return {
          isMoving: robotMoves,
          object: (table.heldBy(ROBOT) ?? (isLegible ? reaching : undefined))?.id,
        };
      },
    },
  };
}
