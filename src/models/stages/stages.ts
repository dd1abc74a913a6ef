import { z } from "zod";
import type {
  Captioner,
  Detail,
  Detection,
  Finder,
  ObjectDetector,
  Picture,
  SeenObject,
  Segmenter,
} from "../../contracts/vision.ts";
import { InputError } from "../../core/errors.ts";
import { clipped } from "../../world/boxes.ts";

export interface Stages {
  detector: ObjectDetector;
  segmenter: Segmenter;
  captioner: Captioner;
  finder: Finder;
}

export type Question = { picture: Picture } & (
  | { stage: "detector"; detail: Detail }
  | { stage: "segmenter"; objects: readonly Detection[] }
  | { stage: "captioner"; objects: readonly SeenObject[] }
  | { stage: "finder"; objects: readonly SeenObject[]; name: string }
);

/** A way to a user's own stage. `where` names it in errors, and so holds no secret. */
export interface StageLink {
  where: string;
  ask(question: Question, signal: AbortSignal): Promise<unknown>;
}

/** Each object costs the tracker time in every frame. */
const MOST_OBJECTS = 100;
const MOST_CELLS_ALONG = 256;

const label = z.string().trim().min(1).max(100);
const share = z.number().min(0).max(1);
const length = z.number().min(0);
const along = z.int().min(1).max(MOST_CELLS_ALONG);
const FOUND = z.object({
  objects: z.array(z.object({ label, score: share, box: z.tuple([z.number(), z.number(), length, length]) })),
  labels: z.array(label).optional(),
});
const MASK = z
  .object({
    columns: along,
    rows: along,
    // Checked as a whole, which is far quicker than a schema for each cell.
    cells: z
      .custom<ArrayLike<number>>(
        (cells) => Array.isArray(cells) || cells instanceof Float32Array,
        "must be a list",
      )
      .transform((cells) => new Float32Array(cells))
      .refine((cells) => cells.every((cell) => cell >= 0 && cell <= 1), "must hold numbers from 0 to 1"),
  })
  .refine(({ columns, rows, cells }) => cells.length === columns * rows, "must have columns × rows cells");
const CAPTION = z.object({ caption: z.string().trim().max(2000) });

/** Every stage, on one link. Whatever comes back is checked, since the rest of the path trusts its stages. */
export function stagesOn({ where, ask }: StageLink): Stages {
  const labels: string[] = [];

  async function answer<T>(question: Question, shape: z.ZodType<T>, signal: AbortSignal): Promise<T> {
    const { data, error } = shape.safeParse(await ask(question, signal));
    if (!error) return data;
    const { path, message } = error.issues[0] as z.core.$ZodIssue;
    throw new InputError(
      `The ${question.stage} at ${where} gave an answer that does not fit (${path.join(".") || "the whole"}: ${message}). See docs/vision.md.`,
    );
  }

  function surest(objects: Detection[], { width, height }: Picture): Detection[] {
    return objects
      .map((object) => ({ ...object, box: clipped(object.box, [0, 0, width, height]) }))
      .filter(({ box }) => box[2] >= 1 && box[3] >= 1)
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_OBJECTS);
  }

  return {
    detector: {
      labels,
      async detect(picture, detail, signal) {
        const found = await answer({ stage: "detector", picture, detail }, FOUND, signal);
        const known = new Set([...labels, ...(found.labels ?? []), ...found.objects.map((one) => one.label)]);
        labels.splice(0, Infinity, ...known);
        return surest(found.objects, picture);
      },
    },
    segmenter: {
      async segment(picture, objects, signal) {
        if (objects.length === 0) return [];
        const shape = z.object({ masks: z.array(MASK).length(objects.length) });
        const { masks } = await answer({ stage: "segmenter", picture, objects }, shape, signal);
        return objects.map((object, i) => ({
          ...object,
          mask: { ...(masks[i] as z.output<typeof MASK>), box: object.box },
        }));
      },
    },
    captioner: {
      caption: async (picture, objects, signal) =>
        (await answer({ stage: "captioner", picture, objects }, CAPTION, signal)).caption,
    },
    finder: {
      find: async (picture, objects, name, signal) =>
        surest((await answer({ stage: "finder", picture, objects, name }, FOUND, signal)).objects, picture),
    },
  };
}
