import { fileURLToPath } from "node:url";
import { createVirtualClock, type Session, type SessionOptions, startSession } from "rapport";
import { expect, onTestFinished, test } from "vitest";
import trolley, { rail } from "../test/bodies/remote/trolley.ts";

async function start(options: SessionOptions) {
  const session = await startSession({ clock: createVirtualClock(), ...options });
  onTestFinished(() => session.stop());
  return session;
}

async function ask(session: Session, text: string) {
  const from = session.clock.now() + 1;
  await session.clock.sleep(1);
  session.tell(text);
  await session.idle();
  return {
    via: session.timeline.latest("reply.decided")?.data.via,
    said: session.timeline.between("voice.ended", from + 1, Infinity).map(({ data }) => data.heard),
  };
}

test("the custom tool is recalled, reached through the model, and held to its schema", async () => {
  const modules = [fileURLToPath(new URL("custom-tool.ts", import.meta.url))];
  const session = await start({ config: { profile: "two-cores", modules } });

  expect(await ask(session, "Could you water the cactus?")).toEqual({
    via: "recall",
    said: ["Watering the cactus.", "Done. I have 400 millilitres left."],
  });
  expect(await ask(session, "water that poor basil with 250 millilitres")).toEqual({
    via: "model",
    said: ["Watering the basil.", "Done. I have 150 millilitres left."],
  });
  expect((await ask(session, "water the fern with 900 millilitres")).said).toEqual([
    expect.stringContaining("300"),
  ]);
  expect((await ask(session, "give the fern 200 millilitres")).said.at(-1)).toBe(
    "My tank is too low for that.",
  );
});

test("a robot with no arm says that it cannot fetch", async () => {
  const session = await start({ body: trolley, config: { profile: "two-cores" } });
  expect((await ask(session, "bring me a cup")).said).toEqual([
    "Sorry, that's not something I'm able to do.",
  ]);
  expect(rail.positionCm).toBe(0);
});
