import type { Entity } from "../../../contracts/world.ts";
import type { Ray } from "../../../math/geometry.ts";
import { passing } from "../../../world/sight-lines.ts";

/** Further off, a wall may well be in between. */
const FURTHEST_M = 4;
/** About 1.5°. */
const TRACKER_ERROR_RAD = 0.026;
/** Where a size is not known. */
const USUAL_RADIUS_M = { thing: 0.08, place: 0.4 };
/** As a share of what counts as a hit. */
const TIE = 0.3;

/** The known things or places that a gaze meets, likeliest first, with every tie. `errorM` is that of the head's pose. */
export function metBy(ray: Ray, errorM: number, known: readonly Entity[], kind: "thing" | "place"): string[] {
  const ranked = known
    .flatMap(({ id, kind: own, form, position, looks }) => {
      if (!position || own !== kind || form === "room") return [];
      const { alongM, missM } = passing(ray, position);
      const radiusM = looks?.sizeM ? Math.max(...looks.sizeM) / 2 : USUAL_RADIUS_M[kind];
      const miss = missM / (radiusM + errorM + alongM * TRACKER_ERROR_RAD);
      return alongM > 0 && alongM <= FURTHEST_M && miss <= 1 ? [{ id, miss }] : [];
    })
    .sort((a, b) => a.miss - b.miss);
  return ranked.filter(({ miss }) => miss <= (ranked[0]?.miss ?? 0) + TIE).map(({ id }) => id);
}
