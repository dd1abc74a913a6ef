import { PERSON, ROBOT } from "../../contracts/world.ts";
import { suggest } from "../../io/suggest.ts";
import { planFloor } from "./floor-plan.ts";
import { createFloor, MARGIN_M } from "./paths.ts";
import { floorVacancy, furnitureSite, personSite, standFor } from "./sites.ts";
import { WORLD_SHAPE, type WorldSpec } from "./world-spec.ts";

export type { WorldSpec };

type Report = (path: (string | number)[], message: string) => void;

/** The ids at which a thing can be. */
export function holdersOf(world: WorldSpec): string[] {
  return [...[...world.places, ...world.rooms].map(({ id }) => id), PERSON, ROBOT];
}

function checkNames(world: WorldSpec, report: Report): void {
  const ids = new Set<string>();
  for (const list of ["rooms", "places", "objects"] as const) {
    world[list].forEach(({ id }, index) => {
      const path = [list, index, "id"];
      if (id === PERSON || id === ROBOT) report(path, `"${id}" is in every world. Remove or rename this.`);
      else if (ids.has(id)) report(path, `The id "${id}" is used twice. Rename one of them.`);
      ids.add(id);
    });
  }

  const holders = holdersOf(world);
  const held = world.objects.find(({ at }) => at === ROBOT);
  world.objects.forEach((thing, index) => {
    const path = ["objects", index, "at"];
    if (!holders.includes(thing.at)) {
      report(path, `"${thing.at}" is not among the places. ${suggest(thing.at, holders)}`);
    } else if (thing.at === ROBOT && thing !== held) {
      report(path, `The robot has one gripper, and "${held?.id}" is in it. Put this somewhere else.`);
    } else if (thing.fixed && [PERSON, ROBOT].includes(thing.at)) {
      report(path, "What is fixed cannot be held. Put it at a place.");
    }
  });
}

function checkAutomatic(world: WorldSpec, report: Report): void {
  const remedy = "needs a floor. Add `floor: { widthM, depthM }` to the world, or remove this.";
  for (const key of ["rooms", "walls"] as const)
    if (world[key].length > 0) report([key], `"${key}" ${remedy}`);
  for (const key of ["person", "robot"] as const) if (world[key]) report([key], `"${key}" ${remedy}`);
  world.places.forEach((place, index) => {
    const key = (["x", "y", "widthM", "depthM", "faces"] as const).find((key) => place[key] !== undefined);
    if (key) report(["places", index, key], `"${key}" ${remedy}`);
  });
}

function checkDrawn(world: WorldSpec, floor: NonNullable<WorldSpec["floor"]>, report: Report): void {
  const within = (path: (string | number)[], x: number, y: number): void => {
    if (x <= floor.widthM && y <= floor.depthM) return;
    report(
      path,
      `(${x}, ${y}) is off the ${floor.widthM} by ${floor.depthM} m floor. Move it or enlarge the floor.`,
    );
  };
  world.places.forEach(({ id, x, y }, index) => {
    if (x !== undefined && y !== undefined) within(["places", index], x, y);
    else report(["places", index], `"${id}" has no position. Give its x and y, as the world has a floor.`);
  });
  for (const list of ["rooms", "walls"] as const) {
    world[list].forEach((span, index) => {
      for (const end of ["from", "to"] as const) within([list, index, end], ...span[end]);
    });
  }
  world.walls.forEach(({ from, to }, index) => {
    if (from[0] === to[0] || from[1] === to[1]) return;
    report(["walls", index], "This wall is slanted. Give both ends the same x or the same y.");
  });
  for (const who of ["person", "robot"] as const) if (world[who]) within([who], world[who].x, world[who].y);
}

function checkReach(world: WorldSpec, report: Report): void {
  const { layout, start } = planFloor(world);
  const floor = createFloor(layout);
  if (floor.clearanceM(start) < layout.robot.radiusM + MARGIN_M) {
    report(["robot"], "The robot has no room where it starts. Give `robot` an x and y on open floor.");
    return;
  }
  const routes = floor.routesFrom(start);
  const unreachable = (id: string): string =>
    `The robot cannot get to "${id}". Leave a way 0.7 m wide, and open floor in front of it.`;
  layout.furniture.forEach((piece, index) => {
    if (!standFor(layout, routes, furnitureSite(piece))) report(["places", index], unreachable(piece.id));
  });
  layout.rooms.forEach((room, index) => {
    if (!floorVacancy(layout, routes, room, [], room)) report(["rooms", index], unreachable(room.id));
  });
  if (!standFor(layout, routes, personSite(layout))) report(["person"], unreachable(PERSON));
}

/** A world whose references hold and in which the robot can get everywhere. */
export const WORLD = WORLD_SHAPE.superRefine((world, context) => {
  const report: Report = (path, message) => context.addIssue({ code: "custom", path, message });
  if (context.issues.length > 0) return;
  checkNames(world, report);
  if (world.floor) checkDrawn(world, world.floor, report);
  else checkAutomatic(world, report);
  if (context.issues.length === 0) checkReach(world, report);
});
