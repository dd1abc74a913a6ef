import { expect, test } from "vitest";
import type { Event } from "../../core/timeline.ts";
import { measure } from "./measures.ts";

const step = (id: number, object: string, role = "robot") => ({ id, role, verb: "pick", object });
const plan = (status: string, by = "search", ids = []) =>
  ["plan.changed", { job: 1, status, by, steps: ids.map((id) => ({ id })) }] as const;
const changed = (change: string, id: number, object: string, by = "robot") =>
  ["step.changed", { change, by, step: step(id, object) }] as const;
const claim = (id: number, object: string) =>
  ["intent.given", { reason: "step", robot: step(id, object) }] as const;
const moved = (active: boolean) => ["partner.moved", { active }] as const;

function measured(story: (readonly [seconds: number, readonly [string, object]])[]) {
  return measure(
    story.map(
      ([seconds, [topic, data]], seq) =>
        ({ topic, data, seq, at: 1000 * seconds, seenAt: 1000 * seconds }) as Event,
    ),
  );
}

test("a plan that the search made in a model's place is told from one that it mended", () => {
  const plans = [
    plan("planning"),
    plan("running", "model", [1, 2]),
    plan("running", "model", [2]),
    plan("running", "search", [2, 3]),
    plan("planning"),
    plan("running", "search", [4]),
  ];
  expect(measured(plans.map((one, at) => [at, one]))).toMatchObject({
    searchedPlanRate: 0.5,
    mendedPlans: 1,
  });
});

test("fluency is the shares of a job's time, and a long gap between the partners is a passive wait", () => {
  const measures = measured([
    [0, plan("running")],
    [0, changed("started", 1, "cup")],
    [6, moved(true)],
    [8, moved(false)],
    [10, changed("done", 1, "cup")],
    [15, moved(true)],
    [20, plan("done")],
    [90, moved(false)],
  ]);
  expect(measures).toMatchObject({ deliveries: 1, completionMs: [20_000], failures: { passiveWait: 1 } });
  expect(measures.fluency).toEqual({
    humanIdle: 0.65,
    robotIdle: 0.5,
    concurrentActivity: 0.1,
    functionalDelay: 0.25,
  });
});

test("a takeover is needless unless the robot had failed, and a claim is false if its step fails", () => {
  const measures = measured([
    [0, plan("running")],
    [0, claim(1, "cup")],
    [1, ["work.mishap", { kind: "slip", object: "cup" }]],
    [1, changed("failed", 1, "cup")],
    [2, changed("taken", 1, "cup", "human")],
    [2, changed("started", 1, "cup", "human")],
    [3, changed("done", 1, "cup", "human")],
    [4, claim(2, "jar")],
    [5, changed("taken", 2, "jar", "human")],
    [6, changed("done", 2, "jar", "human")],
    [7, ["work.mishap", { kind: "wrongObject", object: "tin" }]],
    [8, ["work.mishap", { kind: "contact" }]],
    [9, ["redirect.made", { job: 1 }]],
  ]);
  expect(measures).toMatchObject({
    unnecessaryTakeoverRate: 0.5,
    missedInterventionRate: 0.5,
    contradictedClaimRate: 0.5,
    redirectSuccessRate: 0,
    safetyViolations: 1,
    failures: { slippage: 1, safetyConflict: 1 },
  });
});

test("a rate with nothing to count is null", () => {
  expect(measure([])).toMatchObject({ jobs: 0, redirectSuccessRate: null, fluency: { humanIdle: null } });
});

test("with probes, the success of redirects is a share of those, understood or not", () => {
  const probe = ["probe.given", {}] as const;
  const story = [plan("running"), probe, probe, ["redirect.made", { job: 1 }] as const, plan("done")];
  expect(measured(story.map((event, seconds) => [seconds, event])).redirectSuccessRate).toBe(0.5);
});
