import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readUrdf } from "../../io/urdf.ts";
import { apart, IDENTITY, lengthOf, plus, rotated, turnBetween } from "../../math/space.ts";
import { follow, reach, toolOf } from "./kinematics.ts";

const URDF = fileURLToPath(new URL("../../../arms/workbench.urdf", import.meta.url));
const six = await readUrdf(URDF, "tool");
const five = await readUrdf(URDF, "cuff");

test("the tool is where the links add up to", () => {
  expect(apart(toolOf(six, [0, 0, 0, 0, 0, 0]).position, [1.3, 0, 0])).toBeLessThan(1e-9);
  const bent = toolOf(six, [Math.PI / 2, 0, Math.PI / 2, 0, 0, 0]);
  expect(apart(bent.position, [0, 0.55, -0.75])).toBeLessThan(1e-9);
  expect(apart(rotated(bent.rotation, [1, 0, 0]), [0, 0, -1])).toBeLessThan(1e-9);
});

test.each([
  ["six", six],
  ["five", five],
])("any pose of an arm of %s joints is reached again, within the limits", async (_, chain) => {
  const postures = fc.tuple(
    ...chain.joints.map(({ lower, upper }) => fc.double({ min: lower, max: upper, noNaN: true })),
  );
  const property = fc.property(postures, (posture) => {
    const pose = toolOf(chain, posture);
    const found = reach(chain, pose) ?? [];
    expect(apart(toolOf(chain, found).position, pose.position)).toBeLessThanOrEqual(0.001);
    expect(lengthOf(turnBetween(toolOf(chain, found).rotation, pose.rotation))).toBeLessThanOrEqual(0.01);
    expect(
      chain.joints.filter(({ lower, upper }, at) => !(found[at] >= lower && found[at] <= upper)),
    ).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a pose too far away, or that only a joint past its limit would give, is refused", () => {
  expect(reach(six, { ...IDENTITY, position: [1.31, 0, 0] })).toBeUndefined();
  expect(reach(six, toolOf(six, [Math.PI, 0.3, 0.2, 0, 0, 0]))).toBeUndefined();
  expect(follow(six, { ...IDENTITY, position: [2, 0, 0] }, [0, -1, 2, 0, 0, 0])).toBeUndefined();
});

test("an arm with too few joints follows the position, and gives way in its turn", () => {
  const from = [0, -1, 2, 0.5, 0];
  const { position, rotation } = toolOf(five, from);
  const target = { position: plus(position, [0, 0.05, 0]), rotation };
  const next = follow(five, target, from) ?? [];
  expect(apart(toolOf(five, next).position, target.position)).toBeLessThanOrEqual(0.001);
  expect(Math.max(...next.map((angle, at) => Math.abs(angle - from[at])))).toBeLessThan(0.2);
});
