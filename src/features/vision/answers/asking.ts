import type { TrackedObject } from "../../../contracts/sight-topics.ts";
import type { Picture, PixelBox, VisionLanguageModel } from "../../../contracts/vision.ts";
import { grammarOf } from "../../../language/grammar.ts";
import { phrase, type Values } from "../../../language/phrases.ts";
import { sum } from "../../../math/numbers.ts";
import { areaOf } from "../../../world/boxes.ts";
import { counted, namesOf } from "../sight/caption.ts";
import type { VisionWords } from "../words.ts";

/** A thing that a question is about. One that the detector missed has only a box. */
export type Subject = Pick<TrackedObject, "box"> &
  Partial<Pick<TrackedObject, "id" | "label" | "score" | "colour" | "name">>;

/** What one question is answered from. */
export interface Asking {
  picture: Picture;
  objects: readonly TrackedObject[];
  /** All that the detector can give. */
  labels: readonly string[];
  /** What was named apart from the question, or looked at. */
  subject?: Subject;
  /** Nothing, if there is none or it cannot be had. */
  model: VisionLanguageModel | undefined;
  /** Of the language being spoken. */
  words: VisionWords;
  /** The model knows no other language. */
  english: VisionWords;
  isEnglish: boolean;
  signal: AbortSignal;
}

/** An answer that holds less of the model's belief than this is hedged. */
export const CONFIDENT = 0.6;

export const say = ({ words }: Asking, key: string, values?: Values): string =>
  phrase(words.phrases, key, values);

/** The phrase of this key, or its hedged twin. */
export const claim = (asking: Asking, key: string, isSure: boolean, values?: Values): string =>
  say(asking, isSure ? key : `${key}.unsure`, values);

/** "the cup" */
export const theThing = ({ words }: Asking, label: string): string =>
  phrase(words.phrases, "the", { thing: grammarOf(words.phrases).shaped(namesOf(label, words)[0]) });

/** The model's belief in each option, out of 1 among them, and how much of its whole belief they `cover`. */
export async function weigh<T extends string>(
  model: VisionLanguageModel,
  { picture, signal }: Asking,
  question: { text: string; opening?: string; part?: PixelBox },
  options: Readonly<Record<T, readonly string[]>>,
): Promise<{ chances: Record<T, number>; best: T; cover: number }> {
  const entries = Object.entries<readonly string[]>(options);
  const scores = await model.score(
    picture,
    { ...question, answers: entries.flatMap(([, all]) => all) },
    signal,
  );
  const cover = sum(scores);
  const shares = entries.map(
    ([key, all]) => [key, sum(scores.splice(0, all.length)) / (cover || 1)] as const,
  );
  const [best] = shares.reduce((most, one) => (one[1] > most[1] ? one : most));
  return { chances: Object.fromEntries(shares) as Record<T, number>, best: best as T, cover };
}

export const YES_OR_NO = { yes: ["Yes"], no: ["No"] };

/** The model's belief that a thing of this English name is in the picture, or in a part of it. */
export async function chanceOfSeeing(
  model: VisionLanguageModel,
  asking: Asking,
  name: string,
  part?: PixelBox,
): Promise<number> {
  const text = `Is there ${counted(name, 1, asking.english)} in the image? Answer yes or no.`;
  return (await weigh(model, asking, { text, part }, YES_OR_NO)).chances.yes;
}

/** Whether the model would overlook it in the whole picture, which it reads as a few dozen tokens. */
export const isSmall = ({ picture }: Asking, box: PixelBox): boolean =>
  areaOf(box) < 0.02 * picture.width * picture.height;

/** A box with a little of its surroundings, and near enough to a square that stretching it to one does little harm. */
export function around([x, y, width, height]: PixelBox): PixelBox {
  const [across, down] = [1.15 * Math.max(width, height / 2), 1.15 * Math.max(height, width / 2)];
  return [x + (width - across) / 2, y + (height - down) / 2, across, down];
}
