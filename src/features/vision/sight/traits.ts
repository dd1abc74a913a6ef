import type { Mask, MaskedDetection, Picture, PixelBox, SeenObject } from "../../../contracts/vision.ts";
import { centreOf } from "../../../world/boxes.ts";
import { cellCentre, maskArea } from "../../../world/masks.ts";
import { colourOf } from "./colour.ts";
import { relationsOf } from "./relations.ts";

/** The shares of the view at which an object becomes medium, and large. */
const SIZES = { medium: 0.01, large: 0.1 };
/** Length over breadth. */
const LONG = 3;
const OBLONG = 1.4;
/** A disc fills 79% of its box and a square all of it. */
const FILLS = { square: 0.9, round: 0.68 };

function shapeOf(mask: Mask): SeenObject["shape"] {
  const points = [...mask.cells.keys()]
    .filter((cell) => (mask.cells[cell] as number) > 0.5)
    .map((cell) => cellCentre(mask, cell));
  const mean = (of: (x: number, y: number) => number): number =>
    points.reduce((sum, [x, y]) => sum + of(x, y), 0) / points.length;
  const [midX, midY] = [mean((x) => x), mean((_, y) => y)];
  const [across, down] = [mean((x) => (x - midX) ** 2), mean((_, y) => (y - midY) ** 2)];
  // The axes of the mask's inertia, so that a pen is long however it lies.
  const gap = Math.hypot(across - down, 2 * mean((x, y) => (x - midX) * (y - midY)));
  const elongation = Math.sqrt((across + down + gap) / Math.max(1e-9, across + down - gap));
  if (elongation >= LONG) return "long";
  if (elongation >= OBLONG) return down > across ? "tall" : "wide";
  const fill = points.length / mask.cells.length;
  return fill >= FILLS.square ? "square" : fill >= FILLS.round ? "round" : "irregular";
}

function third<T>(share: number, first: T, second: T, last: T): T {
  return share < 1 / 3 ? first : share <= 2 / 3 ? second : last;
}

export function placeIn({ width, height }: Picture, box: PixelBox): SeenObject["place"] {
  const [x, y] = centreOf(box);
  const row = third(y / height, ...(["top", "middle", "bottom"] as const));
  return `${row}-${third(x / width, ...(["left", "centre", "right"] as const))}`;
}

/** Adds what people ask about. Size and shape are as they appear: one picture has no depth. */
export function withTraits(picture: Picture, objects: readonly MaskedDetection[]): SeenObject[] {
  const { width, height } = picture;
  return objects.map((object, index) => {
    const share = maskArea(object.mask) / (width * height);
    return {
      ...object,
      colour: colourOf(picture, object.mask),
      size: share >= SIZES.large ? "large" : share >= SIZES.medium ? "medium" : "small",
      shape: shapeOf(object.mask),
      place: placeIn(picture, object.box),
      relations: relationsOf(objects, index),
    };
  });
}
