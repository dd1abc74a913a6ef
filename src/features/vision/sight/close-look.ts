import type { AppearanceModel, Detection, PixelBox, SeenObject } from "../../../contracts/vision.ts";
import { overlap, shareWithin } from "../../../world/boxes.ts";
import { isFurniture, PERSON_LABEL } from "./labels.ts";
import { relationsOf } from "./relations.ts";
import { type Eyes, outline } from "./see.ts";
import { isCentral, mayBePerson, showing } from "./shown.ts";
import type { Taught } from "./taught.ts";
import type { Track } from "./track.ts";
import type { View } from "./views.ts";

const ASKED_FOR = 0.8;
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

  async function adopt(view: View, found: readonly Detection[], signal: AbortSignal): Promise<Track[]> {
    // A finder's scores run far lower than a detector's, and what was asked for must be able to draw the gaze.
    const boxes = found.map(({ label, score, box }) => ({ label, score: Math.max(score, ASKED_FOR), box }));
    const objects = await outline(view.shot.frame.picture, boxes, await vision(), signal);
    return [...new Set(objects.map((object) => view.tracker.adopt(view.shot, object)))];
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

  return { adopt, findTaught, beingShown };
}
