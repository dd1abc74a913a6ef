import type { PixelBox, SeenObject } from "../../../contracts/vision.ts";
import { clamp, median } from "../../../math/numbers.ts";
import { centreOf, clipped, overlap, shareWithin, shifted } from "../../../world/boxes.ts";
import { project } from "../../../world/optics.ts";
import { type Bearing, type Span, spanOf, turnOf, vectorAt } from "./bearings.ts";
import { hasChanged, shiftBetween } from "./motion.ts";
import { alikeIn, type Expected, offsetOf, type Pair, pairUp, sizeRatio } from "./pairing.ts";
import { findSwatch, type Swatch } from "./swatch.ts";
import {
  detected,
  expectedSpan,
  type Shot,
  type Sighting,
  sightingOf,
  type Track,
  whereabouts,
} from "./track.ts";
import { placeIn } from "./traits.ts";

/** The things that one camera has seen. */
export interface Tracker {
  /** Those that are believed have an id. */
  tracks(): readonly Track[];
  /** `asked` believes every detection at once. `posed` says that the pose follows the camera's turns. */
  update(
    shot: Shot,
    thumbnail: Swatch,
    objects: readonly SeenObject[],
    how: { asked: boolean; posed: boolean },
  ): void;
  /** The track of something that was found by other means in the latest frame. It may be new. */
  adopt(shot: Shot, object: SeenObject): Track;
  remove(track: Track): void;
}

type Waiting = Expected & { track: Track };

/** A weaker detection is believed when a second frame repeats it. */
const SURE = 0.9;
const PROVEN_HITS = 5;
const MOST_TRACKS = 100;
/** How long a weak track is followed by its pixels alone. A sure or a named one is followed while they match. */
const CARRIED_MS = 1000;
/** How long a track lasts with its place in view and empty, and out of sight altogether. */
const KEPT_MS = { unproven: 3000, missed: 60_000, unseen: 600_000 };
/** No pause between frames counts for more, as evidence that a thing has gone. */
const LONGEST_GAP_MS = 500;
const DOUBT_RAD = { least: 0.01, perTurn: 0.15, lost: 0.3, most: 0.5 };
/** By how many pairs another turn must fit better: a single thing that moves must not turn a known camera. */
const LEAD = { known: 1, unknown: 0.15 };
/** How alike in colour and size a thing must be, to be one that went missing somewhere else. */
const MOVED = { alike: 0.8, size: 0.4 };
const SAME_PLACE = 0.5;

const isWanted = ({ name, foundAs }: Track): boolean => name !== undefined || foundAs.length > 0;
const isProven = (track: Track): boolean =>
  isWanted(track) || track.bestScore >= SURE || track.hits >= PROVEN_HITS;

/** What the pairs that lie wholly in view agree that the turn was. */
function refined(pairs: Pair<Waiting, Sighting>[], turn: Bearing, view: Span): Bearing {
  const offsets = pairs
    .filter(({ track }) => track.track.visible && shareWithin(shifted(track.span, turn), view) > 0.99)
    .map(({ track, detection }) => offsetOf(track.span, detection.span));
  // Fewer are trusted once the camera is known to turn, since then they are likelier still than not.
  return offsets.length < (Math.hypot(...turn) > 0 ? 2 : 3)
    ? turn
    : [median(offsets.map(([x]) => x)), median(offsets.map(([, y]) => y))];
}

