import { areaOf, centreOf, shareWithin } from "../../vocabulary/boxes.ts";
import type { Picture, PixelBox } from "../../vocabulary/vision.ts";

/** A shown thing's middle is within this much of the view from its centre, or half as much again if it is held. */
const REACH = 0.3;
/** As shares of the view. */
const AREA = { least: 0.004, most: 0.6 };
/** Being in front of somebody counts for as much as being this many times larger. */
const HELD = 4;

/** Whether a box may be a person, or their head, rather than something that they hold. */
export function mayBePerson(box: PixelBox, people: readonly PixelBox[]): boolean {
  return people.some((person) => {
    const [x, top, width, height] = person;
    // A head is at the top of its person's box, and at most about as tall as that is wide.
    const head: PixelBox = [x, top, width, Math.min(height / 2, 0.6 * width)];
    const isMiddle = Math.abs(centreOf(box)[0] - centreOf(person)[0]) < width / 4;
    const isBody = shareWithin(box, person) > 0.7 && areaOf(box) > 0.3 * areaOf(person);
    return isBody || shareWithin(person, box) > 0.5 || (isMiddle && shareWithin(box, head) > 0.5);
  });
}

/** How much a box looks like something held up to the camera, or set in the middle of its view. 0 if not at all. */
export function showing(box: PixelBox, people: readonly PixelBox[], { width, height }: Picture): number {
  const [x, y] = centreOf(box);
  const off = Math.hypot(x / width - 0.5, y / height - 0.5) / REACH;
  const share = areaOf(box) / (width * height);
  const isHeld = people.some((person) => shareWithin(box, person) > 0.3);
  if (share < AREA.least || share > AREA.most || off > (isHeld ? 1.5 : 1)) return 0;
  return Math.sqrt(share * (isHeld ? HELD : 1)) * Math.exp(-2 * off ** 2);
}
