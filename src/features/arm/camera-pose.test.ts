import { expect, test } from "vitest";
import type { CameraPose, Lens } from "../../contracts/vision.ts";
import { createChance } from "../../math/chance.ts";
import { idealLens, turnToRoom, unproject } from "../../world/optics.ts";
import { depthOf, fitCamera, type Spot } from "./camera-pose.ts";

function spotsBefore(pose: CameraPose, lens: Lens, seed: number, noiseM = 0): Spot[] {
  const chance = createChance(seed);
  const off = (): number => chance.between(-noiseM, noiseM);
  return Array.from({ length: 10 }, () => {
    const pixel: Spot["pixel"] = [chance.between(80, 560), chance.between(60, 420)];
    const [{ x, y, z }, depthM] = [turnToRoom(pose, unproject(lens, pixel)), chance.between(0.35, 0.6)];
    return {
      pixel,
      tip: [pose.x + depthM * x + off(), pose.y + depthM * y + off(), pose.z + depthM * z + off()],
    };
  });
}

const ASIDE = { x: 0.6, y: -0.3, z: 0.4, yawRad: 2.4, pitchRad: -0.6, rollRad: 0.1 };

test.for([
  ["to one side", ASIDE],
  ["straight above", { x: 0.2, y: 0, z: 0.7, yawRad: 1, pitchRad: -Math.PI / 2, rollRad: 0 }],
  ["upside down", { x: -0.1, y: 0.1, z: 0.3, yawRad: -0.3, pitchRad: -0.2, rollRad: 3 }],
] as const)("a camera %s is found, with its focal length", ([, pose]) => {
  const lens = idealLens(640, 480, 80);
  const fit = fitCamera(spotsBefore(pose, lens, 1), idealLens(640, 480), false);
  const close = (values: object) => Object.values(values).map((value) => expect.closeTo(value, 4));
  expect([fit.pose.x, fit.pose.y, fit.pose.z, ...fit.lens.focalPx]).toEqual(
    close([pose.x, pose.y, pose.z, ...lens.focalPx]),
  );
  expect(Object.values(turnToRoom(fit.pose, [1, 2, 3]))).toEqual(close(turnToRoom(pose, [1, 2, 3])));
});

test("a known lens is kept, and the misses show the arm's error and a stray spot", () => {
  const lens = { ...idealLens(640, 480, 90), distortion: [-0.2, 0.05] };
  const spots = spotsBefore(ASIDE, lens, 2, 0.004);
  const fit = fitCamera(spots, lens, true);
  expect(fit.lens).toEqual(lens);
  expect(Math.max(...fit.missesM)).toSatisfy((missM: number) => missM > 0.002 && missM < 0.012);

  const { missesM } = fitCamera(spots.with(4, { ...(spots[4] as Spot), pixel: [20, 20] }), lens, true);
  expect(missesM.indexOf(Math.max(...missesM))).toBe(4);
});

test("spots on one slanted plane have no depth", () => {
  const spots = spotsBefore(ASIDE, idealLens(640, 480), 3);
  const flat = spots.map(({ pixel, tip: [x, y] }): Spot => ({ pixel, tip: [x, y, x + y] }));
  expect(depthOf(flat)).toBeCloseTo(0, 6);
  expect(depthOf(spots)).toBeGreaterThan(0.1);
});
