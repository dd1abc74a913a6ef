import { describe, expect, it } from "vitest";
import { STANDARD_TOOLS, type StandardName } from "../../contracts/standard-tools.ts";
import type { Args } from "../../core/tool.ts";
import { distance, type Point } from "../../math/geometry.ts";
import { readHome, startRig } from "./test-rig.ts";
import { WORLD } from "./world-file.ts";

const home = await readHome();
const brief = (objects: object[], places = ["table", "shelf"]) => startRig(WORLD.parse({ places, objects }));
const cup = { id: "cup", label: "cup", at: "table" };

const CALLS: Record<StandardName, Args> = {
  go: { target: "bed" },
  move: { direction: "backward" },
  turn: { direction: "around" },
  pick: { object: "red-cup" },
  place: { object: "red-cup", target: "sink" },
  hand_over: { object: "blue-cup" },
  operate: { action: "on", object: "tv" },
  look_at: { target: "table" },
  turn_head: { direction: "left" },
  point: { target: "shelf" },
  nod: {},
  shake_head: {},
};

describe.each(Object.keys(STANDARD_TOOLS) as StandardName[])("%s", (tool) => {
  it("fails as often as injected, taking time and advising a retry, and then succeeds", async () => {
    const { run, simulator, clock, all } = await startRig(home);
    simulator.fail(tool, 2);
    for (const _ of [1, 2]) {
      const startMs = clock.now();
      expect(await run(tool, CALLS[tool])).toEqual({
        status: "failed",
        reason: expect.stringMatching(/^I .*\.$/),
        retry: true,
      });
      expect(clock.now()).toBeGreaterThan(startMs);
    }
    expect((await run(tool, CALLS[tool])).status).toBe("succeeded");
    expect(all("fault")).toEqual([]);
  });

  it("stands still from the moment that the body is halted", async () => {
    const { call, simulator, clock, state } = await startRig(home);
    const { done } = call(tool, CALLS[tool]);
    await clock.sleep(120);
    const { pose, head, gripper } = state();
    simulator.halt();
    expect(await done).toMatchObject({ status: "failed", reason: "I was halted." });
    await clock.sleep(1000);
    expect(state()).toMatchObject({ pose, head, gripper });
  });
});

