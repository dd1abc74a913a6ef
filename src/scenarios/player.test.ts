import { expect, it } from "vitest";
import { readHome, startRig } from "../bodies/sim/test-rig.ts";
import type { Session } from "../setup/session.ts";
import { createWorld } from "../world/world.ts";
import { playScenario } from "./player.ts";
import { describeResult } from "./report.ts";
import type { Expectation, Step } from "./scenario-file.ts";

const home = await readHome();

/** A robot with no brain: a turn such as `pick object=book` cancels what runs and makes that call. */
async function play(steps: Step[], expectations: Expectation[] = [], maxSpeedMps?: number) {
  const rig = await startRig(home, maxSpeedMps);
  const { clock, timeline, runner, simulator } = rig;
  const { signal } = new AbortController();
  const cancel = (): void => runner.active().forEach((run) => void run.cancel("stop"));
  const session: Session = {
    ...runner,
    clock,
    timeline,
    world: createWorld(timeline, signal),
    call: rig.call,
    cancel,
    interrupt() {},
    tell(text) {
      const [tool = "", ...args] = text.split(" ");
      const now = clock.now();
      timeline.publish("turn.committed", {
        id: text,
        text,
        confidence: 1,
        mode: "typed",
        startMs: now,
        endMs: now,
      });
      timeline.publish("voice.ended", { runId: 0, text: `I’ll ${tool} now.`, heard: `I’ll ${tool}` });
      cancel();
      if (tool !== "stop") rig.call(tool, Object.fromEntries(args.map((arg) => arg.split("="))));
    },
    async idle(abort) {
      while (runner.active().length > 0) await clock.sleep(100, abort);
    },
    async stop() {
      cancel();
      await session.idle();
    },
  };
  const scenario = { file: "a.yaml", world: home, steps, expect: expectations };
  return { ...rig, result: await playScenario(scenario, { session, simulator }, signal) };
}

it("waits for the robot to finish, and reports words, places and child runs", async () => {
  const { result } = await play(
    [{ say: "place object=book target=table" }],
    [
      { object: "book", at: "table" },
      { object: "book", at: "kitchen" },
      { said: "i'll PLACE" },
      { ran: "go" },
    ],
  );
  expect(result).toMatchObject({
    file: "a.yaml",
    ok: true,
    heard: ["place object=book target=table"],
    said: ["I’ll place"],
    objects: { book: "table", "red-cup": "table" },
  });
  expect(result.runs.map(({ tool, parent }) => [tool, parent])).toEqual([
    ["place", undefined],
    ["pick", 1],
    ["go", 2],
    ["go", 1],
  ]);
  expect(result.runs[1]).toMatchObject({ args: { object: "book" }, status: "succeeded", startMs: 0 });
});

it("says of each unmet expectation what happened instead", async () => {
  const { result } = await play(
    [{ fail: { tool: "pick", times: 1 } }, { say: "pick object=book" }],
    [{ object: "book", at: "robot" }, { object: "lamp", state: "on" }, { said: "now" }, { ran: "pick" }],
  );
  expect(result.unmet).toEqual([
    "book should be at robot, but is at shelf.",
    "lamp should be on, but is off.",
    'The robot should have said "now", but did not.',
    "A run of pick should have ended as succeeded, but none did.",
  ]);
  expect(describeResult(result, false)).toMatch(
    /^FAIL a.yaml\n.*pick book \(failed: I couldn't get a grip.*Unmet: book/s,
  );
});

it.each([
  ["moving", "shelf"],
  ["holding", "robot"],
  ["idle", "person"],
] as const)("goes on once the robot is %s", async (wait, at) => {
  const { result } = await play(
    [{ say: "hand_over object=book" }, { wait }, { say: "stop" }],
    [{ object: "book", at }],
  );
  expect(result.unmet).toEqual([]);
});

it("gives up on a wait after ten minutes, plays no further, and still has a result", async () => {
  const { result, clock } = await play([{ wait: "speaking" }, { say: "nod" }]);
  expect(result).toMatchObject({
    ok: false,
    heard: [],
    unmet: ["At step 1, the robot was still not speaking after 10 minutes."],
  });
  expect(clock.now()).toBe(600_000);
});

it("lists the runs of a robot that never finishes", async () => {
  const { result } = await play([{ say: "go target=bed" }], [], 0.001);
  expect(result).toMatchObject({
    unmet: [expect.stringMatching(/^After the last step/)],
    runs: [{ status: "cancelled" }],
  });
});

it("halts and resets", async () => {
  const { result } = await play([
    { say: "nod" },
    { halt: true },
    { say: "nod" },
    { reset: true },
    { say: "nod" },
  ]);
  expect(result.runs.map(({ status }) => status)).toEqual(["cancelled", "refused", "succeeded"]);
});

it("publishes gaze, touch and sound, each after the step before", async () => {
  const sound = { samples: new Float32Array(1000).fill(0.5), rate: 16_000 };
  const { all, timeline } = await play([
    { look: "book" },
    { say: "nod" },
    { look: "nothing" },
    { touch: "head" },
    { play: sound },
  ]);
  expect(all("gaze.rested").map(({ target }) => target)).toEqual(["book", null]);
  expect(timeline.latest("gaze.rested")?.at).toBeGreaterThan(timeline.latest("turn.committed")?.at as number);
  expect(all("touch.felt")).toEqual([{ where: "head" }]);
  const samples = all("audio.heard").flatMap(({ samples }) => [...samples]);
  expect([samples.indexOf(0), samples.lastIndexOf(0.5), samples.length > 16_000]).toEqual([1000, 999, true]);
  expect(all("audio.closed")).toHaveLength(1);
});
