import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HOME_DEG, startArm, URDF } from "../../../test/support/arm.ts";
import type { Chunk, Observation, Policy } from "../../contracts/arm.ts";
import { readUrdf } from "../../io/urdf.ts";
import { createChance } from "../../math/chance.ts";
import { apart, radians } from "../../math/space.ts";
import { toolOf } from "./kinematics.ts";

const chain = await readUrdf(URDF, "tool");
const HOME = HOME_DEG.map(radians);
const positionOf = ({ joints }: { joints: number[] }) => toolOf(chain, joints).position;
const [homeX] = positionOf({ joints: HOME });
const steps = (row: number[], count = 8): Chunk => Array.from({ length: count }, () => row);
const FORWARD = steps([0.005, 0, 0, 0, 0, 0, 0]);

function policyOf(give: (observation: Observation, sample: number) => Chunk, delayMs = 0): Policy {
  return {
    async act(observation, samples, { clock }) {
      if (delayMs > 0) await clock.sleep(delayMs);
      return Array.from({ length: samples }, (_, sample) => give(observation, sample));
    },
  };
}

describe("chunks", () => {
  test("inference overlaps motion, and the steps that it took are skipped", async () => {
    const arm = await startArm(
      { every: 2 },
      policyOf(() => FORWARD, 250),
    );
    const run = arm.session.call("wipe");
    await arm.clock.sleep(2240);
    expect(arm.moves.map((move) => Math.round(1000 * (positionOf(move)[0] - homeX)))).toEqual(
      Array.from({ length: 20 }, (_, at) => 5 * (at + 1)),
    );
    expect(await run.done).toMatchObject({ status: "succeeded" });
    expect(arm.chunks().length).toBeGreaterThan(5);
    expect(arm.chunks()[1]).toMatchObject({
      arm: "main",
      uncertainty: { by: "overlap" },
      progress: expect.any(Number),
    });
    expect(arm.chunks()[0]?.uncertainty).toBeUndefined();
    expect(arm.all("work.sensed").filter(({ confidence }) => confidence !== undefined)).toEqual([]);
    expect(arm.state.joints).toEqual(HOME.map((angle) => expect.closeTo(angle, 1)));
  });

  test.each(["cancel", "halt"] as const)(
    "a %s lands mid-chunk, keeps the grip, and drops the answer on its way",
    async (how) => {
      const arm = await startArm(
        { every: 1 },
        policyOf(() => FORWARD, 300),
      );
      const run = arm.session.call("wipe");
      await arm.clock.sleep(550);
      arm.session[how]();
      expect(await run.done).toMatchObject({ status: "cancelled" });
      expect(arm.clock.now()).toBe(550);
      await arm.clock.sleep(3000);
      expect(arm.moves).toHaveLength(3);
      expect(arm.chunks()).toHaveLength(1);
      expect(arm.state.grip).toBe(0);
    },
  );

  test("joints are read and written in the policy's own units", async () => {
    const seen: Observation[] = [];
    const skill = {
      actions: "joints",
      prompt: "wipe {target}",
      state: { q: ["joints", "grip"] },
      units: { joints: "degrees", grip: [100, 0] },
    };
    const arm = await startArm(
      skill,
      policyOf((one) => seen.push(one) && steps([...HOME_DEG.with(0, 10), 75])),
    );
    arm.session.call("wipe", { target: "sink" });
    await arm.clock.sleep(1000);
    expect(seen.at(-1)?.state.q).toEqual([...HOME_DEG.with(0, 10), 75].map((value) => expect.closeTo(value)));
    expect(seen[0]?.prompt).toMatch(/^wipe .*sink$/);
    expect(arm.state).toMatchObject({
      grip: 0.25,
      joints: HOME.with(0, radians(10)).map((angle) => expect.closeTo(angle)),
    });
  });

  test.each([
    ["NaN", policyOf(() => FORWARD.with(5, [0, Number.NaN, 0, 0, 0, 0, 1])), /not numbers/],
    ["the wrong width", policyOf(() => steps([0, 0, 0])), /sent 3 numbers for a step, and my arm needs 7/],
    ["an empty chunk", policyOf(() => []), /no actions/],
    ["nothing", { act: () => new Promise<never>(() => {}) }, /nothing for 10 seconds/],
    ["only stale chunks", policyOf(() => FORWARD, 2500), /too late/],
  ])("a policy that sends %s never moves the arm", async (_, policy, reason) => {
    const arm = await startArm({}, policy);
    expect(await arm.session.call("wipe").done).toMatchObject({
      status: "failed",
      reason: expect.stringMatching(reason),
    });
    expect(arm.moves).toEqual([]);
  });
});

