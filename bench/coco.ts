import { join } from "node:path";
import type { Picture, PixelBox } from "../src/contracts/vision.ts";
import { readImage } from "../src/io/image-file.ts";
import { readSet } from "./benchmark.ts";

interface Annotation {
  category: string;
  bbox: PixelBox;
  area: number;
  iscrowd: number;
  /** In the polygon set. */
  segmentation?: number[][];
  /** In the panoptic set. */
  id?: number;
  thing?: boolean;
}

interface Item {
  file: string;
  coco_split: string;
  mask?: string;
  objects: Annotation[];
}

export interface TrueObject {
  label: string;
  box: PixelBox;
  area: number;
  contains(x: number, y: number): boolean;
}

export interface Photo {
  file: string;
  path: string;
  split: string;
  picture: Picture;
  /** Single things only: no crowds, walls or floors. */
  objects: TrueObject[];
  /** What the panoptic set marks besides: doors, rugs, walls and so on, each kind as one region. */
  stuff: { label: string; box: PixelBox }[];
}

/** `corners` is x, y, x, y and so on. */
export function isInPolygon(corners: readonly number[], x: number, y: number): boolean {
  let isInside = false;
  for (let i = 0; i < corners.length; i += 2) {
    const [ax = 0, ay = 0, bx = 0, by = 0] = [0, 1, 2, 3].map((step) => corners[(i + step) % corners.length]);
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) isInside = !isInside;
  }
  return isInside;
}

function segmentAt({ width, rgb }: Picture, x: number, y: number): number {
  const [red = 0, green = 0, blue = 0] = rgb.subarray(3 * (Math.floor(y) * width + Math.floor(x)));
  return red + 256 * green + 65_536 * blue;
}

/** The photos of both COCO sets, with the masks that COCO's annotators drew. */
export async function* cocoPhotos(data: string | undefined): AsyncGenerator<Photo> {
  for (const set of ["images/coco-polygons", "images/coco-panoptic"]) {
    const { folder, items } = await readSet<Item>(data, set);
    for (const { file, coco_split: split, mask, objects } of items) {
      const segments = mask && (await readImage(join(folder, mask)));
      yield {
        file,
        path: join(folder, file),
        split,
        picture: await readImage(join(folder, file)),
        stuff: objects
          .filter(({ thing }) => thing === false)
          .map(({ category, bbox }) => ({ label: category, box: bbox })),
        objects: objects
          .filter(({ iscrowd, thing }) => !iscrowd && thing !== false)
          .map(({ category, bbox, area, id, segmentation = [] }) => ({
            label: category,
            box: bbox,
            area,
            contains: (x, y) =>
              segments
                ? segmentAt(segments, x, y) === id
                : segmentation.some((one) => isInPolygon(one, x, y)),
          })),
      };
    }
  }
}
