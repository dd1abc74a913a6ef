import { expect, test } from "vitest";
import { retentionOf } from "../contracts/topics.ts";
import { createVirtualClock } from "../core/clock.ts";
import { createTimeline } from "../core/timeline.ts";
import { snapshot } from "./snapshot.ts";

test("a long session's snapshot has no clause without its ending, and keeps the latch and the gaze", () => {
  const timeline = createTimeline(createVirtualClock(), retentionOf);
  timeline.publish("halt.changed", { halted: true, reason: "long ago" });
  for (const target of ["red-cup", "blue-cup"]) timeline.publish("gaze.rested", { target, via: "pointer" });
  for (let runId = 0; runId < 1000; runId++) {
    timeline.publish("voice.clause", { runId, text: "Hello.", durationMs: 1 });
    timeline.publish("voice.ended", { runId, text: "Hello.", heard: "Hello." });
  }

  const events = snapshot(timeline);
  const runIds = (topic: string) =>
    events.flatMap((e) => (e.topic === topic && "runId" in e.data ? e.data.runId : []));
  expect(runIds("voice.ended")).toHaveLength(retentionOf("voice.ended"));
  expect(runIds("voice.ended")).toEqual(expect.arrayContaining(runIds("voice.clause")));
  expect(events.slice(0, 2)).toMatchObject([{ data: { halted: true } }, { data: { target: "blue-cup" } }]);
});
