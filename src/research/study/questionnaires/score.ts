import { InputError } from "../../../core/errors.ts";
import { mean } from "../../../math/numbers.ts";
import { designOf } from "../../stats/design.ts";
import { type Note, type Noted, noteOf } from "../../stats/notes.ts";
import { cronbach } from "../../stats/reliability.ts";
import { type Answers, itemsOf, type Questionnaire, scalesOf } from "./schema.ts";

/** One filling-in of a questionnaire. `who` names it in the notes. */
export interface Response {
  who: string;
  values: Answers;
}

/** The ratings that were given, with the reversed ones turned round. */
function keyed(questionnaire: Questionnaire, answers: Answers): Map<string, number> {
  return new Map(
    itemsOf(questionnaire).flatMap((item) => {
      const given = answers[item.id];
      if (item.type !== "rating" || typeof given !== "number") return [];
      return [[item.id, item.reversed ? item.points + 1 - given : given] as const];
    }),
  );
}

/** Each scale is the mean of its answered items, which is PSSUQ's own rule. */
export function score(questionnaire: Questionnaire, answers: Answers): Record<string, number | null> {
  const ratings = keyed(questionnaire, answers);
  return Object.fromEntries(
    Object.entries(scalesOf(questionnaire)).map(([scale, ids]) => {
      const given = ids.flatMap((id) => ratings.get(id) ?? []);
      return [scale, given.length > 0 ? mean(given) : null];
    }),
  );
}

export interface Reliability {
  scale: string;
  items: number;
  /** The responses that have every item. */
  n: number;
  alpha: number;
  ci95?: [number, number];
}

/** Cronbach's alpha of each scale that has several items, with each response as a case. */
export function reliabilityOf(
  questionnaire: Questionnaire,
  responses: readonly Response[],
): Noted<Reliability[]> {
  const rated = responses.map(({ who, values }) => ({ who, ratings: keyed(questionnaire, values) }));
  const notes: Note[] = [];
  const result = Object.entries(scalesOf(questionnaire))
    .filter(([, ids]) => ids.length > 1)
    .map(([scale, ids]): Reliability => {
      const [whole, partial] = [true, false].map((isWhole) =>
        rated.filter(({ ratings }) => ids.every((id) => ratings.has(id)) === isWhole),
      ) as [typeof rated, typeof rated];
      const lacking = partial.map(
        ({ who, ratings }) => `${who} (${ids.filter((id) => ratings.has(id)).length} of ${ids.length})`,
      );
      notes.push(...noteOf("missing", `${scale}: scored on fewer items, and left out of alpha`, lacking));
      const observations = whole.flatMap(({ who, ratings }, index) =>
        ids.map((id) => ({ place: who, subject: `${index}`, within: [id], value: ratings.get(id) })),
      );
      const sizes = { scale, items: ids.length, n: whole.length };
      try {
        const found = cronbach(designOf({ measure: scale, within: ["item"], observations }).result);
        notes.push(...found.notes.map((note) => ({ ...note, text: `${scale}: ${note.text}` })));
        return { ...sizes, alpha: found.result.alpha, ci95: found.result.ci95 };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        notes.push({ kind: "missing", text: `${scale}: alpha needs two responses with every item.` });
        return { ...sizes, alpha: Number.NaN };
      }
    });
  return { result, notes };
}
