import { InputError } from "../../../core/errors.ts";
import { mean } from "../../../math/numbers.ts";
import { ANALYSES } from "../../stats/analyses.ts";
import { describe } from "../../stats/descriptives.ts";
import { cellsOf, type Dataset, designOf, factorsOf, placed } from "../../stats/design.ts";
import { type Note, noteOf } from "../../stats/notes.ts";
import type { Study } from "../file.ts";
import { placeOf, type Row } from "./rows.ts";
import { type Analysis, PHASE } from "./schema.ts";
import { factorsIn, variableOf } from "./variables.ts";

/** One value for each participant in one combination of levels. */
export interface Cell extends ReturnType<typeof describe> {
  cell: string;
  missing: number;
  values: number[];
}

export type Line = Record<string, unknown>;

export interface Outcome {
  analysis: Analysis;
  described: { measure: string; cells: Cell[] }[];
  /** Absent if the test could not be run. A note then says why. */
  result?: Line[];
  effects?: Line[];
  posthoc?: Line[];
  notes: Note[];
}

function datasetOf(study: Study, rows: readonly Row[], analysis: Analysis, measure: string): Dataset {
  const { between, within, where } = analysis;
  const isPhased = within.includes(PHASE) || PHASE in where;
  const isOnce = variableOf(study, measure)?.once ?? false;
  // A row whose level is not known stays, with no value, so that it is reported.
  const fits = ({ levels }: Row, orUnknown: boolean): boolean =>
    Object.entries(where).every(([name, wanted]) =>
      levels[name] === undefined ? orUnknown : [wanted].flat().includes(levels[name]),
    );
  const observations = rows
    .filter(
      (row) =>
        !row.excluded && !row.trial === isOnce && (row.phase !== "whole") === isPhased && fits(row, true),
    )
    .map((row) => {
      const value = row.values[measure];
      return {
        place: placeOf(row),
        subject: row.participant,
        group: between && row.levels[between],
        within: within.map((name) => row.levels[name]),
        value: typeof value === "number" && fits(row, false) ? value : undefined,
      };
    });
  return { measure, group: between, within, observations };
}

/** A participant's trials in one cell are averaged, so that n counts people. */
function cellsIn(dataset: Dataset): Cell[] {
  const { result: observations } = placed(dataset);
  const { between, within } = factorsOf({ ...dataset, observations });
  const byCell = Map.groupBy(observations, (one) =>
    JSON.stringify([...(between ? [one.group] : []), ...one.within]),
  );
  return cellsOf(between ? [between, ...within] : within).map((cell) => {
    const people = [
      ...Map.groupBy(byCell.get(JSON.stringify(cell)) ?? [], ({ subject }) => subject).values(),
    ];
    const known = people
      .map((own) => own.flatMap(({ value }) => value ?? []))
      .filter((some) => some.length > 0);
    const values = known.map(mean);
    return {
      cell: cell.join(", ") || "All",
      missing: people.length - values.length,
      values,
      ...describe(values),
    };
  });
}

/** A MANOVA's measures are the conditions of one dataset. */
const joined = (datasets: readonly Dataset[]): Dataset => ({
  measure: "the measures",
  group: datasets[0]?.group,
  within: ["measure"],
  observations: datasets.flatMap(({ measure, observations }) =>
    observations.map((one) => ({ ...one, within: [measure] })),
  ),
});

function tested(
  { test, sums }: Analysis,
  datasets: Dataset[],
  seed: number,
): Omit<Outcome, "analysis" | "described"> {
  if (test !== "manova") return ANALYSES[test](datasets, { seed, sums });
  const { result, notes } = ANALYSES.manova([joined(datasets)]);
  return { result: Object.entries(result).map(([statistic, figures]) => ({ statistic, ...figures })), notes };
}

/** Runs one planned analysis. Whatever keeps a measure or the whole test from running becomes a note. */
export function analyse(study: Study, rows: readonly Row[], analysis: Analysis): Outcome {
  const notes: Note[] = [];
  const described: Outcome["described"] = [];
  function attempt<T>(lead: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // Its advice is for the columns of a table.
      notes.push({
        kind: "missing",
        text: `${lead}: ${error.message.replace(/ Check (its rows|the measure)[^.]*\./, "").replace("The table", "The study")}`,
      });
      return undefined;
    }
  }

  const all = analysis.measures.map((measure) => datasetOf(study, rows, analysis, measure));
  const test = (some: Dataset[]) => tested(analysis, some, Math.abs(study.seed));
  const factors = factorsIn(study);
  for (const name of [analysis.between ?? [], analysis.within].flat()) {
    const wanted = [analysis.where[name] ?? factors.get(name)?.levels ?? []].flat();
    const met = new Set(
      all.flatMap(({ observations }) => observations.flatMap((one) => [one.group, ...one.within])),
    );
    notes.push(
      ...noteOf(
        "missing",
        `Nobody is in these levels of ${name}`,
        wanted.filter((level) => !met.has(level)),
      ),
    );
  }
  const testable = all.filter((dataset) => {
    const { measure, observations } = dataset;
    if (observations.every(({ value }) => value === undefined)) {
      const needs = variableOf(study, measure)?.needs ?? "a finished trial";
      notes.push({
        kind: "missing",
        text: `${measure} has no values, and was not analysed. It needs ${needs}.`,
      });
      return false;
    }
    return attempt(`${measure} was not tested`, () => {
      described.push({ measure, cells: cellsIn(dataset) });
      // Tried by itself first, so that a measure that never varies does not take the others with it.
      return analysis.test === "manova" ? designOf(dataset) : all.length === 1 || test([dataset]);
    });
  });
  if (testable.length === 0) return { analysis, described, notes };
  const lost = all.length - testable.length;
  if (lost > 0 && analysis.test !== "describe")
    notes.push({
      kind: "method",
      text: `The test, and any correction of p, covers ${testable.length} of the ${all.length} planned measures.`,
    });
  const outcome = attempt("The test was not run", () => test(testable));
  const named = (lines?: Line[]) =>
    analysis.test === "manova" ? lines : lines?.map((line) => ({ measure: testable[0]?.measure, ...line }));
  return {
    analysis,
    described,
    notes: [...notes, ...(outcome?.notes ?? [])],
    result: named(outcome?.result),
    effects: named(outcome?.effects),
    posthoc: named(outcome?.posthoc),
  };
}
