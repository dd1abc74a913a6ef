import { DEG_PER_RAD } from "../../../contracts/gaze.ts";
import type { PresentPerson, TrackedView } from "../../../contracts/sight-topics.ts";
import type { Entity } from "../../../contracts/world.ts";
import { wrapAngle } from "../../../math/geometry.ts";
import { centreOf } from "../../../world/boxes.ts";

/** The head goes only part of the way to what the eyes look at, and its pose is known roughly. */
const CONE_DEG = 25;
const TIE_DEG = 6;
/** A head turned less than this from the camera gives no direction in the picture. */
const TURNED_DEG = 12;

type Candidate = { id: string; offDeg: number };

function inRoom({ facing }: PresentPerson, things: readonly Entity[]): Candidate[] {
  if (!facing) return [];
  const { origin, direction } = facing;
  return things.flatMap(({ id, position }) => {
    if (!position) return [];
    const [x, y, z] = [position.x - origin.x, position.y - origin.y, position.z - origin.z];
    const cosine = (x * direction.x + y * direction.y + z * direction.z) / Math.hypot(x, y, z);
    return [{ id, offDeg: Math.acos(Math.min(1, cosine)) * DEG_PER_RAD }];
  });
}

function inPicture({ head, box }: PresentPerson, view: TrackedView, things: readonly Entity[]): Candidate[] {
  const [across, down] = [Math.sin(head.yawRad) * Math.cos(head.pitchRad), -Math.sin(head.pitchRad)];
  if (Math.hypot(across, down) < Math.sin(TURNED_DEG / DEG_PER_RAD)) return [];
  const [fromX, fromY] = centreOf(box);
  return view.objects
    .filter(({ id }) => things.some((thing) => thing.id === id))
    .map(({ id, box: own }) => {
      const [x, y] = centreOf(own);
      const offRad = wrapAngle(Math.atan2(y - fromY, x - fromX) - Math.atan2(down, across));
      return { id, offDeg: Math.abs(offRad) * DEG_PER_RAD };
    });
}

/**
 * What a head points at, likeliest first, with every tie. It goes by positions in the room where cameras
 * have measured them, and otherwise by direction in the picture that shows both the face and the things.
 */
export function facedBy(
  person: PresentPerson,
  view: TrackedView | undefined,
  known: readonly Entity[],
): string[] {
  if (person.lookingMs > 0) return [];
  const things = known.filter(({ kind, looks }) => kind === "thing" && looks?.inView);
  const measured = inRoom(person, things);
  const candidates = measured.length > 0 || !view ? measured : inPicture(person, view, things);
  const ranked = candidates.filter(({ offDeg }) => offDeg <= CONE_DEG).sort((a, b) => a.offDeg - b.offDeg);
  return ranked.filter(({ offDeg }) => offDeg <= (ranked[0]?.offDeg ?? 0) + TIE_DEG).map(({ id }) => id);
}
