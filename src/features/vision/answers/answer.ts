import type { Colour } from "../../../contracts/vision.ts";
import { counted, listing } from "../sight/caption.ts";
import { answerCount, answerPresence, boxesOf, presenceOf } from "./amounts.ts";
import { type Asking, claim, type Subject, say } from "./asking.ts";
import { colourLine, colourOf } from "./colours.ts";
import { answerFreely } from "./free.ts";
import { answerIdentity, answerObstacle } from "./naming.ts";
import type { Reading } from "./reading.ts";
import { answerRelation, meantBy } from "./sides.ts";

export interface Answer {
  account: string;
  /** The thing that it was about, and the colour that the model gave that. */
  about?: Subject;
  colour?: Colour;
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
