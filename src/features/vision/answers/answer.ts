import type { Colour, VisionLanguageModel } from "../../../contracts/vision.ts";
import { counted, listing } from "../sight/caption.ts";
import { answerCount, answerFreeCount, answerPresence, boxesOf, presenceOf } from "./amounts.ts";
import { type Asking, around, CONFIDENT, claim, type Subject, say, weigh, YES_OR_NO } from "./asking.ts";
import { colourLine, colourOf, weighColours } from "./colours.ts";
import { answerIdentity, answerObstacle } from "./naming.ts";
import type { Reading } from "./reading.ts";
import { answerRelation, meantBy } from "./sides.ts";

export interface Answer {
  account: string;
  /** The thing that it was about, and the colour that the model gave that. */
  about?: Subject;
  colour?: Colour;
}

const MOST_TOKENS = 32;
/** A sentence is hedged if one of its tokens was less likely than this. */
const FLUENT = 0.25;

/** Below this belief that a thing is there, the model is not asked to describe it. */
const ABSENT = 0.15;

async function answerFreely(asking: Asking, model: VisionLanguageModel, reading: Reading): Promise<string> {
  const { picture, subject, signal } = asking;
  const { kind, text, mentions, cues, sides, rest } = reading;
  if (kind === "count") return answerFreeCount(asking, model, text);
  // "What does the label say?" may be about what is looked at, but a question that names other things is not.
  const isAboutSubject =
    cues.includes("pointing") ||
    (mentions.length > 0 && mentions.every(({ label }) => label === subject?.label));
  const part = subject && isAboutSubject ? around(subject.box) : undefined;
  if (kind === "colour") {
    const there = `Is there a ${rest.join(" ")} in the image? Answer yes or no.`;
    const isNamed = mentions.length === 0 && rest.length > 0 && !part;
    if (isNamed && (await weigh(model, asking, { text: there }, YES_OR_NO)).chances.yes < ABSENT)
      return say(asking, "notSeen");
    return colourLine(asking, await weighColours(asking, model, text, part));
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

export async function answer(asking: Asking, reading: Reading): Promise<Answer> {
  const { model, subject, words } = asking;
  const { kind, mentions, cues, sides, rest } = reading;
  const [first] = mentions;
  const about = first ? meantBy(asking, first.label, sides[0]) : subject;
  const isSimple = rest.length === 0 && mentions.length <= 1;

  if (kind === "obstacle") return { account: await answerObstacle(asking) };
  if (kind === "identity") return { account: await answerIdentity(asking, subject), about };
  if (kind === "presence" && first) return { account: await answerPresence(asking, first), about };
  if (kind === "count" && first && isSimple && sides.length === 0)
    return { account: await answerCount(asking, first) };
  const relation = kind === "relation" && answerRelation(asking, reading);
  if (relation) return { account: relation };
  const judged = kind === "colour" && isSimple && about && (await colourOf(asking, about, first?.name));
  if (judged)
    return { account: colourLine(asking, judged, first?.name), about, colour: model && judged.colour };

  // The model would describe a thing that is not there.
  const unboxed = mentions.filter(({ label }) => boxesOf(asking, label).length === 0);
  for (const mention of cues.includes("or") ? [] : unboxed) {
    const { isThere, isSure } = await presenceOf(asking, mention);
    if (!isThere)
      return { account: claim(asking, "unseen", isSure, { thing: counted(mention.name, 1, words) }) };
  }
  if (model && asking.isEnglish) return { account: await answerFreely(asking, model, reading) };
  const excuse = say(asking, model ? "onlyInEnglish" : "noModel");
  return { account: [excuse, ...listing(asking.objects, words, "detected", false)].join(" ") };
}
