import { join } from "node:path";
import { analyseFile, type Test } from "../src/cli/stats.ts";
import { bonferroni } from "../src/research/stats/adjust.ts";
import { type Benchmark, readSet } from "./benchmark.ts";

type Row = Record<string, unknown>;

interface Item {
  id: string;
  test: Test | "cohen-d-posthoc" | "bonferroni-adjust";
  file: string;
  dv?: string | string[];
  group?: string;
  subject?: string;
  within?: string[];
  p?: number[];
  expected: Row | Row[] | number[];
}

/** The published intervals come from R, which finds a studentised range only to this. */
const CLOSEST = 1e-4;
const MONTE_CARLO_ERRORS = 3;
const LABELS = ["a", "b", "model", "effect", "error_percent"];

async function resultOf(folder: string, { test, file, dv = [], p = [], ...roles }: Item): Promise<object> {
  if (test === "bonferroni-adjust") return bonferroni(p);
  const name = test === "cohen-d-posthoc" ? "pairwise" : test;
  return (await analyseFile(name, join(folder, file), { ...roles, dv: [dv].flat() })).result;
}

/** Our row for the same model, effect or pair. A source may give a pair in either order. */
function matching(rows: Row[], wanted: Row): Row | undefined {
  const turned = rows.map((row): Row => {
    const [least = 0, most = 0] = (row.ci95 ?? []) as number[];
    const signed = ["diff", "t", "d"].map((key) => [key, -Number(row[key])]);
    return { ...row, a: row.b, b: row.a, ...Object.fromEntries(signed), ci95: [-most, -least] };
  });
  return [...rows, ...turned].find((row) =>
    ["a", "b", "model", "effect"].every((key) => row[key] === wanted[key]),
  );
}

/** Each published number beside ours. One that was rounded may be off by half of its last digit. */
function* pairs(
  published: unknown,
  ours: unknown,
  name: string,
  percent?: number,
): Generator<Row & { matches: boolean }> {
  if (typeof published === "number") {
    const decimals = Math.max(2, String(published).split(".")[1]?.length ?? 0);
    const rounding = Math.max(CLOSEST, 0.5 / 10 ** decimals);
    const allowed = percent ? (MONTE_CARLO_ERRORS * percent * published) / 100 : rounding;
    yield { name, published, ours, allowed, matches: Math.abs(Number(ours) - published) <= allowed };
    return;
  }
  for (const [key, value] of Object.entries(published as Row)) {
    if (LABELS.includes(key)) continue;
    const isRow = Array.isArray(ours) && typeof value === "object";
    const own = isRow ? matching(ours, value as Row) : (ours as Row | undefined)?.[key];
    yield* pairs(value, own, `${name}.${key}`, (published as Row).error_percent as number | undefined);
  }
}

export const stats: Benchmark = {
  about: "the statistics against values published with JASP, pingouin and BayesFactor (needs --data)",
  async run({ data, record }) {
    const { folder, items } = await readSet<Item>(data, "stats");
    const figures: Record<string, unknown> = {};
    for (const item of items) {
      const all = [...pairs(item.expected, await resultOf(folder, item), item.id)];
      all.forEach(record);
      figures[item.id] = {
        published: all.length,
        matched: all.filter(({ matches }) => matches).length,
        largestGap: Math.max(...all.map(({ ours, published }) => Math.abs(Number(ours) - Number(published)))),
      };
    }
    return figures;
  },
};
