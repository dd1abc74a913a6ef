import type { TrackedObject } from "../../../contracts/sight-topics.ts";
import type { CameraPose, Colour, Frame, SeenObject } from "../../../contracts/vision.ts";
import type { Position } from "../../../math/geometry.ts";
import { centreOf, shifted } from "../../../world/boxes.ts";
import { pointOn, rayAlong } from "../../../world/optics.ts";
import { apartM, type Bearing, bearingOf, bearingTo, type Span, spanOf, vectorAt } from "./bearings.ts";
import type { Glimpse } from "./pairing.ts";
import { placeOf } from "./placing.ts";
import { coloursOf, outlineSwatch, type Swatch, swatchOf } from "./swatch.ts";

/** One frame, and where its camera was. Nothing is known of one that a person wears. */
export interface Shot {
  frame: Frame;
  atMs: number;
  pose: CameraPose | undefined;
}

export interface Sighting extends Glimpse {
  object: SeenObject;
  swatch: Swatch;
}

/** One thing, as one camera follows it. */
export interface Track {
  /** Given once it is believed. */
  id?: string;
  /** As last seen, with the label, colour and shape that it has mostly had of late. */
  object: SeenObject;
  /** Its box, as shares of the view. */
  share: Span;
  position?: Position;
  /** A point on the line of sight to it, how far off that was, and the angles that it covered from there. */
  anchor: Position;
  distanceM: number;
  extent: Bearing;
  /** From the middle of the whole thing to the middle of its box, which the edge of the view may have cut. */
  cut: Bearing;
  /** How far the camera has turned since then, beyond what its pose tells, and how unsure that is. */
  drift: Bearing;
  doubtRad: number;
  swatch: Swatch;
  colours: Float32Array;
  votes: Record<"label" | "colour" | "shape", Map<string, number>>;
  /** As the vision-language model named it. Pixels do not outvote it. */
  settledColour?: Colour;
  relations?: TrackedObject["relations"];
  hits: number;
  bestScore: number;
  detectedMs: number;
  /** Whether the latest frame showed it, and when one last did. */
  visible: boolean;
  visibleMs: number;
  /** For how long its place has been in view without it. */
  missedMs: number;
  /** Its taught name, and the names by which it was searched for. */
  name?: string;
  foundAs: string[];
  /** The one of those that the finder was not sure of. */
  guess?: string;
  /** Whether it was first found by other means than the detector. */
  adopted?: boolean;
  embedded?: { embedding: Float32Array; atMs: number };
}

/** Where a thing is taken to be while its distance is unknown. */
const USUAL_DISTANCE_M = 2;
const VOTE_KEPT = 0.85;
/** A box this near an edge, as a share of the view, is cut by it. */
const EDGE = 0.01;

export function sightingOf({ picture, lens }: Frame, object: SeenObject): Sighting {
  const swatch = outlineSwatch(picture, object.box);
  const colours = coloursOf(swatchOf(picture, object.box));
  return { object, swatch, label: object.label, span: spanOf(lens, object.box), colours };
}

/** Where a track should be, if it has not moved. */
export function expectedSpan(
  { anchor, distanceM, extent, drift }: Track,
  { frame, pose = frame.pose }: Shot,
): Span {
  const scale = distanceM / Math.max(0.05, apartM(pose, anchor));
  const [width, height] = [extent[0] * scale, extent[1] * scale];
  const [across, down] = bearingTo(pose, anchor);
  return shifted([across - width / 2, down - height / 2, width, height], drift);
}

/** A thing does not shrink as it leaves the view: what lies past an edge is as it was expected. */
function withHiddenPart(span: Span, share: Span, expected: Span): Span {
  const whole: Span = [...span];
  for (const [start, length] of [
    [0, 2],
    [1, 3],
  ] as const) {
    const first = share[start] < EDGE ? Math.min(span[start], expected[start]) : span[start];
    const isCut = share[start] + share[length] > 1 - EDGE;
    const last = Math.max(span[start] + span[length], isCut ? expected[start] + expected[length] : -Infinity);
    [whole[start], whole[length]] = [first, last - first];
  }
  return whole;
}

/** What changes whenever a thing shows in a frame. */
export function whereabouts(object: SeenObject, shot: Shot, expected?: Span) {
  const { frame, atMs, pose = frame.pose } = shot;
  const { width, height } = frame.picture;
  const share = object.box.map((value, i) => value / (i % 2 ? height : width)) as Span;
  const seen = spanOf(frame.lens, object.box);
  const span = withHiddenPart(seen, share, expected ?? seen);
  const { position, sizeM } = placeOf(frame, object, shot.pose);
  const distanceM = position ? apartM(pose, position) : USUAL_DISTANCE_M;
  const [middle, boxMiddle] = [centreOf(span), bearingOf(frame.lens, centreOf(object.box))];
  return {
    object: { ...object, sizeM },
    share,
    position,
    anchor: pointOn(rayAlong(pose, vectorAt(middle)), distanceM),
    distanceM,
    extent: [span[2], span[3]],
    cut: [boxMiddle[0] - middle[0], boxMiddle[1] - middle[1]],
    drift: [0, 0],
    doubtRad: 0,
    visible: true,
    visibleMs: atMs,
    missedMs: 0,
  } satisfies Partial<Track>;
}

function elect<T extends string>(votes: Map<string, number>, choice: T, weight: number): T {
  for (const [other, count] of votes) votes.set(other, count * VOTE_KEPT);
  votes.set(choice, (votes.get(choice) ?? 0) + weight);
  return [...votes].reduce((best, one) => (one[1] > best[1] ? one : best))[0] as T;
}

/** Brings a track up to date with a detection of it, or starts one. */
export function detected({ object, swatch, colours }: Sighting, shot: Shot, track?: Track): Track {
  const votes = track?.votes ?? { label: new Map(), colour: new Map(), shape: new Map() };
  const steady = {
    ...object,
    label: elect(votes.label, object.label, object.score),
    colour: track?.settledColour ?? elect(votes.colour, object.colour, object.score),
    shape: elect(votes.shape, object.shape, object.score),
  };
  return Object.assign(
    track ?? { foundAs: [] },
    whereabouts(steady, shot, track && expectedSpan(track, shot)),
    {
      swatch,
      // Mixed with the old, so that a hand that passes over it does not become its look.
      colours: colours.map((root, i) => Math.sqrt(0.3 * root ** 2 + 0.7 * (track?.colours[i] ?? root) ** 2)),
      votes,
      hits: (track?.hits ?? 0) + 1,
      bestScore: Math.max(track?.bestScore ?? 0, object.score),
      detectedMs: shot.atMs,
    },
  );
}
