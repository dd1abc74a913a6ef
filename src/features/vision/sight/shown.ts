import type { Picture, PixelBox } from "../../../contracts/vision.ts";
import { areaOf, centreOf, sharedArea, shareWithin } from "../../../world/boxes.ts";
import { swatchOf } from "./swatch.ts";

/** A shown thing's middle is within this much of the view from its centre, or half as much again if it is held. */
const REACH = 0.3;
/** As shares of the view. */
const AREA = { least: 0.004, most: 0.6 };
/** How much likelier a thing is to be shown when it is in front of somebody. */
const HELD = 3;
/** The most of a box that may have the colour of skin. A held thing has fingers round it. */
const SKIN = { nearHead: 0.2, elsewhere: 0.5 };

/** Chai and Ngan's range of chroma, which leaves out brightness and so holds for light and dark skin. */
function skinShare(picture: Picture, box: PixelBox): number {
  const swatch = swatchOf(picture, box);
  let skin = 0;
  for (let at = 0; at < swatch.length; at += 3) {
    const [red = 0, green = 0, blue = 0] = swatch.subarray(at);
    const [cb, cr] = [
      128 - 0.169 * red - 0.331 * green + 0.5 * blue,
      128 + 0.5 * red - 0.419 * green - 0.081 * blue,
    ];
    if (cb >= 77 && cb <= 127 && cr >= 133 && cr <= 173) skin++;
  }
  return (3 * skin) / swatch.length;
}

/** Whether a box may be a person, or a part of one, rather than something that they hold. It errs towards yes. */
export function mayBePerson(box: PixelBox, people: readonly PixelBox[], picture: Picture): boolean {
  return people.some((person) => {
    const [x, top, width, height] = person;
    const within = shareWithin(box, person);
    if (shareWithin(person, box) > 0.5 || (within > 0.7 && areaOf(box) > 0.3 * areaOf(person))) return true;
    // A head is at the top of its person's box. In a close view it reaches down as far as that is wide.
    const head = (reach: number): number =>
      shareWithin(box, [x + width / 6, top, (2 * width) / 3, Math.min(height, reach * width)]);
    return (
      head(0.45) > 0.5 ||
      (within > 0.5 && skinShare(picture, box) > (head(1) > 0.3 ? SKIN.nearHead : SKIN.elsewhere))
    );
  });
}

/** How much a box looks like something held up to the camera, or set in the middle of its view. 0 if not at all. */
export function showing(box: PixelBox, people: readonly PixelBox[], { width, height }: Picture): number {
  const [x, y] = centreOf(box);
  const off = Math.hypot(x / width - 0.5, y / height - 0.5) / REACH;
  const share = areaOf(box) / (width * height);
  const isHeld = people.some((person) => shareWithin(box, person) > 0.3);
  if (share < AREA.least || share > AREA.most || off > (isHeld ? 1.5 : 1)) return 0;
  return (isHeld ? HELD : 1) * share ** 0.25 * Math.exp(-4 * off ** 2);
}

/** A region may be any patch of wall, so it counts as shown only where it reaches the middle tenth of the view. */
export const isCentral = (box: PixelBox, { width, height }: Picture): boolean =>
  sharedArea(box, [0.45 * width, 0.45 * height, 0.1 * width, 0.1 * height]) > 0;
