import {
  type AppearanceModel,
  type Detection,
  type Finder,
  type PixelBox,
  type SeenObject,
  SURE_SCORE,
} from "../../../contracts/vision.ts";
import { overlap, shareWithin } from "../../../world/boxes.ts";
import { isFurniture, PERSON_LABEL } from "./labels.ts";
import { relationsOf } from "./relations.ts";
import { type Eyes, outline } from "./see.ts";
import { isCentral, mayBePerson, showing } from "./shown.ts";
import type { Taught } from "./taught.ts";
import type { Track } from "./track.ts";
import type { View } from "./views.ts";

const ASKED_FOR = 0.8;
const MOST_FOUND_NAMES = 4;
/** The crops that one step of a request may cost. */
export const MOST_CROPS = 16;
/** The detector's boxes are truer than a region's. */
const REGION_WEIGHT = 0.5;

export const shownIn = ({ tracker }: View): Track[] =>
  tracker.tracks().filter(({ id, visible }) => id && visible);
export const isPerson = ({ object }: Track): boolean => object.label === PERSON_LABEL;
const peopleIn = (view: View): PixelBox[] =>
  shownIn(view)
    .filter(isPerson)
    .map(({ object }) => object.box);

export function objectsIn(view: View): SeenObject[] {
  const objects = shownIn(view).map(({ object }) => object);
  return objects.map((object, index) => ({ ...object, relations: relationsOf(objects, index) }));
}

export function christen(view: View, track: Track, name: string): Track {
  for (const other of view.tracker.tracks())
    if (other.name === name) Object.assign(other, { name: undefined, embedded: undefined });
  return Object.assign(track, { name });
}

function dropGuess(view: View, track: Track): void {
  track.foundAs = track.foundAs.filter((name) => name !== track.guess);
  track.guess = undefined;
  if (track.adopted && !track.name && track.foundAs.length === 0) view.tracker.remove(track);
}

/** Finds, in a frame that has been analysed, things that the detector may have no box for. */
export function createCloseLook({
  vision,
  appearance,
  taught,
}: {
  vision(): Promise<Eyes>;
  appearance(): Promise<AppearanceModel>;
  taught: Taught;
}) {
  async function regionsIn(view: View, signal: AbortSignal): Promise<PixelBox[]> {
    const regions = await (await appearance()).regions(view.shot.frame.picture, signal);
    return regions
      .filter((box) => !mayBePerson(box, peopleIn(view), view.shot.frame.picture))
      .filter((box) => shownIn(view).every(({ object }) => overlap(box, object.box) <= 0.5))
      .slice(0, MOST_CROPS);
  }

  /** A track for each of `found`. Two may share one. */
  async function adopt(view: View, found: readonly Detection[], signal: AbortSignal): Promise<Track[]> {
    // A finder's scores run far lower than a detector's, and what was asked for must be able to draw the gaze.
    const boxes = found.map(({ label, score, box }) => ({ label, score: Math.max(score, ASKED_FOR), box }));
    const objects = await outline(view.detected.shot.frame.picture, boxes, await vision(), "fine", signal);
    return objects.map((object) => view.tracker.adopt(view.shot, object));
  }

  async function findTaught(view: View, name: string, label: string, signal: AbortSignal): Promise<Track[]> {
    await taught.recognise(view, MOST_CROPS, 0, signal);
    const named = shownIn(view).filter((track) => track.name === name);
    if (named.length > 0) return named;
    const match = await taught.among(name, view.shot.frame.picture, await regionsIn(view, signal), signal);
    return match
      ? (await adopt(view, [{ ...match, label }], signal)).map((track) => christen(view, track, name))
      : [];
  }

  /** Earlier guesses at the name, or about what is found, give way, so that a better look can mend them. */
  async function findNamed(view: View, label: string, finder: Finder, signal: AbortSignal): Promise<Track[]> {
    const guesses = view.tracker.tracks().filter(({ guess }) => guess);
    const known = objectsIn(view).filter((one) => guesses.every(({ guess }) => guess !== one.label));
    // While the view is still this is one picture, whose features the finder has kept.
    const found = await finder.find(view.detected.shot.frame.picture, known, label, signal);
    for (const track of guesses)
      if (track.guess === label || found.some(({ box }) => overlap(box, track.object.box) > 0.5))
        dropGuess(view, track);
    const tracks = await adopt(
      view,
      found.map((one) => ({ ...one, label })),
      signal,
    );
    for (const track of new Set(tracks)) {
      const isKnown = track.foundAs.includes(label) || (!track.adopted && track.object.label === label);
      if (!isKnown && (found[tracks.indexOf(track)] as Detection).score < SURE_SCORE) track.guess = label;
      track.foundAs = [...new Set([...track.foundAs, label])].slice(-MOST_FOUND_NAMES);
    }
    return [...new Set(tracks)];
  }

  async function beingShown(view: View, label: string, signal: AbortSignal): Promise<Track | undefined> {
    const rate = (box: PixelBox): number => showing(box, peopleIn(view), view.shot.frame.picture);
    const things = shownIn(view).filter((track) => !isPerson(track) && !isFurniture(track.object.label));
    const regions = (await regionsIn(view, signal))
      .filter((box) => isCentral(box, view.shot.frame.picture))
      .filter((box) => things.every(({ object }) => shareWithin(box, object.box) < 0.7));
    const [best] = [
      ...things.map((track) => ({ track, box: track.object.box, rating: rate(track.object.box) })),
      ...regions.map((box) => ({ track: undefined, box, rating: REGION_WEIGHT * rate(box) })),
    ].sort((a, b) => b.rating - a.rating);
    if (!best?.rating) return undefined;
    return best.track ?? (await adopt(view, [{ label, score: 1, box: best.box }], signal))[0];
  }

  return { findNamed, findTaught, beingShown };
}
