import type { Distinction } from "../contracts/language.ts";
import type { Entity } from "../contracts/world.ts";
import { bearing, distance, type Pose, wrapAngle } from "../math/geometry.ts";
import { areaOf, centreOf } from "./boxes.ts";

/** One way to put things in order. `gap` is the least difference that a person would notice. */
interface Scale {
  least: Distinction;
  middle?: Distinction;
  most: Distinction;
  gap: number;
  measure(entity: Entity, robot: Pose | undefined): number | undefined;
}

// Left and right are the camera's, and else the robot's.
const SCALES: Scale[] = [
  {
    least: "left",
    middle: "middle",
    most: "right",
    gap: 0.04,
    measure: ({ looks, position }, robot) =>
      looks
        ? centreOf(looks.box)[0]
        : robot && position && -wrapAngle(bearing(robot, position) - robot.yawRad),
  },
  {
    least: "small",
    most: "large",
    gap: Math.log(1.4),
    measure: ({ looks }) => looks && Math.log(areaOf(looks.box)),
  },
  {
    least: "near",
    most: "far",
    gap: 0.08,
    // With no position, what stands lower in the view is nearer.
    measure: ({ looks, position }, robot) =>
      robot && position ? distance(robot, position) : looks && -(looks.box[1] + looks.box[3]),
  },
];

function ordered(entities: readonly Entity[], scale: Scale, robot: Pose | undefined) {
  const measured = entities.flatMap((entity) => {
    const value = scale.measure(entity, robot);
    return value === undefined ? [] : [{ entity, value }];
  });
  return measured.sort((a, b) => a.value - b.value);
}

/** "The left one", "the biggest". It gives several if they are too alike, and all if nothing is known. */
export function singledOut(
  entities: readonly Entity[],
  which: Distinction,
  robot: Pose | undefined,
): Entity[] {
  const scale = SCALES.find(({ least, middle, most }) => [least, middle, most].includes(which)) as Scale;
  const order = ordered(entities, scale, robot);
  const middle = which === scale.middle && order.length % 2 === 1 ? order[order.length >> 1] : undefined;
  const meant = which === scale.least ? order[0] : which === scale.most ? order.at(-1) : middle;
  if (!meant) return [...entities];
  return order.filter(({ value }) => Math.abs(value - meant.value) < scale.gap).map(({ entity }) => entity);
}

/** A word for each that tells it from the others, all on one scale, if there is such a scale. */
export function toldApart(
  entities: readonly Entity[],
  robot: Pose | undefined,
): Map<string, Distinction> | undefined {
  for (const scale of SCALES) {
    const order = ordered(entities, scale, robot);
    const words = entities.length === 3 ? [scale.least, scale.middle, scale.most] : [scale.least, scale.most];
    const isClear = order.every(
      ({ value }, index) => index === 0 || value - (order[index - 1]?.value ?? 0) >= scale.gap,
    );
    if (order.length === entities.length && words.length === order.length && words.every(Boolean) && isClear)
      return new Map(order.map(({ entity }, index) => [entity.id, words[index] as Distinction]));
  }
  return undefined;
}
