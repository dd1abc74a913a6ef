import { z } from "zod";
import { STANDARD_NAMES, STANDARDS } from "./standards.ts";

/** It becomes part of a column's name, which R and JASP must take as it is. */
export const NAME = z
  .string()
  .regex(/^[A-Za-z]\w{0,39}$/, "A name starts with a letter, and has up to 40 letters, digits and _.");

const wording = z.string().trim().min(1).max(2000);
const anchors = {
  /** What the first and the last point mean. */
  low: wording.optional(),
  high: wording.optional(),
  points: z.int().min(2).max(11).optional(),
  /** Offers "not applicable". */
  na: z.boolean().optional(),
};

const ITEM = z.strictObject({
  id: NAME,
  /** Left out, an item with `options` is a choice, and any other a rating. */
  type: z.enum(["rating", "choice", "number", "text"]).optional(),
  text: wording.optional(),
  ...anchors,
  reversed: z.boolean().optional(),
  options: z.array(wording).min(2).max(50).optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  optional: z.boolean().optional(),
  /** Its column in an imported table, if that is not its id. */
  column: wording.optional(),
});

const SHAPE = z.strictObject({
  title: wording.optional(),
  instructions: wording.optional(),
  /** `start` and `end` are asked once, and `trial` after every trial. */
  when: z.enum(["start", "trial", "end"]).default("trial"),
  standard: z.enum(STANDARD_NAMES).optional(),
  /** A standard's items in order. Their wording is not Rapport's to ship. */
  wording: z.array(wording).max(200).optional(),
  /** The standard's anchors are shown the other way round. Its scores keep their published direction. */
  flipped: z.boolean().optional(),
  ...anchors,
  /** The words of each point in order, for a table that has words in place of numbers. */
  labels: z.array(wording).min(2).max(11).optional(),
  items: z.array(ITEM).max(200).optional(),
  /** Each is the mean of these ratings. */
  scales: z.record(NAME, z.array(NAME).min(1).max(200)).optional(),
});

export type Questionnaire = z.output<typeof SHAPE>;

interface Asked {
  id: string;
  /** Absent in a pair of opposites, and where the lab has not supplied a standard's wording. */
  text?: string;
  optional: boolean;
  column?: string;
}

/** An item with every default filled in. A rating's answer runs from 1 at `low` to `points` at `high`. */
export type Item = Asked &
  (
    | { type: "rating"; points: number; low?: string; high?: string; na: boolean; reversed: boolean }
    | { type: "choice"; options: string[] }
    | { type: "number"; min?: number; max?: number }
    | { type: "text" }
  );

/** As given, before any reversing. Null is "not applicable", and an unanswered item is absent. */
export type Answers = Record<string, number | string | null>;

export const MOST_ANSWER_LETTERS = 10_000;

/** A standard's items are q1, q2 and so on, and come before the lab's own. */
export function itemsOf(questionnaire: Questionnaire): Item[] {
  const { flipped = false, wording = [] } = questionnaire;
  const standard = questionnaire.standard && STANDARDS[questionnaire.standard];
  const [first, last] = flipped ? [standard?.high, standard?.low] : [standard?.low, standard?.high];
  const { points = 7, low = first, high = last, na = standard?.na ?? false } = questionnaire;
  const published = Array.from({ length: standard?.items ?? 0 }, (_, index): Item => {
    const reversed = standard?.reversed.includes(index + 1) !== flipped;
    const [id, text] = [`q${index + 1}`, wording[index]];
    return { id, text, optional: false, type: "rating", points, low, high, na, reversed };
  });
  const own = (questionnaire.items ?? []).map((item): Item => {
    const { id, text, column, options = [], type = item.options ? "choice" : "rating" } = item;
    const asked = { id, text, column, optional: item.optional ?? type === "text" };
    if (type === "choice") return { ...asked, type, options };
    if (type === "number") return { ...asked, type, min: item.min, max: item.max };
    if (type === "text") return { ...asked, type };
    const ends = { low: item.low ?? low, high: item.high ?? high };
    return {
      ...asked,
      type,
      ...ends,
      points: item.points ?? points,
      na: item.na ?? na,
      reversed: !!item.reversed,
    };
  });
  return [...published, ...own];
}

