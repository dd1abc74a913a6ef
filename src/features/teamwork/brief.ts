import { FEEDBACK_CHUNKS } from "../../contracts/plan-writer.ts";
import type { Command } from "../../contracts/teamwork.ts";
import type { Timeline } from "../../core/timeline.ts";
import type { Planner } from "./planner.ts";
import type { Brief } from "./proposal.ts";

/** All that any of the planners may be told, except for pictures. */
export function briefOf(planner: Planner, timeline: Timeline, step?: Command): Brief {
  const setback = timeline.latest("run.ended")?.data.outcome;
  const reports = timeline.between("run.progressed", -Infinity, Infinity).filter(({ data }) => data.chunk);
  const feedback = reports.flatMap(({ data }) => (data.id === reports.at(-1)?.data.id && data.chunk) || []);
  return {
    problem: planner.problem,
    aim: planner.aim,
    barred: planner.barred,
    progress: [
      ...planner.done.map(({ text }) => text),
      ...(setback?.status === "failed" ? [setback.reason] : []),
    ],
    confidence: timeline.latest("work.sensed")?.data.confidence,
    images: [],
    ...(step && {
      doubted: { verb: step.verb, object: step.object, source: step.source, target: step.target },
      feedback: feedback.slice(-FEEDBACK_CHUNKS),
    }),
  };
}