describe("limits", () => {
  test("whatever a policy sends, no step breaks a limit of the joints, their speed, the tool's or the workspace", async () => {
    const limits = { speedMps: 0.3, jointSpeedDps: 60, workspace: { x: [0.4, 0.7], z: [-0.3, 0] } };
    const property = fc.asyncProperty(
      fc.nat(),
      fc.constantFrom("poses", "joints", "velocities"),
      fc.constantFrom(0.05, 3, 1e6),
      async (seed, actions, size) => {
        const chance = createChance(seed);
        const wild = policyOf(() => steps(Array.from({ length: 7 }, () => chance.between(-size, size))));
        const arm = await startArm({ actions }, wild, { limits });
        await arm.session.call("wipe").done;
        expect(arm.moves.length).toBeGreaterThan(0);
        for (const [index, move] of arm.moves.entries()) {
          const before = arm.moves[index - 1] ?? { joints: HOME };
          const [x, , z] = positionOf(move);
          expect(apart(positionOf(move), positionOf(before))).toBeLessThanOrEqual((0.3 * move.ms) / 1000);
          expect(Math.max(0.4 - x, x - 0.7, -0.3 - z, z)).toBeLessThanOrEqual(0.002);
          expect(move.grip >= 0 && move.grip <= 1).toBe(true);
          for (const [at, { lower, upper }] of chain.joints.entries()) {
            expect(move.joints[at] >= lower - 1e-9 && move.joints[at] <= upper + 1e-9).toBe(true);
            expect(Math.abs(move.joints[at] - before.joints[at])).toBeLessThanOrEqual(
              radians(0.06 * move.ms) + 1e-9,
            );
          }
        }
        await arm.session.stop();
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test.each([
    ["near", { hands: [positionOf({ joints: HOME })] }, /a hand is in my way/],
    ["overload", { load: 0.95 }, /pushing against something/],
  ])("it pauses while %s, goes on after, and gives up if that lasts", async (kind, trouble, reason) => {
    const arm = await startArm(
      {},
      policyOf(() => FORWARD),
    );
    const run = arm.session.call("wipe");
    await arm.clock.sleep(450);
    Object.assign(arm.state, trouble);
    await arm.clock.sleep(300);
    const before = arm.moves.length;
    await arm.clock.sleep(5000);
    expect(arm.moves).toHaveLength(before);
    expect(arm.all("work.mishap")).toEqual([{ kind }]);
    Object.assign(arm.state, { hands: [], load: 0 });
    expect(await run.done).toMatchObject({ status: "succeeded" });

    Object.assign(arm.state, trouble);
    expect(await arm.session.call("wipe").done).toMatchObject({
      status: "failed",
      reason: expect.stringMatching(reason),
    });
  });

  test("a jam is told from the joints' positions, on an arm that reports no load", async () => {
    const arm = await startArm(
      {},
      policyOf(() => steps([0.02, 0, 0, 0, 0, 0, 0])),
    );
    arm.state.isJammed = true;
    expect(await arm.session.call("wipe").done).toMatchObject({
      status: "failed",
      reason: expect.stringMatching(/pushing against something/),
    });
    expect(arm.all("work.mishap")).toEqual([{ kind: "overload" }]);
  });

  test("a skill file sends nothing to a host that the configuration does not allow", async () => {
    const remote = { server: "ws://policy.invalid:8000" };
    const policy = policyOf(() => FORWARD);
    await expect(startArm(remote, policy)).rejects.toThrow(/policy.invalid.*arm.hosts/);
    const arm = await startArm(remote, policy, {
      settings: { arm: { hosts: ["policy.invalid"] }, privacy: { scene: false } },
    });
    expect(await arm.session.call("wipe").done).toMatchObject({
      status: "failed",
      reason: expect.stringMatching(/privacy/),
    });
  });

  test.each([
    [{ homeDeg: [0, 0] }, /homeDeg has 2 numbers.*pan, lift/],
    [{ homeDeg: [0, 0, 179, 0, 0, 0] }, /past the limit of elbow/],
    [{ arm: "third" }, /"third". Use main/],
    [{ weights: "x" }, /skills.yaml:\d+:\d+: .*Give server or weights/],
    [{ server: undefined, weights: URDF }, /cannot be used/],
  ])("%j is refused at the start", (skill, message) => expect(startArm(skill)).rejects.toThrow(message));
});

describe("above the threshold", () => {
  const skill = { samples: 4, threshold: -1.4, every: 2 };
  const torn = policyOf(({ commanded }, sample) =>
    steps([0.005, 0, 0, 0, 0, 0, commanded.tool.position[0] > homeX + 0.02 ? sample % 2 : 1 - sample / 1000]),
  );

  test.each([
    ["yes", "succeeded"],
    ["no", "failed"],
    [undefined, "failed"],
  ])("it pauses, says what it doubts, and after %s has %s", async (answer, status) => {
    const arm = await startArm(skill, torn);
    const run = arm.session.call("wipe");
    await arm.until(() => arm.said().length > 0);
    const before = arm.moves.length;
    await arm.clock.sleep(3000);
    expect(arm.said()).toEqual(["I'm not sure of my grip on this. Shall I go on?"]);
    expect(arm.all("work.sensed")[0]?.confidence).toBeGreaterThan(0.6);
    expect(arm.all("work.sensed").at(-1)?.confidence).toBeLessThan(0.5);
    if (answer) arm.session.tell(answer);
    expect(await run.done).toMatchObject({ status });
    expect(arm.moves.length > before).toBe(answer === "yes");
    expect(arm.session.timeline.latest("question.changed")?.data.open).toBeUndefined();
  });

  test("below the level of failing, it says once that the scene is new, and goes on unasked", async () => {
    const arm = await startArm({ ...skill, failing: 5 }, torn);
    expect(await arm.session.call("wipe").done).toMatchObject({ status: "succeeded" });
    await arm.clock.sleep(3000);
    expect(arm.said()).toEqual(["This is new to me, but I'll try."]);
    expect(arm.all("work.sensed").filter(({ unsure, paused }) => unsure || paused)).toEqual([]);
  });

  test("a deterministic policy is doubted when it keeps changing its mind", async () => {
    let way = 1;
    const fickle = policyOf(() => {
      way = -way;
      return steps([0, 0, 0.01 * way, 0, 0, 0, 1]);
    });
    const arm = await startArm({ threshold: -1.4, every: 2 }, fickle, {
      settings: { arm: { whenUnsure: "replan" } },
    });
    expect(await arm.session.call("wipe").done).toMatchObject({
      status: "failed",
      reason: expect.stringMatching(/how far up or down/),
    });
  });
});

test.each([
  ["yes", "succeeded"],
  ["no", "failed"],
])("where a person judges success, their %s decides", async (answer, status) => {
  const arm = await startArm(
    { success: "person" },
    policyOf(() => FORWARD),
  );
  const run = arm.session.call("wipe");
  await arm.until(() => arm.said().includes("Did that work?"));
  arm.session.tell(answer);
  expect(await run.done).toMatchObject({ status });
});

test("where the detector judges it, the run ends once the thing has stayed at its target", async () => {
  const arm = await startArm(
    { success: "detector", timeoutMs: 5000 },
    policyOf(() => steps([0, 0, 0, 0, 0, 0, 1])),
  );
  const see = (at: string) =>
    arm.session.timeline.publish("world.told", {
      entities: [{ id: "cup", kind: "thing", label: "cup", at }],
    });
  see("shelf");
  const carry = () => arm.session.call("wipe", { object: "cup", target: "tray" }).done;
  expect(await carry()).toMatchObject({ status: "failed", reason: "That didn't work." });
  void arm.clock.sleep(1000).then(() => see("tray"));
  expect(await carry()).toMatchObject({ status: "succeeded" });
  expect(arm.clock.now()).toBeLessThan(7000);
});

test("a robot that cannot see what its fingers are closed on does not drop it to go home", async () => {
  const arm = await startArm(
    {},
    policyOf(() => FORWARD),
  );
  const run = arm.session.call("wipe");
  await arm.clock.sleep(500);
  arm.state.thing = 0.5;
  expect(await run.done).toMatchObject({ status: "succeeded" });
  expect(await arm.session.call("wipe").done).toMatchObject({
    reason: expect.stringContaining("take it out first"),
  });
  expect(arm.moves.filter(({ grip }) => grip > 0)).toEqual([]);
  arm.state.thing = 0;
  expect(await arm.session.call("wipe").done).toMatchObject({ status: "succeeded" });
});
