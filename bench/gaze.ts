import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type EyeMovement, isLost } from "../src/contracts/gaze.ts";
import { InputError } from "../src/core/errors.ts";
import { classifyGaze } from "../src/features/gaze/filter/ivt.ts";
import { IVT_PRESETS } from "../src/features/gaze/filter/settings.ts";
import { filterRows, findColumn, type Table } from "../src/io/table.ts";
import { readTable } from "../src/io/table-file.ts";
import { numbersOf } from "../src/io/table-numbers.ts";
import { cohenKappa } from "../src/research/stats/reliability.ts";
import { readGazeFile } from "../src/sensors/gaze-files/gaze-file.ts";
import type { Screen } from "../src/sensors/gaze-files/recording.ts";
import { type Benchmark, type BenchScope, readSet, share } from "./benchmark.ts";

type Kind = EyeMovement["kind"] | "neither";

interface LundItem {
  file: string;
  stimulus: string;
  screen_px: [number, number];
  screen_m: [number, number];
  distance_m: number;
}

/** One sample: whether the filter calls it a fixation, and the label of each coder. */
interface Coded {
  ours: boolean;
  mn: number | undefined;
  ra: number | undefined;
}

const STOCK_FILTER = "Tobii I-VT (Fixation)";
const TOBII_KINDS: Record<string, Kind> = { Fixation: "fixation", Saccade: "saccade" };
const LUND = { fixation: 1, pursuit: 4 };

/** Cohen's kappa of two yes-or-no judgements. */
const kappa = <T>(items: readonly T[], one: (item: T) => boolean, other: (item: T) => boolean): number =>
  cohenKappa(items.map((item) => [Number(one(item)), Number(other(item))])).result.kappa;

function column(table: Table, name: string | RegExp) {
  const found = findColumn(table, name);
  if (!found)
    throw new InputError(`${table.file} has no column ${name}. Check the folder given with --data.`);
  return found;
}

/** What the Fixation preset makes of each time in `timesMs`, which count from the first of them. */
async function kindsAt(file: string, timesMs: (number | undefined)[], screen?: Screen): Promise<Kind[]> {
  const movements = classifyGaze((await readGazeFile(file, { screen })).samples, IVT_PRESETS.fixation);
  return timesMs.map((timeMs = Number.NaN) => {
    const atMs = timeMs - (timesMs[0] ?? 0);
    return movements.find(({ startMs, endMs }) => startMs <= atMs && atMs <= endMs)?.kind ?? "neither";
  });
}

async function againstProLab({ data, record }: BenchScope) {
  const { folder, items } = await readSet<{ file: string; filter: string }>(data, "gaze/tobii-pro-lab");
  const matches: boolean[] = [];
  for (const { file } of items.filter(({ filter }) => filter === STOCK_FILTER)) {
    const whole = await readTable(join(folder, file));
    const sensors = column(whole, "Sensor").cells;
    const table = filterRows(whole, (row) => sensors[row] === "Eye Tracker");
    const ours = await kindsAt(table.file, numbersOf(table, column(table, "Recording timestamp [ms]")));
    const same = column(table, "Eye movement type").cells.map(
      (label, row) => (TOBII_KINDS[label] ?? "neither") === ours[row],
    );
    record({ set: "tobii-pro-lab", file, samples: same.length, agreement: share(same, Boolean) });
    for (const match of same) matches.push(match);
  }
  return { samples: matches.length, agreement: share(matches, Boolean) };
}

function kappas(samples: readonly Coded[]) {
  const ours = ({ ours }: Coded): boolean => ours;
  const mn = ({ mn }: Coded): boolean => mn === LUND.fixation;
  const ra = ({ ra }: Coded): boolean => ra === LUND.fixation;
  const agreed = samples.filter((sample) => mn(sample) === ra(sample));
  const [kappaMn, kappaRa] = [kappa(samples, ours, mn), kappa(samples, ours, ra)];
  return {
    samples: samples.length,
    kappaMn,
    kappaRa,
    kappaMean: (kappaMn + kappaRa) / 2,
    kappaWhereCodersAgree: kappa(agreed, ours, mn),
    kappaRaOutsidePursuit: kappa(
      samples.filter(({ ra }) => ra !== LUND.pursuit),
      ours,
      ra,
    ),
    kappaBetweenCoders: kappa(samples, mn, ra),
    pursuitMn: share(samples, ({ mn }) => mn === LUND.pursuit),
    pursuitRa: share(samples, ({ ra }) => ra === LUND.pursuit),
  };
}

async function againstCoders({ data, record }: BenchScope) {
  const { folder, items } = await readSet<LundItem>(data, "gaze/lund2013");
  const recordings: Coded[][] = [];
  for (const item of items.filter(({ stimulus }) => stimulus === "img")) {
    const table = await readTable(join(folder, item.file));
    const [[widthPx, heightPx], [widthM, heightM]] = [item.screen_px, item.screen_m];
    const numbers = (name: string) => numbersOf(table, column(table, name));
    const kinds = await kindsAt(table.file, numbers("t_ms"), {
      widthPx,
      heightPx,
      widthM,
      heightM,
      distanceM: item.distance_m,
    });
    const [mn, ra] = [numbers("label_mn"), numbers("label_ra")];
    const samples = kinds.map((kind, row) => ({ ours: kind === "fixation", mn: mn[row], ra: ra[row] }));
    record({ set: "lund2013", file: item.file, ...kappas(samples) });
    recordings.push(samples);
  }
  return { recordings: recordings.length, ...kappas(recordings.flat()) };
}

/** The recordings of glasses have no labels to score against, so this counts what loads. */
async function loadGlasses({ data = "", record }: BenchScope, set: string, gazeFile: RegExp) {
  const folder = join(data, "gaze", set);
  const manifest = await readFile(join(folder, "manifest.jsonl"), "utf8").catch(() => {
    throw new InputError(`${folder} has no manifest.jsonl. Check the folder given with --data.`);
  });
  const items: { file: string; samples?: number; rows?: number }[] = manifest
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const total = { recordings: 0, listedSamples: 0, samples: 0, lostSamples: 0, fixations: 0 };
  for (const { file, rows, samples: listed } of items.filter(({ file }) => gazeFile.test(file))) {
    const { samples } = await readGazeFile(join(folder, file));
    const fixations = classifyGaze(samples, IVT_PRESETS.attention).filter(({ kind }) => kind === "fixation");
    const trial = {
      recordings: 1,
      listedSamples: listed ?? rows ?? 0,
      samples: samples.length,
      lostSamples: samples.filter(isLost).length,
      fixations: fixations.length,
    };
    record({ set, file, ...trial });
    for (const key of Object.keys(total) as (keyof typeof total)[]) total[key] += trial[key];
  }
  return total;
}

export const gaze: Benchmark = {
  about: "the I-VT filter against Tobii Pro Lab and human coders, and real recordings (needs --data)",
  async run(scope) {
    return {
      proLab: await againstProLab(scope),
      lundImages: await againstCoders(scope),
      glasses3: await loadGlasses(scope, "tobii-glasses3", /gazedata\.gz$/),
      pupil: await loadGlasses(scope, "pupil-invisible", /gaze\.csv$/),
    };
  },
};