/** `identify` gives a track its id. */
export function createTracker(identify: (track: Track) => string): Tracker {
  let tracks: Track[] = [];
  let last: { thumbnail: Swatch; atMs: number } | undefined;

  /** How far the scene has moved in the picture, where that can be told. */
  function measuredTurn({ frame: { lens } }: Shot, thumbnail: Swatch): Bearing | undefined {
    if (!last || !hasChanged(last.thumbnail, thumbnail)) return [0, 0];
    const shift = shiftBetween(last.thumbnail, thumbnail);
    return shift && turnOf(lens, shift);
  }

  function pair(shot: Shot, thumbnail: Swatch, sightings: Sighting[], view: Span, posed: boolean) {
    const measured = posed ? ([0, 0] as Bearing) : measuredTurn(shot, thumbnail);
    const isLost = !measured && shot.frame.mount !== "room";
    const waiting = tracks.map(
      (track): Waiting => ({
        track,
        label: track.object.label,
        span: expectedSpan(track, shot),
        colours: track.colours,
        doubtRad: DOUBT_RAD.least + track.doubtRad,
        claim: (track.id ? 1 : 0.5) * (track.visible ? 1 : 0.8),
      }),
    );
    const { pairs, turn } = pairUp(
      waiting,
      sightings,
      view,
      measured ?? [0, 0],
      isLost ? LEAD.unknown : LEAD.known,
    );
    // A pose that is a little late errs only for the moment, so nothing is added up for it.
    if (posed) return pairs;
    const [across, down] = refined(pairs, turn, view);
    const doubtRad = isLost && pairs.length < 2 ? DOUBT_RAD.lost : DOUBT_RAD.perTurn * Math.hypot(...turn);
    for (const track of tracks) {
      track.drift = [track.drift[0] + across, track.drift[1] + down];
      track.doubtRad = Math.min(DOUBT_RAD.most, track.doubtRad + doubtRad);
    }
    return pairs;
  }

  /** The detector misses things that are still there, and never sees some that were taught or searched for. */
  function carry(track: Track, shot: Shot, view: Span, sightings: readonly Sighting[]): void {
    const { picture, lens } = shot.frame;
    const isHeld = isWanted(track) || track.bestScore >= SURE || shot.atMs - track.detectedMs <= CARRIED_MS;
    const span = expectedSpan(track, shot);
    if (!track.id || !isHeld || shareWithin(span, view) === 0) return;
    const [x, y] = project(lens, vectorAt(centreOf(shifted(span, track.cut))));
    const [width, height] = [track.share[2] * picture.width, track.share[3] * picture.height];
    const whole: PixelBox = [0, 0, picture.width, picture.height];
    const expected: PixelBox = [x - width / 2, y - height / 2, width, height];
    const box = shareWithin(expected, whole) > 0.8 && findSwatch(picture, track.swatch, expected);
    const isTaken = (at: PixelBox, { label, box: other }: SeenObject): boolean =>
      overlap(at, other) > SAME_PLACE ||
      (label === track.object.label && Math.max(shareWithin(at, other), shareWithin(other, at)) > 0.7);
    if (!box || sightings.some(({ object }) => isTaken(box, object))) return;
    const object = {
      ...track.object,
      box,
      mask: { ...track.object.mask, box },
      place: placeIn(picture, box),
    };
    Object.assign(track, whereabouts(object, shot, span));
    track.object.box = clipped(box, whole);
  }

  /** A thing that has gone from its place, and the only one like it that has come, are the same thing moved. */
  function movedFrom(sighting: Sighting, strangers: Sighting[], shot: Shot, view: Span): Track | undefined {
    const isLike = (track: Track, one: Sighting): boolean =>
      track.object.label === one.label &&
      alikeIn({ ...one, colours: track.colours }, one) >= MOVED.alike &&
      sizeRatio(expectedSpan(track, shot), one.span) >= MOVED.size;
    const mayHaveMoved = (track: Track): boolean =>
      track.missedMs > 0 ||
      track.doubtRad >= DOUBT_RAD.lost ||
      shareWithin(expectedSpan(track, shot), view) > 0.5;
    const [only, other] = tracks.filter(
      (track) =>
        track.id && !track.visible && isProven(track) && isLike(track, sighting) && mayHaveMoved(track),
    );
    return only && !other && strangers.filter((one) => isLike(only, one)).length === 1 ? only : undefined;
  }

  function expire(shot: Shot, view: Span): void {
    const gapMs = clamp(shot.atMs - (last?.atMs ?? shot.atMs), 0, LONGEST_GAP_MS);
    for (const track of tracks) {
      if (!track.visible && shareWithin(expectedSpan(track, shot), view) > 0.8) track.missedMs += gapMs;
    }
    const lasts = (track: Track): boolean =>
      track.visible ||
      (track.id !== undefined &&
        track.missedMs < (isProven(track) ? KEPT_MS.missed : KEPT_MS.unproven) &&
        shot.atMs - track.visibleMs < KEPT_MS.unseen);
    tracks = tracks.filter(lasts);
    const kept = new Set(tracks.toSorted((a, b) => b.visibleMs - a.visibleMs).slice(0, MOST_TRACKS));
    tracks = tracks.filter((track) => kept.has(track));
  }

  return {
    tracks: () => tracks,

    update(shot, thumbnail, objects, { asked, posed }) {
      const { lens, picture } = shot.frame;
      const view = spanOf(lens, [0, 0, picture.width, picture.height]);
      const sightings = objects.map((object) => sightingOf(shot.frame, object));
      const pairs = pair(shot, thumbnail, sightings, view, posed);
      for (const track of tracks) track.visible = false;
      for (const { track, detection } of pairs) detected(detection, shot, track.track);
      for (const track of tracks) if (!track.visible) carry(track, shot, view, sightings);

      const strangers = sightings.filter((one) => !pairs.some(({ detection }) => detection === one));
      for (const sighting of strangers) {
        const moved = movedFrom(sighting, strangers, shot, view);
        const track = detected(sighting, shot, moved);
        if (!moved) tracks.push(track);
      }
      for (const track of tracks) {
        if (track.visible && (asked || track.hits > 1 || track.bestScore >= SURE))
          track.id ??= identify(track);
      }
      expire(shot, view);
      last = { thumbnail, atMs: shot.atMs };
    },

    adopt(shot, object) {
      const shared = (track: Track): number => (track.visible ? overlap(track.object.box, object.box) : 0);
      let [track] = tracks.filter((one) => shared(one) > SAME_PLACE).sort((a, b) => shared(b) - shared(a));
      if (!track) {
        const missing = tracks.find(
          (one) => !one.visible && one.adopted && one.object.label === object.label,
        );
        track = detected(sightingOf(shot.frame, object), shot, missing);
        if (!missing) tracks.push(Object.assign(track, { adopted: true }));
      }
      track.id ??= identify(track);
      return track;
    },

    remove(track) {
      tracks = tracks.filter((one) => one !== track);
    },
  };
}
