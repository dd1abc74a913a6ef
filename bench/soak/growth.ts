import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { median } from "../../src/math/numbers.ts";

export interface Sample {
  /** How far through the run it was taken, from 0 to 1. */
  progress: number;
  value: number;
  /** Only samples of one kind are compared, so that a different mix of turns is no growth. */
  kind?: string;
}

/** The second tenth and the last, each as the mean of its kinds' medians. A run too short to have both gives NaN. */
function growthOf(samples: readonly Sample[]): { second: number; last: number; ratio: number } {
  const within = (from: number, to: number) =>
    Map.groupBy(
      samples.filter(({ progress }) => progress >= from && progress < to),
      ({ kind }) => kind,
    );
  const tenths = [within(0.1, 0.2), within(0.9, Infinity)];
  const kinds = [...new Set(samples.map(({ kind }) => kind))].filter((kind) =>
    tenths.every((tenth) => tenth.has(kind)),
  );
  const [second = Number.NaN, last = Number.NaN] = tenths.map(
    (tenth) =>
      kinds.reduce((sum, kind) => sum + median(tenth.get(kind)?.map(({ value }) => value) ?? []), 0) /
      kinds.length,
  );
  return { second, last, ratio: last / second };
}

/** The resident memory of this process and its children now. */
export async function familyMb(): Promise<number> {
  const listing = promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  return (await listing).stdout
    .trim()
    .split("\n")
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter(([pid, parent]) => (pid === process.pid || parent === process.pid) && pid !== listing.child.pid)
    .reduce((sum, [, , kb = 0]) => sum + kb / 1024, 0);
}

export function figuresOf(
  memory: readonly Sample[],
  latency: readonly Sample[],
  yardstick: readonly Sample[],
) {
  const [mb, ms] = [growthOf(memory), growthOf(latency)];
  return {
    memoryGrowth: mb.ratio,
    secondTenthMb: mb.second,
    lastTenthMb: mb.last,
    latencyGrowth: ms.ratio,
    secondTenthMs: ms.second,
    lastTenthMs: ms.last,
    yardstickGrowth: growthOf(yardstick).ratio,
  };
}
