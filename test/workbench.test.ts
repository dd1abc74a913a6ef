import { describe, expect, test } from "vitest";
import type { Workbench } from "../src/bodies/table/workbench/workbench.ts";
import { feature as teamwork } from "../src/features/teamwork/index.ts";
import { distance } from "../src/math/geometry.ts";
import type { Settings } from "../src/setup/config.ts";
import { startBare } from "./support/arm.ts";

async function startBench(whenUnsure = "ask", team: Settings["team"] = {}) {
  const robot = await startBare({ arm: { skills: "workbench", whenUnsure }, team: { planMs: 0, ...team } });
  const bench = robot.features.of(teamwork).body as Workbench;
  return { ...robot, bench, whereIs: (id: string) => bench.hands.see().find((one) => one.id === id)?.at };
}

describe("the workbench", () => {
  test("each arm carries what is on its side, and stands it up at the target", async () => {
    const { session, bench, chunks, whereIs } = await startBench("continue");
    const arms = [];
    for (const [object, target] of [
      ["aspirin", "labelling-station"],
      ["prednisolone", "ready-area"],
    ]) {
      expect(await session.call("carry", { object, target }).done).toMatchObject({ status: "succeeded" });
      expect(whereIs(object)).toBe(target);
      expect(bench.locate?.(object)?.shape?.tiltRad).toBeLessThan(0.05);
      arms.push(chunks().at(-1)?.arm);
    }
    expect(arms).toEqual(["left", "right"]);
  });

  test.each(["cancel", "halt"] as const)(
    "after a %s the bottle stays in the air, and a new run puts it down",
    async (how) => {
      const { session, bench, clock, until, whereIs } = await startBench("continue");
      session.call("carry", { object: "ibuprofen", target: "ready-area" });
      await until(() => bench.truly("ibuprofen")[1] > 0.3);
      session[how]();
      await clock.sleep(300);
      const stopped = bench.truly("ibuprofen");
      await clock.sleep(5000);
      expect(bench.truly("ibuprofen")).toEqual(stopped.map((value) => expect.closeTo(value, 2)));
      expect(whereIs("ibuprofen")).toBe("robot");
      session.reset();
      expect(await session.call("carry", { object: "aspirin", target: "ready-area" }).done).toMatchObject({
        reason: "I'm already holding something.",
      });
      expect(await session.call("carry", { object: "ibuprofen", target: "shelf-2" }).done).toMatchObject({
        status: "succeeded",
      });
      expect(whereIs("ibuprofen")).toBe("shelf-2");
    },
  );

  test("a card hides a thing from the head, which keeps its last belief", async () => {
    const { session, bench, clock } = await startBench("continue");
    const hidden = [];
    for (let seed = 1; seed <= 8; seed++) {
      const { object } = bench.stage(seed, "hidden");
      const before = bench.truly(object);
      const run = session.call("pick_up", { object });
      await clock.sleep(150);
      run.cancel("enough");
      const { visible, position = [] } = bench.locate?.(object) ?? {};
      if (visible === 0) hidden.push(Math.hypot(position[0] - before[0], position[1] - before[1]));
      await run.done;
    }
    expect(hidden.length).toBeGreaterThan(2);
    expect(Math.max(...hidden)).toBeLessThan(0.012);
  });

  test("slippery bottles fail by friction alone, and those are the picks that the policy doubts", async () => {
    const { session, bench, all } = await startBench("continue");
    const trials = [];
    for (let seed = 1; seed <= 12; seed++) {
      const before = all("work.sensed").length;
      const { status } = await session.call("pick_up", bench.stage(seed, "slippery")).done;
      trials.push({
        failed: status === "failed",
        doubted: all("work.sensed")
          .slice(before)
          .some(({ unsure }) => unsure),
      });
    }
    expect(new Set(trials.map(({ failed }) => failed)).size).toBe(2);
    expect(trials.filter(({ failed, doubted }) => failed === doubted).length).toBeGreaterThanOrEqual(9);
  });

  test("the arm waits while a hand works beside it", async () => {
    const { session, bench, clock, all } = await startBench("continue");
    const over = new AbortController().signal;
    await bench.hands.perform({ verb: "pick", object: "naproxen", target: "labelling-station" }, over);
    await bench.hands.perform({ verb: "pick", object: "aspirin", target: "labelling-station" }, over);
    const run = session.call("carry", { object: "aspirin", target: "ready-area" });
    await clock.sleep(1000);
    await bench.hands.perform({ verb: "label", object: "naproxen" }, over);
    const [tool, hand] = ["robot", "person"].map(
      (id) => bench.hands.see().find((one) => one.id === id)?.position,
    );
    expect(distance(tool, hand)).toBeGreaterThan(0.1);
    expect(all("work.mishap")).toContainEqual({ kind: "near" });
    expect(await run.done).toMatchObject({ status: "succeeded" });
  });

  test("after a no, the robot does not try that step again", async () => {
    const { session, clock, all, until, said } = await startBench("ask", { seed: 3 });
    session.timeline.publish("board.played", { disturb: "slippery" });
    session.call("fill_order", { first: "aspirin", second: "naproxen" });
    await until(() => said().at(-1)?.endsWith("Shall I go on?"));
    session.tell("no");
    await clock.sleep(60_000);
    expect(
      all("run.started").filter(({ tool, args }) => tool === "carry" && args.object === "aspirin"),
    ).toHaveLength(1);
    expect(said()).toContain("Please pick the aspirin from shelf 1.");
  });

  test("a step that the robot doubts twice goes to the person", async () => {
    const { session, all, until, said } = await startBench("replan", { seed: 3 });
    session.timeline.publish("board.played", { disturb: "slippery" });
    session.call("fill_order", { first: "aspirin", second: "naproxen" });
    const failures = () => all("step.changed").filter(({ change }) => change === "failed");
    await until(() => failures().length === 2 && all("plan.briefed").length === 3);
    const { object } = failures()[0].step;
    expect(said().join(" ")).toMatch(new RegExp(`I'm not sure .* the ${object}`));
    expect(all("plan.briefed")[1]).toMatchObject({
      doubted: { verb: "pick", object },
      feedback: { length: 6 },
    });
    expect(all("plan.changed").at(-1)?.steps).toContainEqual(
      expect.objectContaining({ verb: "pick", object, role: "human" }),
    );
  });
});
