import type { Layout } from "../../contracts/scene.ts";
import { ahead, type Box, bearing, type Point, type Pose } from "../../math/geometry.ts";
import { radians } from "../../math/space.ts";
import type { Footprint } from "./shapes.ts";
import type { Compass, PlaceSpec, WorldSpec } from "./world-spec.ts";

export type Furniture = Layout["furniture"][number];

const ROBOT_BUILD: Layout["robot"] = {
  radiusM: 0.25,
  headHeightM: 1.2,
  fieldOfViewRad: radians(110),
  sightM: 3.5,
};

const YAW_RAD: Record<Compass, number> = { east: 0, north: Math.PI / 2, west: Math.PI, south: -Math.PI / 2 };
const WALL = { thicknessM: 0.1, heightM: 2.4 };
const TABLE = { widthM: 1.2, depthM: 0.6, heightM: 0.75 };
/** Leaves room for the robot between and in front of automatically placed furniture. */
const PITCH_M = 2.1;
/** Open floor between the person and the first row, so that a trip lasts long enough to interrupt. */
const FOREGROUND_M = 4.4;
const COMPANY_M = 0.85;

function labelOf({ id, label }: { id: string; label?: string }): string {
  return label ?? id.replace(/[-_]+/g, " ");
}

function spanning({ from, to }: WorldSpec["walls"][number], paddingM = 0): Footprint {
  return {
    x: (from[0] + to[0]) / 2,
    y: (from[1] + to[1]) / 2,
    widthM: Math.abs(to[0] - from[0]) + paddingM,
    depthM: Math.abs(to[1] - from[1]) + paddingM,
  };
}

/** Rows of tables that face the person. */
function arranged(places: PlaceSpec[]): { widthM: number; depthM: number; places: PlaceSpec[] } {
  const rows = Math.max(1, Math.round(Math.sqrt(places.length / 2)));
  const columns = Math.ceil(places.length / rows);
  const widthM = Math.max(6, columns * PITCH_M + 1);
  return {
    widthM,
    depthM: FOREGROUND_M + (rows - 1) * PITCH_M + 1,
    places: places.map((place, index) => ({
      ...place,
      x: widthM / 2 + ((index % columns) - (columns - 1) / 2) * PITCH_M,
      y: FOREGROUND_M + Math.floor(index / columns) * PITCH_M + 0.6,
      faces: "south",
    })),
  };
}

/** Unless told otherwise, furniture has its long side towards `middle`. */
function furnish(place: PlaceSpec, middleAround: (point: Point) => Point): Furniture {
  const { id, colour, x = 0, y = 0, widthM = TABLE.widthM, depthM = TABLE.depthM } = place;
  const heightM = place.heightM ?? place.surfaceM ?? TABLE.heightM;
  const middle = middleAround({ x, y });
  const [northSouth, eastWest] = [middle.y > y ? "north" : "south", middle.x > x ? "east" : "west"] as const;
  const yawRad = YAW_RAD[place.faces ?? (widthM >= depthM ? northSouth : eastWest)];
  const surfaceM = place.surfaceM ?? (heightM > ROBOT_BUILD.headHeightM ? 1 : heightM);
  return { id, label: labelOf(place), colour, x, y, widthM, depthM, heightM, yawRad, surfaceM };
}

export function roomAround(rooms: Layout["rooms"], { x, y }: Point): Layout["rooms"][number] | undefined {
  return rooms.find(
    (room) => Math.abs(x - room.x) <= room.widthM / 2 && Math.abs(y - room.y) <= room.depthM / 2,
  );
}

/** Where everything fixed is, and where the robot starts. The same world always gives the same plan. */
export function planFloor(world: WorldSpec): { layout: Layout; start: Pose } {
  const { widthM, depthM, places } = world.floor
    ? { ...world.floor, places: world.places }
    : arranged(world.places);
  const rooms = world.rooms.map((room) => ({ id: room.id, label: labelOf(room), ...spanning(room) }));
  const walls = world.walls.map(
    (wall): Box => ({ ...spanning(wall, WALL.thicknessM), heightM: WALL.heightM }),
  );
  const middleAround = (point: Point): Point => roomAround(rooms, point) ?? { x: widthM / 2, y: depthM / 2 };

  const { x, y, faces = "north" } = world.person ?? { x: widthM / 2, y: 0.6 };
  const person = { x, y, yawRad: YAW_RAD[faces] };
  const robot = world.robot ?? ahead(person, person.yawRad, COMPANY_M);
  const yawRad = world.robot?.faces ? YAW_RAD[world.robot.faces] : bearing(robot, person);
  const furniture = places.map((place) => furnish(place, middleAround));
  return {
    layout: { widthM, depthM, walls, rooms, furniture, person, robot: ROBOT_BUILD },
    start: { x: robot.x, y: robot.y, yawRad },
  };
}
