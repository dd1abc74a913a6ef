import type { Fix } from "../../../contracts/sight-topics.ts";
import type { Lens } from "../../../contracts/vision.ts";
import { centreOf } from "../../../world/boxes.ts";
import { fitPose, type Landmark } from "../../../world/camera-fit.ts";
import { WORST_FIX_M } from "../../../world/fixes.ts";
import { vectorOf } from "../../../world/sight-lines.ts";
import { isFurniture, PERSON_LABEL } from "./labels.ts";
import { isCut } from "./lines.ts";
import type { Track } from "./track.ts";

/** Three things fit some pose whatever they are, and four often do. */
const LEAST_THINGS = 5;
const MOST_THINGS = 10;
/** Two cameras see different sides of a thing, so they put its middle apart by a share of its size. */
const ERROR = { rad: 0.006, share: 0.12 };
const WORST_MISFIT = 1.5;

/** Its box must have the thing's middle in its middle. */
const isLandmark = (track: Track): boolean =>
  track.visible && track.object.label !== PERSON_LABEL && !isFurniture(track.object.label) && !isCut(track);

/** Where glasses are, from the things that they see and that another camera has placed. */
export function fixFromThings(worn: readonly Track[], lens: Lens, placed: readonly Track[]): Fix | undefined {
  const [own, theirs] = [worn.filter(isLandmark), placed.filter(isLandmark)];
  const landmarks = own
    .flatMap(({ id, object: { label, colour, box } }): Landmark[] => {
      const isLike = ({ object }: Track): boolean => object.label === label && object.colour === colour;
      const isUnique = own.filter(isLike).length === 1 && theirs.filter(isLike).length === 1;
      const twin = theirs.find((other) => (isUnique ? isLike(other) : id && other.id === id));
      if (!twin?.position) return [];
      const errorPx = Math.hypot(ERROR.rad * lens.focalPx[0], ERROR.share * Math.min(box[2], box[3]));
      return [{ spots: [{ point: vectorOf(twin.anchor), pixel: centreOf(box) }], errorPx, slipPx: 0 }];
    })
    .slice(0, MOST_THINGS);

  function fixFrom(some: Landmark[]): Fix | undefined {
    const fit = some.length >= LEAST_THINGS ? fitPose(some, lens) : undefined;
    const isGood = fit && fit.misfit <= WORST_MISFIT && fit.errorM <= WORST_FIX_M;
    return isGood ? { via: "camera", pose: fit.pose, errorM: fit.errorM } : undefined;
  }
  // One may be a look-alike, or stand on another surface than the measured one.
  return landmarks.reduce(
    (fix, _, index) => fix ?? fixFrom(landmarks.toSpliced(index, 1)),
    fixFrom(landmarks),
  );
}
