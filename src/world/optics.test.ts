import * as fc from "fast-check";
import { expect, it } from "vitest";
import { DEFAULT_POSE, idealLens, poseInRoom, project, rayAlong, unproject } from "./optics.ts";

it("undoes a wide lens's distortion", async () => {
  const lens = {
    ...idealLens(1600, 1200, 84),
    distortion: [-0.13, 0.11, 0.001, -0.0005, 0, 0.17, 0.05, 0.03],
  };
  const pixel = fc.tuple(fc.integer({ min: 0, max: 1600 }), fc.integer({ min: 0, max: 1200 }));
  const isRestored = ([x, y]: [number, number]) => {
    const [backX, backY] = project(lens, unproject(lens, [x, y]));
    // This lens shows nothing in its far corners, where the nearest that it does show must do.
    return Math.hypot(backX - x, backY - y) < (Math.hypot(x - 800, y - 600) < 820 ? 0.05 : 200);
  };
  await fc.assert(fc.property(pixel, isRestored), { seed: 1 });
});

it("turns a head camera's picture into the room", () => {
  const robot = {
    pose: { x: 2, y: 1, yawRad: 0 },
    head: { panRad: Math.PI / 2, tiltRad: -Math.PI / 4 },
    gripper: { x: 0, y: 0, z: 0 },
  };
  const pose = poseInRoom({ mount: "head", pose: DEFAULT_POSE }, robot) ?? DEFAULT_POSE;
  const rounded = (vector: [number, number, number]) =>
    Object.values(rayAlong(pose, vector).direction).map((part) => Math.round(part * 100) + 0);
  // It faces north and 45° down, so the right of its picture is east, and 45° up in it is level.
  expect(rounded([0, 0, 1])).toEqual([0, 71, -71]);
  expect(rounded([1, 0, 0])).toEqual([100, 0, 0]);
  expect(rounded([0, -1, 1])).toEqual([0, 100, 0]);
});
