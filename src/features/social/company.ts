import { z } from "zod";
import { DEG_PER_RAD } from "../../contracts/gaze.ts";
import { nameKey } from "../../contracts/people.ts";
import { reference } from "../../contracts/standard-tools.ts";
import { PERSON, type World } from "../../contracts/world.ts";
import { defineTool, type Tool, ToolFailure, type ToolScope } from "../../core/tool.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import { bearing, distance, type Point, wrapAngle } from "../../math/geometry.ts";
import type { Limits } from "../../world/limits.ts";

export interface CompanySetup {
  world: World;
  phrases: Phrases;
  limits: Limits;
}

interface Seen extends Point {
  id: string;
}

const FRESH_MS = 1500;
const GAP_M = 1;
const SLACK_M = 0.25;
const SLACK_RAD = 0.2;
/** People move, so the robot looks again after each stretch. */
const LEG_M = 0.6;
const LOOK_MS = 200;
const LOST_MS = 5000;
const WAIT_MS = 60_000;
/** Somebody who has turned round may come back as a new track, and is the same only if it starts this close. */
const SAME_M = 0.8;

/** Going to people and with them. Every stretch is a run of `turn` or `move`, within their limits. */
export function companyTools({ world, phrases, limits }: CompanySetup): Tool[] {
  function inView({ timeline }: ToolScope): (Seen & { name?: string })[] {
    const people = timeline.latest("people.seen", FRESH_MS)?.data.people ?? [];
    return people
      .toSorted((a, b) => a.distanceM - b.distanceM)
      .flatMap(({ id, name, facing }) =>
        facing ? { id, name, x: facing.origin.x, y: facing.origin.y } : [],
      );
  }

  /** Takes one stretch towards them. Gives false if the robot is there already. */
  async function close(
    target: Point,
    gapM: number,
    speedMps: number | undefined,
    { step }: ToolScope,
  ): Promise<boolean> {
    const pose = world.pose() ?? { x: 0, y: 0, yawRad: 0 };
    const turnRad = wrapAngle(bearing(pose, target) - pose.yawRad);
    const leftM = distance(pose, target) - gapM;
    if (Math.abs(turnRad) > SLACK_RAD)
      await step("turn", {
        direction: turnRad > 0 ? "left" : "right",
        degrees: Math.abs(turnRad) * DEG_PER_RAD,
      });
    else if (leftM > SLACK_M)
      await step("move", {
        direction: "forward",
        distanceM: Math.min(leftM, LEG_M, limits.maxDistanceM),
        speedMps,
      });
    else return false;
    return true;
  }

  /** Keeps to one person, and never changes to whoever is nearer. It ends after `restMs` at their side. */
  async function accompany(
    first: Seen,
    gapM: number,
    restMs: number,
    speedMps: number | undefined,
    scope: ToolScope,
  ) {
    const { clock, signal } = scope;
    let [target, seenMs, movedMs] = [first, clock.now(), clock.now()];
    for (;;) {
      const people = inView(scope);
      const now =
        people.find(({ id }) => id === target.id) ?? people.find((one) => distance(one, target) < SAME_M);
      if (now) [target, seenMs] = [now, clock.now()];
      else if (clock.now() - seenMs > LOST_MS) throw new ToolFailure(phrase(phrases, "lostYou"));
      if (now && (await close(now, gapM, speedMps, scope))) [movedMs, seenMs] = [clock.now(), clock.now()];
      else if (now && clock.now() - movedMs >= restMs) return;
      else await clock.sleep(LOOK_MS, signal);
    }
  }

  async function join(
    name: string | undefined,
    gapM: number,
    restMs: number,
    speedMps: number | undefined,
    scope: ToolScope,
  ) {
    const person = inView(scope).find((one) => !name || nameKey(one.name ?? "") === nameKey(name));
    if (person) return accompany(person, gapM, restMs, speedMps, scope);
    // The simulator's person is known without a camera, and stands still.
    if (!name && world.get(PERSON)?.position) return void (await scope.step("go", { target: PERSON }));
    throw new ToolFailure(phrase(phrases, name ? "notSeen" : "nobodyThere", { name }));
  }

  const who = {
    name: reference("name", "Somebody known by name; the nearest if left out").optional(),
    speedMps: z.number().positive().optional(),
  };
  return [
    defineTool({
      name: "approach",
      description: "Go up to a person who is in view",
      input: z.strictObject(who),
      claims: ["base"],
      occasional: true,
      resume: (args) => args,
      run: ({ name, speedMps }, scope) => join(name, GAP_M, 0, speedMps, scope),
    }),
    defineTool({
      name: "follow",
      description: "Follow a person until they say stop",
      input: z.strictObject({ gapM: z.number().min(0.5).max(3).optional(), ...who }),
      claims: ["base"],
      occasional: true,
      resume: (args) => args,
      run: ({ name, gapM = GAP_M, speedMps }, scope) => join(name, gapM, WAIT_MS, speedMps, scope),
    }),
  ];
}
