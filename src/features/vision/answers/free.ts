// Questions that the detector cannot answer go to the model in the person's own words, which must be English.

import type { PixelBox, VisionLanguageModel } from "../../../contracts/vision.ts";
import { widened } from "../../../world/boxes.ts";
import { answerFreeCount } from "./amounts.ts";
import {
  type Asking,
  around,
  CONFIDENT,
  chanceOfSeeing,
  claim,
  isSmall,
  say,
  weigh,
  YES_OR_NO,
} from "./asking.ts";
import { colourLine, weighColours } from "./colours.ts";
import type { Reading } from "./reading.ts";
import { meantBy } from "./sides.ts";

const MOST_TOKENS = 32;
/** A sentence is hedged if one of its tokens was less likely than this. */
const FLUENT = 0.25;
/** Below this belief that a thing is there, the model is not asked to describe it. */
const ABSENT = 0.04;

/** The part of the picture that a question is about, or nothing for the whole. */
async function partFor(
  asking: Asking,
  model: VisionLanguageModel,
  reading: Reading,
): Promise<PixelBox | undefined> {
  const { subject } = asking;
  const { kind, text, mentions, cues } = reading;
  const [first, ...others] = mentions;
  if (others.length > 0) return undefined;
  if (first) {
    const thing = meantBy(asking, first.label);
    if (thing && thing.id === subject?.id && cues.includes("pointing")) return around(thing.box);
    return thing && isSmall(asking, thing.box) ? around(widened(thing.box, 0.5)) : undefined;
  }
  const part = subject && around(subject.box);
  if (!part || cues.includes("pointing")) return part;
  // "The label" may be on what is looked at, and "the door" is not.
  const [, noun] = (kind === "free" && /\bthe (\w+)/i.exec(text)) || [];
  return noun && (await chanceOfSeeing(model, asking, noun, part)) > 0.5 ? part : undefined;
}

export async function answerFreely(
  asking: Asking,
  model: VisionLanguageModel,
  reading: Reading,
): Promise<string> {
  const { picture, signal } = asking;
  const { kind, text, mentions, cues, sides, rest } = reading;
  if (kind === "count") return answerFreeCount(asking, model, text);
  const part = await partFor(asking, model, reading);
  if (kind === "colour") {
    const isNamed = mentions.length === 0 && rest.length > 0 && !part;
    if (isNamed && (await chanceOfSeeing(model, asking, rest.join(" "))) < ABSENT)
      return say(asking, "notSeen");
    // With no box, there are no pixels to bear it out.
    return colourLine(asking, { ...(await weighColours(asking, model, text, part)), isSure: false });
  }
  // It often mistakes left for right.
  const isGuess = sides.length > 0;
  if (!cues.includes("what")) {
    const { best, chances, cover } = await weigh(model, asking, { text, part }, YES_OR_NO);
    if (cover > 0.5) return claim(asking, best, !isGuess && chances[best] >= (1 + CONFIDENT) / 2);
  }
  const written = await model.write(picture, { text, part, mostTokens: MOST_TOKENS }, signal);
  if (!written.text) return say(asking, "unanswered");
  const sentence = written.text.replace(/(?<![.!?]["']?)$/, ".");
  return claim(asking, "written", !isGuess && written.chance >= FLUENT, { sentence });
}
