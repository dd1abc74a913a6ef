import type { Mark, PlanStep } from "../../contracts/teamwork.ts";
import { type Entity, PERSON, ROBOT, type World } from "../../contracts/world.ts";
import type { Point } from "../../math/geometry.ts";

/** For a thing whose size is not known. */
const MARK_M = 0.14;

const flat = (point?: Point): Point | undefined => point && { x: point.x, y: point.y };

/** Where a step is to be done. Gives nothing if that place is not known. */
export function markOf({ role, object, source, target }: PlanStep, world: World): Mark | undefined {
  const isHand = (id: string | undefined): boolean => id === ROBOT || id === PERSON;
  const placed = (id: string | undefined): Entity | undefined =>
    isHand(id) ? undefined : world.get(id ?? "");
  const thing = placed(object)?.kind === "thing" && !isHand(source) ? placed(object) : undefined;
  const first = thing ?? placed(source) ?? placed(target);
  const at = flat(first?.position);
  if (!first || !at) return undefined;
  return {
    role,
    at,
    sizeM: Number(first.facts?.sizeM ?? MARK_M),
    from: role === "human" ? undefined : flat(world.get(ROBOT)?.position ?? world.pose()),
    to: first.id === target ? undefined : flat(placed(target)?.position),
  };
}
