import type { Face } from "../../contracts/people.ts";
import type { PersonChange, PresentPerson } from "../../contracts/sight-topics.ts";
import type { CameraPose } from "../../contracts/vision.ts";
import type { Position } from "../../math/geometry.ts";
import { turnToRoom } from "../../world/optics.ts";
import { facingOf, type Head } from "./head.ts";

export interface Sighting {
  face: Face;
  head: Head;
  /** Where the camera was in the room. */
  pose: CameraPose;
  atMs: number;
}

/** One face, followed from frame to frame of one camera. It holds no embedding. */
export interface Track {
  /** Given at the second sighting, so that one false face is nobody. */
  id?: string;
  last: Sighting;
  misses: number;
  distanceM: number;
  near: boolean;
  /** When they turned to the robot, and when they last faced it. */
  look?: { sinceMs: number; lastMs: number; told: boolean };
  name?: string;
  /** What the latest embeddings matched, oldest first. */
  votes: (string | null)[];
  votedAt: number;
}

const DEG = Math.PI / 180;
/** The second of each pair ends what the first began. Pitch has more room, since noses differ in length. */
const NEAR_M = [1.5, 1.9] as const;
const LOOK_YAW_RAD = [18 * DEG, 28 * DEG] as const;
const LOOK_PITCH_RAD = [22 * DEG, 32 * DEG] as const;
/** A shorter look is a glance, and a shorter look aside does not end one. */
const DWELL_MS = 800;
const GONE_MS = 2500;
const SMOOTHING_MS = 400;
/** How far a face may be from where it was: some slack, and then walking pace. */
const REACH = { leastM: 0.25, metresPerMs: 0.0012, mostM: 1 };
/** A distance from a face's size is much less sure than its direction. */
const DEPTH_WEIGHT = 0.3;

const apart = (a: Position, b: Position): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** The lesser of the move in the room and in the picture: the camera may have turned, or only be said to. */
function movedM(from: Sighting, to: Sighting): number {
  const now = turnToRoom(to.pose, to.head.towards);
  const angle = Math.min(...[from, to].map(({ pose }) => apart(turnToRoom(pose, from.head.towards), now)));
  return Math.hypot(angle * to.head.distanceM, DEPTH_WEIGHT * (to.head.distanceM - from.head.distanceM));
}

/** Gives each sighting its track, nearest pairs first, or a new one. */
export function pair(tracks: readonly Track[], sightings: readonly Sighting[]): Map<Track, Sighting> {
  const options = tracks
    .flatMap((track) => sightings.map((sighting) => ({ track, sighting, m: movedM(track.last, sighting) })))
    .filter(({ track, sighting, m }) => {
      const walkedM = REACH.metresPerMs * (sighting.atMs - track.last.atMs);
      return m <= Math.min(REACH.mostM, REACH.leastM + walkedM);
    })
    .sort((a, b) => a.m - b.m);
  const pairs = new Map<Track, Sighting>();
  const free = new Set(sightings);
  for (const { track, sighting } of options) {
    if (!pairs.has(track) && free.delete(sighting)) pairs.set(track, sighting);
  }
  for (const last of free) {
    const { distanceM } = last.head;
    pairs.set({ last, misses: 0, distanceM, near: false, votes: [], votedAt: -Infinity }, last);
  }
  return pairs;
}

function followLook(track: Track, atMs: number, head: Head | undefined): PersonChange[] {
  const { look } = track;
  const limit = look ? 1 : 0;
  if (
    head &&
    Math.abs(head.yawRad) < LOOK_YAW_RAD[limit] &&
    Math.abs(head.pitchRad) < LOOK_PITCH_RAD[limit]
  ) {
    const sinceMs = look?.sinceMs ?? atMs;
    track.look = { sinceMs, lastMs: atMs, told: atMs - sinceMs >= DWELL_MS };
    return track.look.told && !look?.told ? ["looked"] : [];
  }
  if (look?.told && atMs - look.lastMs < DWELL_MS) return [];
  track.look = undefined;
  return look?.told ? ["lookedAway"] : [];
}

/** Moves a track on by one frame, in which it may not have been seen. */
export function advance(
  track: Track,
  atMs: number,
  sighting: Sighting | undefined,
  newId: () => string,
): PersonChange[] {
  const changes: PersonChange[] = [];
  track.misses = sighting ? 0 : track.misses + 1;
  if (sighting && sighting !== track.last) {
    const share = 1 - Math.exp((track.last.atMs - atMs) / SMOOTHING_MS);
    track.distanceM += Math.max(0, share) * (sighting.head.distanceM - track.distanceM);
    track.last = sighting;
    if (!track.id) changes.push("appeared");
    track.id ??= newId();
    const near = track.distanceM < NEAR_M[track.near ? 1 : 0];
    if (near && !track.near) changes.push("approached");
    track.near = near;
  }
  return [...changes, ...followLook(track, atMs, sighting?.head)];
}

/** One miss is never enough, since frames can be far apart while the robot thinks. */
export function isGone({ id, misses, last }: Track, atMs: number): boolean {
  return misses >= 2 && (!id || atMs - last.atMs >= GONE_MS);
}

export function presentOf({ id, name, last, distanceM, look }: Track): PresentPerson[] {
  if (!id) return [];
  const { towards, yawRad, pitchRad } = last.head;
  return [
    {
      id,
      ...(name !== undefined && { name }),
      box: last.face.box,
      distanceM,
      bearingRad: Math.atan2(-towards[0], towards[2]),
      head: { yawRad, pitchRad },
      facing: facingOf({ ...last.head, distanceM }, last.pose),
      lookingMs: look?.told ? look.lastMs - look.sinceMs : 0,
    },
  ];
}
