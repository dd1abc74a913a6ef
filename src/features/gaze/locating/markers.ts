import type { Location } from "../../../contracts/sight-topics.ts";
import type { CameraPose, Lens, PixelPoint } from "../../../contracts/vision.ts";
import { apart, plus, type Vec3 } from "../../../math/space.ts";
import { type Fit, fitPose, type Landmark } from "../../../world/camera-fit.ts";
import { WORST_FIX_M } from "../../../world/fixes.ts";
import { turnToRoom } from "../../../world/optics.ts";
import { vectorOf } from "../../../world/sight-lines.ts";
import type { FoundMarker } from "./opencv.ts";

/** Its pose is that of a camera that looks out of its middle. */
export interface PlacedMarker {
  id: number;
  sizeM: number;
  pose: CameraPose;
}

/** A corner is found to a fraction of a pixel, and a sheet hangs a little askew. */
const CORNER = { px: 0.3, ofSide: 0.007 };
/** How well a tape places a marker. */
const MEASURED_M = 0.01;
/** A marker alone passes the error in its own angles on to the camera: about 1.5°. */
const ALONE_RAD = 0.026;
/** Beyond this, the markers are not where the settings put them. */
const WORST_MISFIT = 1.8;
const MOST_MARKERS = 8;

/** Clockwise from the top left, for somebody who faces it. */
function cornersOf({ sizeM, pose }: PlacedMarker): Vec3[] {
  const half = sizeM / 2;
  const across: PixelPoint[] = [
    [half, -half],
    [-half, -half],
    [-half, half],
    [half, half],
  ];
  return across.map(([x, y]) => plus(vectorOf(pose), vectorOf(turnToRoom(pose, [x, y, 0]))));
}

/** Nothing if the markers disagree. */
function fitTo(markers: readonly Landmark[], lens: Lens): Fit | undefined {
  const fit = fitPose(markers, lens);
  if (!fit || fit.misfit > WORST_MISFIT) return undefined;
  const alone = markers.length === 1 ? markers[0]?.spots[0]?.point : undefined;
  const leverM = alone ? apart(alone, vectorOf(fit.pose)) : 0;
  return { ...fit, errorM: Math.hypot(fit.errorM, leverM * ALONE_RAD) };
}

/** Where the camera is that saw these markers, or why that cannot be told. */
export function locateBy(
  found: readonly FoundMarker[],
  placed: readonly PlacedMarker[],
  lens: Lens,
): Location {
  const sighted = placed
    .flatMap((marker): Landmark[] => {
      const [only, copy] = found.filter(({ id }) => id === marker.id);
      if (!only || copy) return [];
      const spots = cornersOf(marker).map((point, index) => ({
        point,
        pixel: only.corners[index] as PixelPoint,
      }));
      const [[left, top], , [right, bottom]] = only.corners as [PixelPoint, PixelPoint, PixelPoint];
      const sidePx = Math.hypot(right - left, bottom - top) / Math.SQRT2;
      const errorPx = Math.hypot(CORNER.px, CORNER.ofSide * sidePx);
      return [{ spots, errorPx, slipPx: (sidePx * MEASURED_M) / marker.sizeM }];
    })
    // The largest in the picture come first.
    .sort((a, b) => b.errorPx - a.errorPx)
    .slice(0, MOST_MARKERS);
  if (sighted.length === 0) return { doubt: "noMarkers" };

  // One that has been moved is left out, if the others agree and leave no doubt which it is.
  const withoutOne = (): Fit | undefined => {
    const fits = sighted.flatMap((_, index) => fitTo(sighted.toSpliced(index, 1), lens) ?? []);
    return fits.length === 1 ? fits[0] : undefined;
  };
  const fit = fitTo(sighted, lens) ?? (sighted.length > 2 ? withoutOne() : undefined);
  if (!fit) return { doubt: "markersDisagree" };
  if (fit.errorM > WORST_FIX_M) return { doubt: "fewMarkers" };
  return { fix: { via: "markers", pose: fit.pose, errorM: fit.errorM } };
}
