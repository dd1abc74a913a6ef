import { expect, test } from "vitest";
import { startBare } from "../test/support/arm.ts";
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
