import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import {
  createVirtualClock,
  defineRobot,
  type LanguageModel,
  type ModelRequest,
  type Recogniser,
  type Session,
  type SessionOptions,
  type Synthesiser,
  startSession,
} from "rapport";
import { expect, onTestFinished, test } from "vitest";
import example from "../examples/custom-robot.ts";
import { createTestRobot } from "../src/bodies/kit/test-driver.ts";
import trolley, { rail } from "./bodies/remote/trolley.ts";

const pathOf = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const EXAMPLE = pathOf("../examples/custom-robot.ts");
/** Loading any of these would fail, so a session that starts has loaded none of them. */
const MISSING = { language: "/missing/model.gguf", recogniser: "/missing/ears", voices: "/missing/voices" };
const SILENT: LanguageModel = { async *reply() {} };

async function start({ config, ...options }: SessionOptions & { config?: object }): Promise<Session> {
  const session = await startSession({
    clock: createVirtualClock(),
    languageModel: SILENT,
    config: { models: { ...MISSING, detector: "none" }, ...config },
    ...options,
  });
  onTestFinished(() => session.stop());
  return session;
}

async function ask(session: Session, text: string): Promise<string[]> {
  await session.clock.sleep(1);
  const from = session.clock.now() + 1;
  session.tell(text);
  await session.idle();
  return session.timeline.between("voice.ended", from, Infinity).map(({ data }) => data.heard);
}

test.each([
  ["body", { body: example }],
  ["module", { config: { modules: [EXAMPLE] } }],
])("the example driver arrives and stops as a %s", async (_, options) => {
  const session = await start(options);
  expect(await ask(session, "go to the oven")).toEqual(["Going to the oven.", "I'm at the oven."]);
  expect(session.world.pose()).toMatchObject({ x: expect.closeTo(2, 0), y: expect.closeTo(1, 0) });

  session.tell("go to the door");
  await session.clock.sleep(7000);
  await ask(session, "stop");
  const stoppedAt = session.world.pose();
  await session.clock.sleep(2000);
  expect(session.world.pose()).toEqual(stoppedAt);
  expect(stoppedAt?.x).toSatisfy((x: number) => x > 0.2 && x < 1.8);
});

test("the example driver passes the check command", async () => {
  const args = [pathOf("../src/cli/main.ts"), "check", EXAMPLE, "--yes"];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(stdout.match(/^✓/gm)).toHaveLength(6);
});

test("a driver's run fails when its link is lost, and the driver is closed with the session", async () => {
  const clock = createVirtualClock();
  const robot = createTestRobot(clock);
  const session = await start({ clock, body: defineRobot(async () => robot.driver) });
  const run = session.call("move", { direction: "forward", distanceM: 2 });
  await clock.sleep(500);
  robot.driver.dropLink?.();
  expect((await run.done).status).toBe("failed");
  await clock.sleep(1000);
  expect((await session.call("turn_head", { direction: "left" }).done).status).toBe("succeeded");
  await session.stop();
  expect(robot.truth.isClosed).toBe(true);
});

test("a body that is written by hand goes and stops", async () => {
  const session = await start({ body: trolley });
  expect(await ask(session, "go to the oven")).toEqual(["Going to the oven.", "I'm at the oven."]);
  expect(rail).toEqual({ positionCm: 200, moving: false });

  session.tell("go to the window");
  await session.clock.sleep(2000);
  await ask(session, "stop");
  expect(rail.moving).toBe(false);
  expect(rail.positionCm).toSatisfy((cm: number) => cm > 200 && cm < 450);
});

test("bad settings, two robots, and a brain with a language model are refused", async () => {
  const connect = () => createTestRobot(createVirtualClock()).driver;
  expect(() => defineRobot(connect, { places: { door: { x: Number.NaN, y: 0 } } })).toThrow("places.door.x");
  await expect(start({ body: trolley, config: { modules: [EXAMPLE] } })).rejects.toThrow("one robot");
  await expect(start({ brain: { async *think() {} } })).rejects.toThrow("Give one of the two");
});

test("a user's language model answers what recall does not, and its calls are run", async () => {
  const requests: ModelRequest[] = [];
  const languageModel: LanguageModel = {
    async *reply(request) {
      requests.push(request);
      if (request.text?.includes("Peru")) yield { type: "text", text: "Lima is its capital." };
      if (request.text?.includes("novel")) yield { type: "call", tool: "fetch", args: { object: "book" } };
    },
  };
  const session = await start({ languageModel, config: { profile: "small" } });
  await ask(session, "go to the kitchen");
  expect(session.timeline.latest("reply.decided")?.data.via).toBe("recall");
  expect(requests.filter(({ text }) => text)).toEqual([]);

  await session.configure({ brain: { persona: "You are Ada." } });
  expect(await ask(session, "What is the capital of Peru?")).toEqual(["Lima is its capital."]);
  expect(requests.at(-1)?.briefing.persona).toContain("You are Ada.");
  await ask(session, "I fancy reading my novel, so sort that out for me please");
  expect(session.world.get("book")?.at).toBe("person");
});

test("a user's recogniser makes turns, and their voice says the reply", async () => {
  const spoken: string[] = [];
  const recogniser: Recogniser = { transcribe: async () => ({ text: "Go to the oven.", confidence: 1 }) };
  const voice: Synthesiser = {
    async synthesise(text) {
      spoken.push(text);
      return { samples: new Float32Array(4000).fill(0.25), rate: 8000 };
    },
  };
  const session = await start({ body: example, recogniser, voice });
  const played: number[] = [];
  session.timeline.on("audio.play", ({ data }) => played.push(data.rate), new AbortController().signal);

  // Faint hiss, with a second of a buzz that has the pitch of a voice.
  for (let frame = 0; frame < 200; frame++) {
    const level = frame >= 50 && frame < 100 ? 0.3 : 0;
    const samples = Float32Array.from({ length: 320 }, (_, index) => {
      const at = 320 * frame + index;
      return level * ((at % 100) / 50 - 1) + 0.001 * Math.sin(at * at);
    });
    await session.clock.sleep(20);
    session.timeline.publish("audio.heard", { samples });
  }
  await session.idle();
  expect(session.timeline.latest("turn.committed")?.data.text).toBe("Go to the oven.");
  expect(spoken).toContain("I'm at the oven.");
  expect(new Set(played)).toEqual(new Set([8000]));
});
