import { ROBOT } from "../../contracts/world.ts";
import { ahead, type Position } from "../../math/geometry.ts";
import { type Item, positionsAt } from "./contents.ts";
import { roomAround } from "./floor-plan.ts";
import { cheapest } from "./shapes.ts";
import { floorVacancy, serves, standFor, vacancy } from "./sites.ts";
import { isShut, type Stage } from "./stage.ts";

/** The surface with the shortest drive, in one room or anywhere. */
function nearestSurface(stage: Stage, room?: Item): Item | undefined {
  const { layout, joints, items } = stage;
  const routes = stage.routes();
  return cheapest(items.values(), (item) => {
    const { site, isSurface, entity } = item;
    if (!site || !isSurface || isShut(item) || stage.isBarred(item) || (room && entity.at !== room.entity.id))
      return Infinity;
    return serves(layout, joints.pose, site) ? 0 : (standFor(layout, routes, site)?.travelM ?? Infinity);
  });
}

/** The furniture, the person or the room whose floor takes a thing that is put "at" `target`. */
export function holderFor(stage: Stage, target?: Item): Item | undefined {
  if (!target || target.entity.at === ROBOT) {
    return (
      nearestSurface(stage) ?? stage.items.get(roomAround(stage.layout.rooms, stage.joints.pose)?.id ?? "")
    );
  }
  if (target.entity.kind === "thing") return stage.items.get(target.entity.at ?? "");
  return target.entity.form === "room" ? (nearestSurface(stage, target) ?? target) : target;
}

/** A free position at `holder`: beside another thing, or else where this one was taken from. */
export function positionFor(stage: Stage, thing: Item, holder: Item, beside?: Item): Position | undefined {
  const { layout, joints, items } = stage;
  const { id } = holder.entity;
  const taken = positionsAt(items, id);
  const wish = [beside?.entity.kind === "thing" ? beside.entity : undefined, thing.origin].find(
    (near) => near?.at === id,
  )?.position;
  if (holder.site) return vacancy(holder.site, taken, wish ?? holder.site);
  const room = layout.rooms.find((room) => room.id === id);
  const inFront = ahead(joints.pose, joints.pose.yawRad, 0.6);
  return room && floorVacancy(layout, stage.routes(), room, taken, wish ?? inFront);
}
