import { expect, test } from "vitest";
import type { Fix } from "../contracts/sight-topics.ts";
import { createVirtualClock } from "../core/clock.ts";
import { createTimeline } from "../core/timeline.ts";
import { fixAt } from "./fixes.ts";
import { DEFAULT_POSE } from "./optics.ts";

function yawAt(atMs: number, ...fixes: [at: number, yawRad: number, errorM?: number, via?: Fix["via"]][]) {
  const timeline = createTimeline(createVirtualClock());
  for (const [at, yawRad, errorM = 0.02, via = "markers"] of fixes) {
    const fix = { via, errorM, pose: { ...DEFAULT_POSE, yawRad } };
    timeline.publish("camera.located", { camera: "glasses", fix }, { at });
  }
  return fixAt(timeline, "glasses", atMs)?.pose.yawRad;
}

test("a pose between two fixes turns the short way", () => {
  expect(yawAt(25, [0, 3.1], [100, -3.1])).toBeCloseTo(3.1208);
});

test("a fix lasts a little while the head is still, and not at all while it turns", () => {
  expect(yawAt(200, [0, 1], [100, 1])).toBeCloseTo(1);
  expect(yawAt(400, [0, 1], [100, 1])).toBeUndefined();
  expect(yawAt(200, [0, 0.8], [100, 1])).toBeUndefined();
  expect(yawAt(200, [100, 1])).toBeUndefined();
});

test("the surer source is used, and a poor one is not", () => {
  expect(yawAt(0, [0, 1, 0.08], [0, 2, 0.03, "mocap"])).toBeCloseTo(2);
  expect(yawAt(0, [0, 1, 0.3])).toBeUndefined();
});
