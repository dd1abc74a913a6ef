import { COLOURS, type Colour, type PixelBox, type VisionLanguageModel } from "../../../contracts/vision.ts";
import { grammarOf } from "../../../language/grammar.ts";
import { capital } from "../../../language/lexicon.ts";
import { type Asking, around, CONFIDENT, claim, isSmall, type Subject, theThing, weigh } from "./asking.ts";

export interface Judged {
  colour: Colour;
  isSure: boolean;
}

export async function weighColours(
  asking: Asking,
  model: VisionLanguageModel,
  question: string,
  part?: PixelBox,
): Promise<Judged> {
  const options = Object.fromEntries(COLOURS.map((one) => [one, asking.english.colours[one].map(capital)]));
  const text = `${question} Answer with one word.`;
  const { best, chances } = await weigh(model, asking, { text, part }, options as Record<Colour, string[]>);
  return { colour: best, isSure: chances[best] >= CONFIDENT };
}

/**
 * Pixels are fooled by shadow, lamplight and what shows through a plant, so the model has the last word. The whole
 * picture is read already, and a crop takes a second more, so it looks closely only if the whole leaves doubt.
 */
export async function colourOf(
  asking: Asking,
  { box, label, colour: pixels }: Subject,
  name = label,
): Promise<Judged | undefined> {
  const { model, objects } = asking;
  if (!model) return pixels && { colour: pixels, isSure: true };
  const question = `What color is the ${name ?? "object in the middle"}?`;
  const standsOut = objects.filter((one) => one.label === label).length === 1 && !isSmall(asking, box);
  const whole = standsOut ? await weighColours(asking, model, question) : undefined;
  const isSettled = whole && (whole.isSure || whole.colour === pixels);
  const { colour, isSure } = isSettled ? whole : await weighColours(asking, model, question, around(box));
  return { colour, isSure: pixels ? colour === pixels : isSure };
}

export function colourLine(asking: Asking, { colour, isSure }: Judged, label?: string): string {
  const values = {
    colour: grammarOf(asking.words.phrases).colour(colour),
    thing: label && theThing(asking, label),
  };
  return claim(asking, label ? "colour" : "itsColour", isSure, values);
}
