import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { lessonsIn } from "../src/features/teamwork/briefings.ts";
import { preferenceOf } from "../src/features/teamwork/preferences.ts";
import { startBare } from "../test/support/arm.ts";
import { startPlanServer } from "../test/support/plan-server.ts";
import { scratchFile } from "../test/support/team.ts";
import { pairsFrom } from "./labels.ts";

async function recorded(): Promise<string> {
  const record = scratchFile("Trial 1.mcap");
  const { session, all, until } = await startBare(
    { arm: { skills: "workbench", whenUnsure: "replan" }, team: { planMs: 0, seed: 3 } },
    { record },
  );
  session.timeline.publish("board.played", { disturb: "slippery" });
  session.call("fill_order", { first: "aspirin", second: "naproxen" });
  await until(() => all("plan.briefed").length === 2);
  await session.stop();
  return record;
}

test("a lab's recording gives its plans, and its labels the verdicts and corrections", async () => {
  const recording = await recorded();
  const pairs = (table?: string) => pairsFrom([recording], table && scratchFile("labels.csv", table));
  expect(await pairs()).toEqual([
    {
      observation: expect.stringContaining("goal: fill the order for the aspirin"),
      reply: expect.stringMatching(/^arm fine\n/),
    },
  ]);

  const labelled = await pairs(
    "recording,plan,arm,steps\nTrial 1.mcap,1,,human pick aspirin shelf-1 tray | robot wave - - -\nTrial 1,2,failing,\n",
  );
  expect(labelled[0]?.reply).toBe("arm fine\nhuman pick aspirin shelf-1 tray\nrobot wave - - -");
  expect(labelled[1]).toMatchObject({
    reply: expect.stringMatching(/^arm failing\n.*human pick aspirin/s),
    feedback: { length: 66 },
  });
  const saved =
    "\ufeffOur labels\r\n\r\nRecording;Plan;ARM;Steps\r\nC:\\lab\\trial 1.MCAP;1,0;;Human pick aspirin shelf-1 tray|robot wave - - -\r\n;;;\r\ntrial 1;2;Failing;\r\n";
  expect(await pairs(saved)).toEqual(labelled);

  for (const [row, message] of [
    ["other,1,fine,", /line 2.*"other" was not given/],
    ["Trial 1,3,fine,", /from 1 to 2/],
    ["Trial 1,2,bad,", /fine or failing/],
    ["Trial 1,2,fine,pick it up", /role verb object source target/],
    ["Trial 1,2,fine,\nTrial 1,2,failing,", /twice/],
  ])
    await expect(pairs(`recording,plan,arm,steps\n${row}\n`)).rejects.toThrow(message);
});

test.each([true, false])(
  "a recording's plans and redirects come with their pictures (video: %s)",
  async (video) => {
    const { url, pictures } = await startPlanServer("arm fine");
    const file = scratchFile("session.mcap");
    const { session, clock } = await startBare(
      {
        brain: { server: { url, model: "chat", images: true } },
        arm: { skills: "workbench" },
        team: { variant: "v2", serverModel: "tuned", planMs: 60_000 },
      },
      { record: { file, consent: { video } } },
    );
    for (const first of ["aspirin", "paracetamol"]) {
      await clock.sleep(1000);
      const briefed = Promise.withResolvers();
      session.timeline.on("plan.briefed", briefed.resolve, new AbortController().signal);
      session.call("fill_order", { first, second: "naproxen" });
      await clock.hold(briefed.promise);
    }
    await clock.sleep(100);
    await session.stop();

    const kept = (await pairsFrom([file], undefined, true)).map(({ picture }) => picture);
    // Without video they are drawn again, from the table alone.
    expect(kept).toEqual(video ? pictures : pictures.map(() => expect.stringMatching(/^data:image\/jpeg/)));
    expect((await lessonsIn(file, true)).redirects.map(preferenceOf)).toMatchObject([
      { kind: "plan", picture: kept[1] },
    ]);
    expect(JSON.stringify(await pairsFrom([file]))).not.toContain("data:");
  },
);

test("an errand's redirect, as the release recorded it, gives its two calls", async () => {
  const file = fileURLToPath(new URL("../promises/formats-1/session.mcap", import.meta.url));
  expect((await lessonsIn(file)).redirects.map(preferenceOf)).toMatchObject([
    {
      kind: "call",
      prompt: expect.stringContaining("red-cup.at=robot"),
      chosen: expect.stringContaining("blue-cup"),
      rejected: expect.stringContaining("red-cup"),
    },
  ]);
});