/** The ids of each scale's items. */
export function scalesOf({ standard, scales }: Questionnaire): Record<string, string[]> {
  const published = Object.entries(standard ? STANDARDS[standard].scales : {});
  return {
    ...Object.fromEntries(published.map(([name, numbers]) => [name, numbers.map((number) => `q${number}`)])),
    ...scales,
  };
}

function check(questionnaire: Questionnaire, context: z.RefinementCtx): void {
  const refuse = (path: PropertyKey[], message: string) =>
    context.addIssue({ code: "custom", path, message });
  const { standard, wording, flipped, labels, points = 7, items: own = [], scales = {} } = questionnaire;
  const items = itemsOf(questionnaire);
  const published = items.length - own.length;
  if (items.length === 0) refuse([], "This questionnaire asks nothing. Give it items, or a standard.");
  if (!standard && (wording || flipped))
    refuse(
      [wording ? "wording" : "flipped"],
      "This is for a standard. Name one, or word each item by its text.",
    );
  if (standard && wording && wording.length !== published)
    refuse(
      ["wording"],
      `${standard} has ${published} items, and ${wording.length} are worded. Give each, in order.`,
    );
  if (standard && points !== 7) refuse(["points"], `${standard} is answered on 7 points. Remove this.`);
  if (labels && labels.length !== points)
    refuse(["labels"], `There are ${points} points and ${labels.length} labels. Give one for each.`);
  for (const [index, item] of items.slice(published).entries()) {
    const place = ["items", index];
    const isTaken =
      items.findIndex(({ id }) => id.toLowerCase() === item.id.toLowerCase()) < published + index;
    if (isTaken || item.id in scalesOf(questionnaire))
      refuse([...place, "id"], `"${item.id}" already names an item or a scale. Rename it.`);
    if (item.text === undefined && !(item.type === "rating" && item.low && item.high))
      refuse(place, "This item has no words. Give it a text, or a low and a high.");
    if (item.type === "choice" && new Set(item.options).size < Math.max(2, item.options.length))
      refuse(place, "A choice needs two or more options, all different. List them.");
    if (item.type === "number" && (item.min ?? -Infinity) > (item.max ?? Infinity))
      refuse(place, "Its min is above its max. Swap them.");
  }
  for (const [name, ids] of Object.entries(scales)) {
    const rated = ids.map((id) =>
      items.filter((item) => item.type === "rating").find((item) => item.id === id),
    );
    const stray = rated.indexOf(undefined);
    if (stray >= 0) refuse(["scales", name, stray], `"${ids[stray]}" is no rating here. Use the id of one.`);
    else if (new Set(ids).size < ids.length) refuse(["scales", name], "An item is listed twice. Keep one.");
    else if (new Set(rated.map((item) => item?.points)).size > 1)
      refuse(["scales", name], "These items have different numbers of points. Make a scale of each kind.");
  }
}

/** The study file's `questionnaires`, by name, in the order in which they are asked. */
export const QUESTIONNAIRES = z.record(NAME, SHAPE.superRefine(check)).default({});

export type Questionnaires = z.output<typeof QUESTIONNAIRES>;

export function answerSchema(item: Item): z.ZodType<Answers[string]> {
  if (item.type === "text") return z.string().max(MOST_ANSWER_LETTERS);
  if (item.type === "choice") return z.enum(item.options);
  if (item.type === "number")
    return z
      .number()
      .min(item.min ?? -1e12)
      .max(item.max ?? 1e12);
  const rating = z.int().min(1).max(item.points);
  return item.na ? rating.nullable() : rating;
}

/** What a page may send for a questionnaire. */
export function answersSchema(questionnaire: Questionnaire): z.ZodType<Answers> {
  const fields = itemsOf(questionnaire).map((item) => {
    const answer = answerSchema(item);
    return [item.id, item.optional ? answer.optional() : answer];
  });
  return z.strictObject(Object.fromEntries(fields)) as z.ZodType<Answers>;
}
