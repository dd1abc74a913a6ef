import type { Fix } from "../../../contracts/sight-topics.ts";
import type { CameraPose } from "../../../contracts/vision.ts";
import type { Position, Ray } from "../../../math/geometry.ts";
import { centreOf } from "../../../world/boxes.ts";
import { rayAlong, unproject } from "../../../world/optics.ts";
import { crossing, parallax, passing } from "../../../world/sight-lines.ts";
import { apartM, bearingTo, vectorAt } from "./bearings.ts";
import { placeOf } from "./placing.ts";
import type { Shot, Track } from "./track.ts";

/** From a camera to the middle of a thing, in the room. */
export interface Line extends Ray {
  /** How far the camera's pose may put it off. */
  errorM: number;
  /** The angle that the thing covered along its longer side. */
  extentRad: number;
  atMs: number;
}

/** The lines of sight to every camera's tracks. They outlast the sighting, as the tracks do. */
export interface Lines {
  of(track: Track): Line | undefined;
  /** For a camera in the room or on the robot. */
  note(tracks: readonly Track[], pose: CameraPose, atMs: number, isSteady: boolean): void;
  /** For a worn camera. It also gives a position to each track that can have one. */
  place(tracks: readonly Track[], shot: Shot, fix: Fix | undefined): void;
  /** Gives a worn track the position at which its line crosses another camera's, if that can be told. */
  cross(track: Track, other: Line): void;
}

/** A camera's pose is measured by hand. */
const MOUNTED_ERROR_M = 0.03;
/** A position that may be further off is not given. */
const WORST_PLACE_M = 0.2;
/** A box's middle wanders by about half a degree, and by a share of the thing's size as the side that shows changes. */
const JITTER = { rad: 0.01, share: 0.1 };
/** Sightings from this far apart count as different viewpoints. */
const STEP_M = 0.15;
/** Two lines to a thing that moves may cross by chance, and more hardly do. */
const VIEWPOINTS = { least: 3, most: 12 };
/** A thing that moves along with the head, as one in the hand does, keeps its bearing. */
const LEAST_PARALLAX = 0.17;
/** A glance away blurs the markers before the thing has left the view, so its position outlasts the pose by this. */
const GLANCE_MS = 1500;
const EDGE = 0.01;

/** How far the middle of a thing at this distance may lie from a line to it. */
export const slackOf = ({ errorM, extentRad }: Line, alongM: number): number =>
  errorM + alongM * (JITTER.rad + JITTER.share * extentRad);

export const isCut = ({ share: [x, y, width, height] }: Track): boolean =>
  Math.min(x, y, 1 - x - width, 1 - y - height) < EDGE;

/** Whether lines pass through one point, at which the thing would have one size. */
function agreeOn(point: Position, lines: readonly Line[]): boolean {
  const sizes = lines.map((line) => line.extentRad * passing(line, point).alongM);
  return (
    Math.max(...sizes) < 2 * Math.min(...sizes) &&
    lines.every((line) => {
      const { alongM, missM } = passing(line, point);
      return missM <= 1.5 * slackOf(line, alongM);
    })
  );
}

/** Where lines to one thing cross, if they agree and are far enough from parallel to tell. */
function triangulated(lines: readonly Line[]): Position | undefined {
  const widest = Math.max(...lines.flatMap((a) => lines.map((b) => parallax(a, b))));
  if (widest < LEAST_PARALLAX) return undefined;
  const point = crossing(lines);
  const slackM = Math.max(...lines.map((line) => slackOf(line, passing(line, point).alongM)));
  return slackM / widest <= WORST_PLACE_M && agreeOn(point, lines) ? point : undefined;
}

export function createLines(): Lines {
  const latest = new WeakMap<Track, Line>();
  /** Those that were last seen from a camera at rest. */
  const settled = new WeakSet<Track>();
  const viewpoints = new WeakMap<Track, Line[]>();
  const placed = new WeakMap<Track, { position: Position; atMs: number }>();

  /** The earlier viewpoints are dropped once a line shows that the thing has moved. */
  function fromViewpoints(track: Track, line: Line): Position | undefined {
    const earlier = viewpoints.get(track) ?? [];
    const before = triangulated(earlier);
    const all = [...earlier, line];
    const hasMoved = before
      ? !agreeOn(before, [line])
      : earlier.some(
          (old) =>
            (apartM(old.origin, line.origin) < STEP_M || parallax(old, line) >= LEAST_PARALLAX) &&
            parallax(old, line) > 2 * slackOf(line, 1) &&
            !agreeOn(crossing([old, line]), [old, line]),
        );
    const isNew = earlier.every(({ origin }) => apartM(origin, line.origin) >= STEP_M);
    const kept = hasMoved ? [line] : isNew ? all.slice(-VIEWPOINTS.most) : earlier;
    viewpoints.set(track, kept);
    return kept.length >= VIEWPOINTS.least ? triangulated(kept) : undefined;
  }

  function settle(track: Track, line: Line, position: Position | undefined): void {
    track.position = position;
    if (!position) return void placed.delete(track);
    placed.set(track, { position, atMs: line.atMs });
    const distanceM = apartM(line.origin, position);
    track.object.sizeM = [track.extent[0] * distanceM, track.extent[1] * distanceM];
  }

  function positionOf(track: Track, line: Line, { frame }: Shot, { pose }: Fix): Position | undefined {
    const before = placed.get(track)?.position;
    // The middle of a box that the edge has cut is not the middle of the thing.
    if (isCut(track)) return before && passing(line, before).missM <= WORST_PLACE_M ? before : undefined;
    const { position: onPlane } = placeOf(frame, track.object, pose);
    const isSteep = onPlane && slackOf(line, apartM(pose, onPlane)) <= WORST_PLACE_M * -line.direction.z;
    return fromViewpoints(track, line) ?? (isSteep ? onPlane : undefined);
  }

  return {
    of: (track) => latest.get(track),

    note(tracks, pose, atMs, isSteady) {
      for (const track of tracks.filter(({ visible }) => visible)) {
        // The last sight of a thing is from a turning head, whose pose and picture are out of step.
        if (!isSteady && settled.has(track)) continue;
        if (isSteady) settled.add(track);
        const ray = rayAlong(pose, vectorAt(bearingTo(pose, track.anchor)));
        latest.set(track, { ...ray, errorM: MOUNTED_ERROR_M, extentRad: Math.max(...track.extent), atMs });
      }
    },

    place(tracks, shot, fix) {
      const { frame, atMs } = shot;
      for (const track of tracks.filter(({ visible }) => visible)) {
        if (fix) {
          const ray = rayAlong(fix.pose, unproject(frame.lens, centreOf(track.object.box)));
          const line = { ...ray, errorM: fix.errorM, extentRad: Math.max(...track.extent), atMs };
          latest.set(track, line);
          settle(track, line, positionOf(track, line, shot, fix));
        } else {
          const before = placed.get(track);
          track.position = before && atMs - before.atMs <= GLANCE_MS ? before.position : undefined;
        }
      }
    },

    cross(track, other) {
      const line = latest.get(track);
      if (line && !track.position) settle(track, line, triangulated([line, other]));
    },
  };
}
