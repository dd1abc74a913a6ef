import type { ViewQuestion } from "../../../contracts/sight.ts";
import type { TrackedObject } from "../../../contracts/sight-topics.ts";
import type { Frame, Picture, PixelBox } from "../../../contracts/vision.ts";
import { overlap } from "../../../world/boxes.ts";
import { hasChanged, thumbnailOf } from "../sight/motion.ts";
import type { Swatch } from "../sight/swatch.ts";
import { cropped, isWithin } from "../windows.ts";
import { type Answer, answer } from "./answer.ts";
import type { Asking, Subject } from "./asking.ts";
import { type Reading, readQuestions } from "./reading.ts";

/** A frame that has been looked at closely. */
export interface Still {
  picture: Picture;
  objects: TrackedObject[];
}

/** A change too faint to notice is still seen within this time. */
const KEPT_MS = 60_000;
/** The side of what is taken to be looked at where there is no box, as a share of the view's width. */
const GLANCE = 0.25;
const MOST_QUESTIONS = 3;

/** Keeps each camera's last close look while its view stays the same, since the model knows that very picture. */
export function createStills() {
  const kept = new Map<string, Still & { thumbnail: Swatch; atMs: number }>();
  return async (
    { camera, picture }: Frame,
    atMs: number,
    look: () => Promise<TrackedObject[]>,
  ): Promise<Still> => {
    const [old, thumbnail] = [kept.get(camera), thumbnailOf(picture)];
    const isSameSize = old?.picture.width === picture.width && old.picture.height === picture.height;
    if (isSameSize && atMs - old.atMs < KEPT_MS && !hasChanged(old.thumbnail, thumbnail)) return old;
    const still = { picture, objects: await look(), thumbnail, atMs };
    kept.set(camera, still);
    return still;
  };
}

function subjectOf(
  { picture: { width, height }, objects }: Still,
  { thing, point }: ViewQuestion,
): Subject | undefined {
  if (thing) {
    const [x, y, across, down] = thing.box;
    const box: PixelBox = [x * width, y * height, across * width, down * height];
    return (
      objects.find(({ id }) => id === thing.id) ??
      objects.find((one) => overlap(one.box, box) > 0.7) ?? { ...thing, box }
    );
  }
  const side = GLANCE * width;
  return point && { box: [point[0] * width - side / 2, point[1] * height - side / 2, side, side] };
}

/** Answers each question in a turn's words. */
export async function answerAll(
  still: Still,
  question: ViewQuestion,
  means: Omit<Asking, "picture" | "objects" | "subject">,
): Promise<Answer[]> {
  const { text, window = [0, 0, still.picture.width, still.picture.height] } = question;
  const moved = <T extends Subject>(one: T): T => ({
    ...one,
    box: [one.box[0] - window[0], one.box[1] - window[1], one.box[2], one.box[3]],
  });
  const picture = cropped(still.picture, window);
  const objects = still.objects.filter(({ box }) => isWithin(window, box)).map(moved);
  const given = subjectOf(still, question);
  let subject = given && isWithin(window, given.box) ? moved(given) : undefined;
  const answers: Answer[] = [];
  for (const reading of readQuestions(text, means.labels, means.words).slice(0, MOST_QUESTIONS)) {
    const cues: Reading["cues"] = question.isAboutThing ? [...reading.cues, "pointing"] : reading.cues;
    const one = await answer({ ...means, picture, objects, subject }, { ...reading, cues });
    subject = one.about ?? subject;
    answers.push(one);
  }
  return answers;
}
