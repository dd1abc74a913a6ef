import { Raycaster, Vector2, Vector3 } from "three";
import type { Viewpoint } from "./camera.ts";
import { boundsOf, type Item } from "./contents.ts";

/**
 * What is meant by pointing at a spot on the canvas, in CSS pixels. A thing within `slackPx` of its own
 * outline wins over furniture, and the nearest middle decides between things.
 */
export function pick(
  items: Iterable<Item>,
  viewpoint: Viewpoint,
  spot: Vector2,
  size: Vector2,
  slackPx: number,
): string | null {
  const shown = [...items].filter(({ object }) => object.visible);
  const [near] = shown
    .filter(({ kind }) => kind === "thing")
    .map((item) => {
      const bounds = boundsOf(item);
      const gapPx = viewpoint.cover(bounds).distanceToPoint(spot);
      return {
        id: item.id,
        gapPx,
        offPx: viewpoint.project(bounds.getCenter(new Vector3())).distanceTo(spot),
      };
    })
    .filter(({ gapPx }) => gapPx <= slackPx)
    .sort((a, b) => a.gapPx + a.offPx - b.gapPx - b.offPx);
  if (near) return near.id;

  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((2 * spot.x) / size.x - 1, 1 - (2 * spot.y) / size.y), viewpoint.camera);
  const [first] = shown
    .filter(({ kind }) => kind === "furniture")
    .flatMap((item) => {
      const hit = caster.ray.intersectBox(boundsOf(item), new Vector3());
      return hit ? [{ id: item.id, depthM: hit.distanceTo(caster.ray.origin) }] : [];
    })
    .sort((a, b) => a.depthM - b.depthM);
  return first?.id ?? null;
}
