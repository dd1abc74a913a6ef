// What a thing is. The model names it from its crop, and so knows more than the detector's labels.

import type { PixelBox } from "../../../contracts/vision.ts";
import { grammarOf } from "../../../language/grammar.ts";
import { wordsOf } from "../../../language/text.ts";
import { sharedArea } from "../../../world/boxes.ts";
import { counted, SURE } from "../sight/caption.ts";
import { type Asking, around, claim, type Subject, say, weigh, YES_OR_NO } from "./asking.ts";
import { labelsIn } from "./reading.ts";

const MOST_TOKENS = 6;
/** The floor just ahead of a robot, as shares of its view. */
const AHEAD: PixelBox = [0.2, 0.35, 0.6, 0.65];

async function nameIn({ model, picture, signal }: Asking, part: PixelBox | undefined) {
  const text = "What is the main object in this image? Answer with its name only.";
  const written = await model?.write(picture, { text, part, mostTokens: MOST_TOKENS }, signal);
  const name = wordsOf(written?.text ?? "")
    .join(" ")
    .replace(/^(?:an?|the) /, "");
  return name || undefined;
}

/** "a bucket", or the English word as such where the language has none for it. */
function aThing(asking: Asking, name: string): string {
  const isKnown = asking.isEnglish || grammarOf(asking.words.phrases).plural(name) !== undefined;
  return isKnown ? counted(name, 1, asking.words) : say(asking, "inEnglish", { name });
}

/** Says `key` of a thing, or of whatever the picture mostly shows. */
export async function answerIdentity(
  asking: Asking,
  subject: Subject | undefined,
  key = "identity",
): Promise<string> {
  const { model, labels, english } = asking;
  const { label, score = 0, name: taught } = subject ?? {};
  if (taught) return say(asking, "taught", { name: taught });
  const part = subject && around(subject.box);
  const name = await nameIn(asking, part);
  if (!model || !name)
    return label
      ? claim(asking, key, score >= SURE, { thing: aThing(asking, label) })
      : say(asking, "unnamed");
  if (!label) return claim(asking, key, false, { thing: aThing(asking, name) });
  const agreed = claim(asking, key, true, { thing: aThing(asking, label) });
  if (labelsIn(name, labels, english).includes(label)) return agreed;
  // It may only have another word for the same thing.
  const text = `Is the main object in this image ${counted(label, 1, english)}? Answer yes or no.`;
  if ((await weigh(model, asking, { text, part }, YES_OR_NO)).best === "yes") return agreed;
  return claim(asking, key, false, {
    thing: say(asking, "either", { thing: aThing(asking, name), other: aThing(asking, label) }),
  });
}

export function answerObstacle(asking: Asking): Promise<string> {
  const { width, height } = asking.picture;
  const ahead: PixelBox = [AHEAD[0] * width, AHEAD[1] * height, AHEAD[2] * width, AHEAD[3] * height];
  const [most] = asking.objects.toSorted((a, b) => sharedArea(b.box, ahead) - sharedArea(a.box, ahead));
  const isInWay = most && sharedArea(most.box, ahead) > (ahead[2] * ahead[3]) / 5;
  return answerIdentity(asking, isInWay ? most : { box: ahead }, "obstacle");
}
