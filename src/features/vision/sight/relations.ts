import type { Detection, PixelBox, Relation } from "../../../contracts/vision.ts";
import { areaOf, centreOf, sharedSpans } from "../../../world/boxes.ts";
import { PERSON_LABEL, SUPPORTS } from "./labels.ts";

/** The gap between two boxes. The distance of their centres settles it among those that touch. */
function distance(a: PixelBox, b: PixelBox): number {
  const shared = sharedSpans(a, b);
  const from = centreOf(a);
  const to = centreOf(b);
  const gap = Math.sqrt(Math.min(0, shared[0]) ** 2 + Math.min(0, shared[1]) ** 2);
  return gap + Math.sqrt((from[0] - to[0]) ** 2 + (from[1] - to[1]) ** 2) / 1000;
}

function isLeftOf(a: PixelBox, b: PixelBox): boolean {
  const [across, down] = sharedSpans(a, b);
  const isLevel = down > -Math.min(a[3], b[3]);
  return isLevel && a[0] < b[0] && across < Math.min(a[2], b[2]) / 2;
}

function isOn({ label, box }: Detection, support: Detection): boolean {
  if (!SUPPORTS.has(support.label) || SUPPORTS.has(label)) return false;
  // Someone who overlaps a table sits at it.
  if (label === PERSON_LABEL && support.label === "dining table") return false;
  const foot = (box[1] + box[3] - support.box[1]) / support.box[3];
  const isOver = sharedSpans(box, support.box)[0] > 0.8 * box[2];
  return isOver && foot > -0.05 && foot < 0.95 && areaOf(box) < areaOf(support.box);
}

/** Each kind of relation that holds for one object, to the closest other object for which it does. */
export function relationsOf(objects: readonly Detection[], index: number): Relation[] {
  const own = objects[index] as Detection;
  const others = objects
    .map((other, to) => ({ other, to, apart: distance(own.box, other.box) }))
    .filter(({ to }) => to !== index)
    .sort((a, b) => a.apart - b.apart);
  const tests: [Relation["kind"], (other: Detection) => boolean][] = [
    ["on", (other) => isOn(own, other)],
    ["leftOf", ({ box }) => isLeftOf(own.box, box)],
    ["rightOf", ({ box }) => isLeftOf(box, own.box)],
    ["nearest", (other) => !isOn(own, other)],
  ];
  return tests.flatMap(([kind, holds]) => {
    const to = others.find(({ other }) => holds(other))?.to;
    return to === undefined ? [] : [{ kind, to }];
  });
}
