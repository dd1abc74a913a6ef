import type { Entity } from "../../contracts/world.ts";
import { ToolFailure, type ToolScope } from "../../core/tool.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import { ahead, bearing, distance, distanceToSegment, type Point } from "../../math/geometry.ts";
import { PLACE_RADIUS_M } from "../../world/limits.ts";
import { type Disc, detour } from "./detour.ts";
import type { BaseDriver } from "./driver.ts";
import { inRoom, onRobot } from "./targets.ts";

/** From the middle of a base to its rim, which is about right for most. */
const RIM_M = 0.25;
const PROBE_M = 0.01;
const LOOK_MS = 50;
/** The speed is taken over this many looks, since a reading may come less often than they do. */
const LOOKS = 4;
/** About what a planner takes to obey a cancel and come to rest. */
const STOPPING_MS = 700;
/** Less than this is the noise of a robot that turns on the spot. */
const NEARER_M = 0.03;

/** Its radius is the nearest that the middle of the base may come. */
interface Zone extends Disc {
  id: string;
  label: string;
}

export type Fence = ReturnType<typeof createFence>;

/** Keeps a base out of the places that are off limits. One that is inside may go anywhere until it has left. */
export function createFence(base: BaseDriver, phrases: Phrases, barred: () => Entity[]) {
  /** Those at which a planner was stopped. Having coasted into one gives no right to cross it. */
  const reached = new Set<string>();

  function zones(): Zone[] {
    const all = barred().flatMap(({ id, kind, label, standAt, position, radiusM = PLACE_RADIUS_M }) => {
      const at = standAt ?? position;
      return kind === "place" && at ? { id, label, x: at.x, y: at.y, radiusM: radiusM + RIM_M } : [];
    });
    for (const zone of all) if (distance(base.pose(), zone) > zone.radiusM) reached.delete(zone.id);
    return all;
  }

  const isIn = (point: Point, zone: Zone): boolean => distance(point, zone) < zone.radiusM - RIM_M;

  /** The nearest that a leg from this point may come. From the edge, that is no nearer than it is. */
  const leastM = (from: Point, zone: Zone): number =>
    isIn(from, zone) && !reached.has(zone.id) ? 0 : Math.min(zone.radiusM, distance(from, zone));

  const crossed = (all: Zone[], a: Point, b: Point): Zone | undefined =>
    all.find((zone) => distanceToSegment(zone, a, b) < leastM(a, zone) - 1e-6);

  const failure = (key: string, { label }: Zone): ToolFailure =>
    new ToolFailure(phrase(phrases, key, { place: label }));

  function checkGoal(all: Zone[], goal: Point): void {
    const zone = all.find((one) => distance(goal, one) < one.radiusM);
    if (zone) throw failure("nearOffLimits", zone);
  }

  /** Resolves with the zone that the base is about to enter. */
  async function untilEdge(
    all: Zone[],
    goal: Point | undefined,
    { clock, signal }: ToolScope,
  ): Promise<Zone> {
    const look = () => ({ at: clock.now(), odometry: base.odometry?.() ?? base.pose() });
    const least = new Map(all.map((zone) => [zone, leastM(base.pose(), zone)]));
    for (let looks = [look()]; ; looks = [...looks.slice(1 - LOOKS), look()]) {
      await clock.sleep(LOOK_MS, signal);
      const [pose, now, [then = now]] = [base.pose(), look(), looks];
      // The pose may jump as the robot finds itself on its map, so the motion is the odometry's.
      const behind = inRoom(pose, onRobot(now.odometry, { ...then.odometry, z: 0 }));
      const coastM = (distance(behind, pose) * STOPPING_MS) / (now.at - then.at);
      const next = ahead(
        pose,
        bearing(behind, pose),
        Math.min(coastM, goal ? distance(pose, goal) : Infinity),
      );
      for (const [zone, metres] of least) {
        const [nowM, nextM] = [distance(pose, zone), distanceToSegment(zone, pose, next)];
        if (nowM > zone.radiusM) least.set(zone, zone.radiusM);
        if (nextM < metres - NEARER_M && nowM < distance(behind, zone) - 1e-3) return zone;
      }
    }
  }

  return {
    /** How much of a straight move is free, and the failure to end it with if that is not all. */
    freeRun(yawRad: number, wantedM: number): { metres: number; failure?: ToolFailure } {
      const [all, from] = [zones(), base.pose()];
      for (let metres = 0; metres < wantedM; metres += PROBE_M) {
        const zone = crossed(all, from, ahead(from, yawRad, Math.min(wantedM, metres + PROBE_M)));
        if (zone) return { metres, failure: failure("atOffLimits", zone) };
      }
      return { metres: wantedM };
    },

    /** The corners of a way that goes round them, with the goal last. */
    wayTo(goal: Point): Point[] {
      const [all, from] = [zones(), base.pose()];
      checkGoal(all, goal);
      const way = detour(from, goal, all, (a, b) => !crossed(all, a, b));
      if (way) return way;
      throw failure("pastOffLimits", crossed(all, from, goal) as Zone);
    },

    /** Lets the robot's own planner drive, and stops it at the edge. */
    async watch<T>(scope: ToolScope, drive: (scope: ToolScope) => Promise<T>, goal?: Point): Promise<T> {
      const all = zones();
      if (all.length === 0) return drive(scope);
      if (goal) checkGoal(all, goal);
      // Each new try would take it a little further in before it is stopped.
      const entered = all.find(
        (zone) =>
          reached.has(zone.id) && (!goal || isIn(base.pose(), zone) || crossed([zone], base.pose(), goal)),
      );
      if (entered) throw failure("inOffLimits", entered);
      const own = new AbortController();
      const watched = { ...scope, signal: AbortSignal.any([scope.signal, own.signal]) };
      untilEdge(all, goal, watched).then(
        (zone) => {
          reached.add(zone.id);
          own.abort(failure("atOffLimits", zone));
        },
        () => {},
      );
      try {
        return await drive(watched).finally(() => own.signal.throwIfAborted());
      } finally {
        own.abort("it is over");
      }
    },
  };
}
