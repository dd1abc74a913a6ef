import type { CameraPose, Frame, SeenObject } from "../../../contracts/vision.ts";
import type { Position } from "../../../math/geometry.ts";
import { centreOf } from "../../../world/boxes.ts";
import { cellCentre } from "../../../world/masks.ts";
import { pointOn, rayAlong, unproject } from "../../../world/optics.ts";
import { isFurniture, PERSON_LABEL } from "./labels.ts";

/** `depthM` is along the optical axis. */
type Place = { depthM: number; position?: Position };

/** The share of a mask that must have a depth. */
const LEAST_MEASURED = 0.2;
/** A ray that grazes the plane meets it almost anywhere. The sine of about 5°. */
const LEAST_DIP = 0.09;
/** From steeper than about 75°, a thing's whole box is its footprint. */
const OVERHEAD_DIP = 0.97;

function byDepth(
  { depth, picture, lens }: Frame,
  { mask, box }: SeenObject,
  pose?: CameraPose,
): Place | undefined {
  if (!depth) return undefined;
  const depths: number[] = [];
  let cells = 0;
  // Every third cell is plenty for a median.
  for (let cell = 0; cell < mask.cells.length; cell += 3) {
    if ((mask.cells[cell] as number) <= 0.5) continue;
    const [x, y] = cellCentre(mask, cell);
    const [column, row] = [
      Math.floor((x / picture.width) * depth.width),
      Math.floor((y / picture.height) * depth.height),
    ];
    const metres = depth.metres[row * depth.width + column] ?? 0;
    if (metres > 0 && metres < Infinity) depths.push(metres);
    cells++;
  }
  const depthM = Float32Array.from(depths).sort()[depths.length >> 1];
  if (depthM === undefined || depths.length < LEAST_MEASURED * cells) return undefined;
  const vector = unproject(lens, centreOf(box));
  return { depthM, position: pose && pointOn(rayAlong(pose, vector), depthM * Math.hypot(...vector)) };
}

function byPlane(
  { planeM, picture, lens }: Frame,
  { label, box }: SeenObject,
  pose?: CameraPose,
): Place | undefined {
  const [x, y, width, height] = box;
  const mayStandThere = label !== PERSON_LABEL && !isFurniture(label) && y + height < picture.height - 1;
  if (planeM === undefined || !pose || !mayStandThere) return undefined;
  // The box ends at the near edge of the thing's base, which is taken to be round.
  const dip = -rayAlong(pose, unproject(lens, centreOf(box))).direction.z;
  const base = dip > OVERHEAD_DIP ? height : Math.min(height, width * Math.max(0, dip));
  const vector = unproject(lens, [x + width / 2, y + height - base / 2]);
  const ray = rayAlong(pose, vector);
  if (-ray.direction.z < LEAST_DIP || pose.z <= planeM) return undefined;
  const distanceM = (planeM - pose.z) / ray.direction.z;
  return { depthM: distanceM / Math.hypot(...vector), position: pointOn(ray, distanceM) };
}

/** From depth it is the middle of the side that faces the camera, and from a plane the middle of the underside. */
export function placeOf(
  frame: Frame,
  object: SeenObject,
  pose: CameraPose | undefined,
): Pick<SeenObject, "sizeM"> & { position?: Position } {
  const place = byDepth(frame, object, pose) ?? byPlane(frame, object, pose);
  if (!place) return {};
  const [x, y, width, height] = object.box;
  const [midX, midY] = centreOf(object.box);
  const across = unproject(frame.lens, [x + width, midY])[0] - unproject(frame.lens, [x, midY])[0];
  const down = unproject(frame.lens, [midX, y + height])[1] - unproject(frame.lens, [midX, y])[1];
  return { position: place.position, sizeM: [across * place.depthM, down * place.depthM] };
}
