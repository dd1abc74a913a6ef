import type { SeenObject } from "../../../contracts/vision.ts";
import { phrase } from "../../../language/phrases.ts";
import { captionOf, listing } from "../sight/caption.ts";
import type { Asking } from "./asking.ts";
import { labelsIn } from "./reading.ts";

const MOST_TOKENS = 36;

/** The model's sentence, and then whatever has a box and is not in it. For English alone. */
export async function captionWith(
  { picture, model, labels, words, signal }: Omit<Asking, "objects" | "english" | "isEnglish">,
  objects: readonly SeenObject[],
): Promise<string> {
  const question = { text: "Describe the scene in one short sentence.", mostTokens: MOST_TOKENS };
  const sentence = (await model?.write(picture, question, signal))?.text;
  // One that has not ended is cut off in the middle.
  if (!sentence?.endsWith(".")) return captionOf(objects, words);
  const named = labelsIn(sentence, labels, words);
  const isBorneOut = named.every((label) => objects.some((one) => one.label === label));
  const others = objects.filter(({ label }) => !named.includes(label));
  return [
    phrase(words.phrases, isBorneOut ? "written" : "written.unsure", { sentence }),
    ...listing(others, words, "besides", false),
  ].join(" ");
}
