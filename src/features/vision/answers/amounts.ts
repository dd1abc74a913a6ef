// Whether there is a thing, and how many. The detector is the better judge, and the model settles its doubts.

import type { TrackedObject } from "../../../contracts/sight-topics.ts";
import type { VisionLanguageModel } from "../../../contracts/vision.ts";
import { clamp } from "../../../math/numbers.ts";
import { counted, namesOf, SURE } from "../sight/caption.ts";
import { type Asking, chanceOfSeeing, claim, say, weigh } from "./asking.ts";
import type { Mention } from "./reading.ts";

/** What it counts for, in log odds, that the detector has no box. */
const UNDETECTED = -1.5;
/** A box counts from `sure`, and never below `least`. Between them the model decides. */
const COUNTED = { least: 0.7, sure: 0.95 };
const DIGITS = Object.fromEntries(Array.from({ length: 10 }, (_, digit) => [digit, [`${digit}`]]));

const logOdds = (chance: number): number => clamp(Math.log(chance / (1 - chance)), -6, 6);

/** The surest first. */
export const boxesOf = ({ objects }: Asking, label: string): TrackedObject[] =>
  objects.filter((one) => one.label === label).sort((a, b) => b.score - a.score);

/** The model overlooks small things, so it cannot overrule a sure box. */
export async function presenceOf(
  asking: Asking,
  { label, name }: Mention,
): Promise<{ isThere: boolean; isSure: boolean }> {
  const { model } = asking;
  const [box] = boxesOf(asking, label);
  const detector = box ? logOdds(box.score) - logOdds(SURE) : UNDETECTED;
  if (!model) return { isThere: box !== undefined, isSure: !box || detector >= 0 };
  const own = logOdds(await chanceOfSeeing(model, asking, name));
  const isThere = detector >= 0 || detector + own > 0;
  return { isThere, isSure: own > 0 === isThere && (box !== undefined) === isThere };
}

export async function answerPresence(asking: Asking, mention: Mention): Promise<string> {
  const { isThere, isSure } = await presenceOf(asking, mention);
  return claim(asking, isThere ? "present" : "absent", isSure, {
    thing: counted(mention.name, 1, asking.words),
  });
}

export async function answerCount(asking: Asking, mention: Mention): Promise<string> {
  const { model, words, english } = asking;
  const from = (least: number): number =>
    boxesOf(asking, mention.label).filter(({ score }) => score >= least).length;
  const values = {
    thing: counted(mention.name, 1, words),
    things: namesOf(mention.name, words)[1],
  };
  const said = (count: number, isSure: boolean): string =>
    claim(asking, ["none", "single"][count] ?? "count", isSure, { ...values, count });
  if (!model) return said(from(SURE), from(SURE) === from(0));
  let [least, most] = [from(COUNTED.sure), from(COUNTED.least)];
  if (least === 0) {
    const { isThere, isSure } = await presenceOf(asking, mention);
    if (!isThere) return said(0, isSure);
    [least, most] = [1, most || Infinity];
  }
  const text = `How many ${namesOf(mention.name, english)[1]} are in the image? Answer with a number.`;
  const own = Number((await weigh(model, asking, { text }, DIGITS)).best);
  const count = clamp(own, least, most);
  return said(count, count === own && count <= from(0));
}

/** For what the detector has no label for. The model counts poorly however sure it is, so this is always hedged. */
export async function answerFreeCount(
  asking: Asking,
  model: VisionLanguageModel,
  text: string,
): Promise<string> {
  const { best } = await weigh(model, asking, { text: `${text} Answer with a number.` }, DIGITS);
  return say(asking, "number", { count: best });
}
