import { ROBOT } from "../../contracts/world.ts";
import { ahead, bearing, distance, type Point, type Pose, wrapAngle } from "../../math/geometry.ts";
import { radians } from "../../math/space.ts";
import { type Action, type Actions, mayStumble } from "./action.ts";
import type { Item } from "./contents.ts";
import { distanceToZone, type Routes, type Spot } from "./paths.ts";
import { floorSite, middleOf, type Site, serves, standFor } from "./sites.ts";
import type { Stage } from "./stage.ts";

const NEAR_ENOUGH_M = 0.6;
const STAND_OFF_M = 0.8;
const PROBE_M = 0.02;
/** How far short of an obstacle a straight move stops. */
const BUMPER_M = 0.08;
const HEADING_RAD = { forward: 0, left: Math.PI / 2, backward: Math.PI, right: -Math.PI / 2 };

/** Where the robot must be able to reach to touch an item. Rooms and what it holds have no such site. */
export function siteOf(stage: Stage, { entity, site }: Item): Site | undefined {
  if (entity.kind !== "thing") return site;
  if (entity.at === ROBOT) return undefined;
  return stage.items.get(entity.at ?? "")?.site ?? floorSite(entity.position);
}

/** The corners of the way to the spot that `choose` picks, if there is one. It fails if only a zone is in the way. */
function wayTo(stage: Stage, choose: (routes: Routes) => Spot | undefined): Point[] | undefined {
  const routes = stage.routes();
  const spot = choose(routes);
  if (spot) return routes.pathTo(spot);
  const zones = stage.zones();
  // They are lifted one after another, and the one that opens the way is named.
  const place = zones.find((_, index) =>
    choose(stage.floor.routesFrom(stage.joints.pose, zones.slice(index + 1))),
  );
  if (place) throw stage.failure("pastOffLimits", { place });
}

/** Drives to the spot that `choose` picks. Without one, it fails for want of a way to `target`. */
async function drive(
  action: Action,
  target: Item,
  choose: (routes: Routes) => Spot | undefined,
): Promise<void> {
  const { stage, motion, cruiseMps } = action;
  const way = wayTo(stage, choose);
  if (!way) throw stage.failure("noWay", { target });
  await motion.tuck();
  await motion.levelHead();
  await motion.follow(way, cruiseMps);
}

async function standAt({ stage, motion, cruiseMps }: Action, pose: Pose): Promise<void> {
  const way = wayTo(stage, (routes) =>
    middleOf(routes, { ...pose, widthM: NEAR_ENOUGH_M, depthM: NEAR_ENOUGH_M }),
  );
  if (!way) throw stage.failure("blocked");
  await motion.tuck();
  await motion.follow(way, cruiseMps);
  await motion.turnBy(wrapAngle(pose.yawRad - stage.joints.pose.yawRad));
}

/** Ends short of a real thing, and facing it. */
async function approach({ stage, motion, cruiseMps }: Action, point: Point): Promise<void> {
  const around = { x: point.x, y: point.y, widthM: 3 * STAND_OFF_M, depthM: 3 * STAND_OFF_M };
  const cost = (spot: Spot): number => 5 * Math.abs(distance(spot, point) - STAND_OFF_M) + spot.travelM;
  const way = wayTo(stage, (routes) => routes.spotsIn(around).sort((a, b) => cost(a) - cost(b))[0]);
  if (!way) throw stage.failure("blocked");
  await motion.tuck();
  await motion.follow(way, cruiseMps);
  await motion.turnBy(wrapAngle(bearing(stage.joints.pose, point) - stage.joints.pose.yawRad));
}

/** Ends with the robot facing the site, and all of it in view and in reach. */
export async function dock(action: Action, target: Item, site: Site): Promise<void> {
  const { stage, motion } = action;
  if (!serves(stage.layout, stage.joints.pose, site)) {
    await drive(action, target, (routes) => standFor(stage.layout, routes, site));
  }
  await motion.tuck();
  await motion.face(site);
  await motion.glance(site);
}

/** The farthest point up to `wantedM` along a heading. Backing away from something close is allowed. */
function freeRun(stage: Stage, yawRad: number, wantedM: number) {
  const { floor, layout, joints } = stage;
  const zones = stage.zones().filter((zone) => distanceToZone(joints.pose, zone) > 0);
  let end: Point = joints.pose;
  for (let goneM = 0; goneM < wantedM; ) {
    goneM = Math.min(wantedM, goneM + PROBE_M);
    const next = ahead(joints.pose, yawRad, goneM);
    const nears = (gapM: (point: Point) => number): boolean =>
      gapM(next) < Math.min(layout.robot.radiusM + BUMPER_M, gapM(end)) - 1e-9;
    if (nears(floor.clearanceM)) return { end, blocked: true };
    const place = zones.find((zone) => nears((point) => distanceToZone(point, zone)));
    if (place) return { end, place };
    end = next;
  }
  return { end };
}

export const DRIVING: Actions<"go" | "move" | "turn"> = {
  async go({ target: id }, action) {
    const { stage, motion } = action;
    const stand = stage.saved.get(id)?.standAt;
    if (stand) return standAt(action, stand).then(() => ({ at: id }));
    const point = stage.placed.get(id);
    if (point) return approach(action, point).then(() => ({ at: id }));
    const target = stage.find(id);
    await mayStumble(action, "baseSlipped");
    const site = siteOf(stage, target);
    const room = stage.layout.rooms.find((room) => room.id === id);
    if (room) await drive(action, target, (routes) => middleOf(routes, room));
    if (site) await dock(action, target, site);
    if (target.entity.kind === "person") await motion.glance(target.entity.position);
    return { at: id };
  },

  async move({ direction, distanceM = 0, speedMps }, action) {
    const { stage, motion, scope, cruiseMps, maxSpeedMps } = action;
    scope.progress(0);
    await mayStumble(action, "baseSlipped");
    await motion.tuck();
    const { end, blocked, place } = freeRun(
      stage,
      stage.joints.pose.yawRad + HEADING_RAD[direction],
      distanceM,
    );
    const share = distance(stage.joints.pose, end) / distanceM;
    await motion.slide(end, Math.min(speedMps ?? cruiseMps, maxSpeedMps), (part) =>
      scope.progress(part * share),
    );
    if (place) throw stage.failure("atOffLimits", { place });
    if (!blocked) return { distanceM };
    scope.timeline.publish("base.blocked", { runId: scope.runId });
    throw stage.failure("blocked");
  },

  async turn({ direction, degrees = 0 }, action) {
    action.scope.progress(0);
    await mayStumble(action, "baseSlipped");
    await action.motion.tuck();
    await action.motion.turnBy(radians(direction === "right" ? -degrees : degrees), action.scope.progress);
    return { degrees };
  },
};
