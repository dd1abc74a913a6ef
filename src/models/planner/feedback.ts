import type { ChunkReport } from "../../contracts/arm.ts";
import { FEEDBACK_CHUNKS } from "../../contracts/plan-writer.ts";
import { clamp } from "../../math/numbers.ts";

/**
 * What the grounding head is given, the latest chunk first: the grip, where the chunk takes the gripper by its middle
 * and its end, the progress, and the uncertainty above its threshold. None of it depends on the kind of arm.
 */
export function feedbackFeatures(reports: readonly ChunkReport[]): number[] {
  return Array.from({ length: FEEDBACK_CHUNKS }, (_, back) => {
    const { path = [], progress = 0, uncertainty } = reports.at(-1 - back) ?? reports[0] ?? {};
    const [now = []] = path;
    const change = (step: number[] = []): number[] =>
      [10, 10, 10, 1].map((scale, at) => clamp(scale * ((step[at] ?? 0) - (now[at] ?? 0)), -2, 2));
    const excess =
      uncertainty?.threshold === undefined ? undefined : uncertainty.value - uncertainty.threshold;
    return [
      now[3] ?? 0,
      ...change(path[path.length >> 1]),
      ...change(path.at(-1)),
      progress,
      clamp(excess ?? 0, -3, 3),
    ];
  }).flat();
}
