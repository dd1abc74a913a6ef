// Left, right, above and below, as the camera sees them. Boxes tell these, and a small model only guesses.

import type { TrackedObject } from "../../../contracts/sight-topics.ts";
import type { PixelBox } from "../../../contracts/vision.ts";
import { areaOf, centreOf } from "../../../world/boxes.ts";
import { SURE } from "../sight/caption.ts";
import type { Side } from "../words.ts";
import { boxesOf } from "./amounts.ts";
import { type Asking, claim, say, theThing } from "./asking.ts";
import type { Reading } from "./reading.ts";

const OPPOSITE: Record<Side, Side> = { left: "right", right: "left", above: "below", below: "above" };
/** Middles that are nearer than this, as a share of the view, leave doubt. */
const CLEAR = 0.05;

/** How far a box lies towards a side, as a share of the view. */
function towards({ picture }: Asking, side: Side, box: PixelBox): number {
  const [x, y] = centreOf(box);
  const share = side === "left" || side === "right" ? x / picture.width : y / picture.height;
  return side === "left" || side === "above" ? -share : share;
}

/** The one that somebody would mean by "the cup", or by "the cup on the left". */
export function meantBy(asking: Asking, label: string, side?: Side): TrackedObject | undefined {
  const all = boxesOf(asking, label);
  const sure = all.filter(({ score }) => score >= SURE);
  const looked = side ? undefined : all.find(({ id }) => id === asking.subject?.id);
  const merit = (one: TrackedObject): number => (side ? towards(asking, side, one.box) : areaOf(one.box));
  return looked ?? sure.sort((a, b) => merit(b) - merit(a))[0] ?? all[0];
}

/** How one thing lies to another, or to the middle of the view. Nothing, unless each has a box. */
export function answerRelation(asking: Asking, { mentions, cues, sides, rest }: Reading): string | undefined {
  const things = mentions.map(({ label }) => meantBy(asking, label));
  const [thing, other] = things;
  const [name, otherName] = mentions.map((one) => theThing(asking, one.name));
  const [asked] = sides;
  if (!thing || !asked || things.includes(undefined)) return undefined;
  const { width, height } = asking.picture;
  const lead =
    towards(asking, asked, thing.box) - towards(asking, asked, other?.box ?? [0, 0, width, height]);
  const isSure = Math.abs(lead) >= CLEAR && Math.min(thing.score, other?.score ?? 1) >= SURE;
  const side = lead > 0 ? asked : OPPOSITE[asked];
  const line = claim(asking, "relation", isSure, {
    thing: name,
    side: say(asking, other ? side : `${side}.ofView`, { other: otherName }),
  });
  // Words that were not understood may turn the question round, and the fact alone is then the safe answer.
  if (cues.includes("what") || sides.length > 1 || rest.length > 0 || !isSure) return line;
  return `${say(asking, lead > 0 ? "yes" : "no")} ${line}`;
}
