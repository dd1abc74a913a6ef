import type { Picture, PixelBox, SeenObject } from "../../contracts/vision.ts";
import { centreOf } from "../../world/boxes.ts";

/** Whether the middle of a box lies in a window of its picture. */
export function isWithin([x, y, width, height]: PixelBox, box: PixelBox): boolean {
  const [across, down] = centreOf(box);
  return across >= x && across <= x + width && down >= y && down <= y + height;
}

export function cropped(picture: Picture, [x, y, width, height]: PixelBox): Picture {
  if (width === picture.width && height === picture.height) return picture;
  const rgb = new Uint8Array(width * height * 3);
  for (let row = 0; row < height; row++) {
    const from = ((y + row) * picture.width + x) * 3;
    rgb.set(picture.rgb.subarray(from, from + width * 3), row * width * 3);
  }
  return { width, height, rgb };
}

/** The objects of a picture, as those of a window cut from it. */
export function objectsWithin(window: PixelBox, objects: readonly SeenObject[]): SeenObject[] {
  const kept = objects.filter(({ box }) => isWithin(window, box));
  const moved = ([x, y, width, height]: PixelBox): PixelBox => [x - window[0], y - window[1], width, height];
  return kept.map((one) => ({
    ...one,
    box: moved(one.box),
    mask: { ...one.mask, box: moved(one.mask.box) },
    relations: one.relations
      .map(({ kind, to }) => ({ kind, to: kept.indexOf(objects[to] as SeenObject) }))
      .filter(({ to }) => to >= 0),
  }));
}