describe("handling", () => {
  it("does the steps that a request leaves out as child runs", async () => {
    const { run, all, simulator } = await startRig(home);
    expect(await run("place", { object: "milk", target: "cupboard" })).toEqual({
      status: "succeeded",
      value: { at: "cupboard" },
    });
    expect(all("run.started").map(({ tool }) => tool)).toEqual([
      "place",
      "pick",
      "go",
      "operate",
      "go",
      "operate",
    ]);
    expect(simulator.whereIs().milk).toBe("cupboard");
    expect(all("objects.seen").at(-1)?.entities).toContainEqual(
      expect.objectContaining({ id: "milk", at: "cupboard" }),
    );
    const fractions = all("run.progressed")
      .filter(({ id }) => id === 3)
      .map(({ fraction }) => fraction);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBeGreaterThan(0.9);
  });

  it("asks for a full gripper to be emptied where its load came from", async () => {
    const { run, clock } = await startRig(home);
    await run("pick", { object: "red-cup" });
    const heldAtMs = clock.now();
    expect((await run("pick", { object: "red-cup" })).status).toBe("succeeded");
    expect(await run("pick", { object: "blue-cup" })).toEqual({
      status: "failed",
      reason: "I'm already holding the red cup.",
      remedy: [{ tool: "place", args: { object: "red-cup", target: "table" } }],
    });
    expect(clock.now()).toBe(heldAtMs);
  });

  it.each([
    [{ target: "bedroom" }, "desk"],
    [{ target: "phone" }, "bed"],
    [{ target: "person" }, "person"],
    [{}, "table"],
  ])("places with %j at the %s", async (target, at) => {
    const { run, simulator } = await startRig(home);
    await run("pick", { object: "red-cup" });
    expect(await run("place", { object: "red-cup", ...target })).toEqual({
      status: "succeeded",
      value: { at },
    });
    expect(simulator.whereIs()["red-cup"]).toBe(at);
  });

  it("puts a thing beside another, and back exactly where it was", async () => {
    const { run, all } = await startRig(home);
    const positionOf = (id: string) =>
      all("sim.changed")
        .at(-1)
        ?.placements.find((one) => one.id === id)?.position as Point;
    const before = positionOf("plate");
    await run("pick", { object: "plate" });
    await run("place", { object: "plate" });
    expect(positionOf("plate")).toEqual(before);
    await run("place", { object: "plate", target: "banana" });
    expect(distance(positionOf("plate"), positionOf("banana"))).toBeCloseTo(0.35, 0.7);
  });

  it("uses the floor of a room with no surface, and picks from it", async () => {
    const rooms = [
      { id: "hall", from: [0, 0], to: [6, 3] },
      { id: "den", from: [0, 3], to: [6, 6] },
    ];
    const world = WORLD.parse({ floor: { widthM: 6, depthM: 6 }, rooms, objects: [{ ...cup, at: "den" }] });
    const { run } = await startRig(world);
    expect(await run("place", { object: "cup", target: "hall" })).toMatchObject({ value: { at: "hall" } });
    expect((await run("pick", { object: "cup" })).status).toBe("succeeded");
    expect(await run("place", { object: "cup" })).toMatchObject({ value: { at: "hall" } });
  });

  it("takes a thing from the person, and can start out holding one", async () => {
    const { run, simulator, state } = await brief([
      { ...cup, at: "person" },
      { id: "pen", label: "pen", at: "robot" },
    ]);
    expect(state().holding).toBe("pen");
    await run("place", { object: "pen", target: "shelf" });
    await run("place", { object: "cup", target: "table" });
    expect(simulator.whereIs()).toEqual({ cup: "table", pen: "shelf" });
  });

  it.each([
    ["pick", { object: "lamp" }, "I can't carry the lamp."],
    ["hand_over", { object: "sofa" }, "I can't carry the sofa."],
    ["place", { object: "book", target: "moon" }, "I don't know what that is."],
    ["operate", { action: "open", object: "lamp" }, "I can't open the lamp."],
    ["operate", { action: "on", object: "banana" }, "I can't switch the banana on or off."],
  ])("declines %s %j without moving", async (tool, args, reason) => {
    const { run, clock } = await startRig(home);
    expect(await run(tool, args)).toEqual({ status: "failed", reason });
    expect(clock.now()).toBe(0);
  });

  it("operates anything in a brief world, unless the world says otherwise", async () => {
    const { run } = await brief([
      { id: "radio", label: "radio", at: "table" },
      { ...cup, state: "none" },
    ]);
    expect(await run("operate", { action: "on", object: "radio" })).toMatchObject({ value: { state: "on" } });
    expect(await run("operate", { action: "close", object: "shelf" })).toMatchObject({
      value: { state: "closed" },
    });
    expect((await run("operate", { action: "on", object: "cup" })).status).toBe("failed");
  });
});

describe("stopping", () => {
  it("stops a straight move short of the person", async () => {
    const { run, state } = await startRig(home);
    await run("move", { direction: "backward", distanceM: 1 });
    expect(await run("move", { direction: "forward", distanceM: 3 })).toMatchObject({
      status: "failed",
      reason: expect.stringContaining("in the way"),
    });
    expect(distance(state().pose, home.person as Point)).toBeCloseTo(0.56, 1);
  });

  it("loses no early cancel, and takes a new command at once", async () => {
    const { call, run, clock, state } = await startRig(home);
    for (let offsetMs = 0; offsetMs < 200; offsetMs += 2) {
      const trip = call("pick", { object: "red-cup" });
      if (offsetMs > 0) await clock.sleep(offsetMs);
      const [{ pose }, cancelledAtMs] = [state(), clock.now()];
      trip.cancel("stop");
      const next = run("turn", { direction: "left", degrees: 1 });
      expect((await trip.done).status).toBe("cancelled");
      expect([state().pose, clock.now()]).toEqual([pose, cancelledAtMs]);
      expect((await next).status).toBe("succeeded");
    }
  });

  it("keeps the grip and the arm's pose whenever a delivery is cancelled, and can finish it later", async () => {
    for (let offsetMs = 0; offsetMs < 14_000; offsetMs += 330) {
      const { call, run, clock, state, simulator } = await brief([cup]);
      const delivery = call("hand_over", { object: "cup" });
      await clock.sleep(offsetMs);
      const { pose, gripper, holding } = state();
      delivery.cancel("stop");
      await clock.sleep(2000);
      expect(state()).toEqual({ pose, gripper, holding, head: expect.anything() });
      await run("hand_over", { object: "cup" });
      expect(simulator.whereIs()).toEqual({ cup: "person" });
    }
  });

  it("publishes about 20 times a second while it moves, and sets no timer at rest", async () => {
    const { run, clock, all } = await startRig(home);
    await run("go", { target: "bed" });
    const restMs = clock.now();
    expect(Math.round(all("robot.moved").length / (restMs / 100))).toBe(2);
    await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
    expect(clock.now()).toBe(restMs);
  });
});
