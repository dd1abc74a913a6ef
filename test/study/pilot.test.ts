import { join } from "node:path";
import { expect, test } from "vitest";
import { configOf } from "../../src/app/config.ts";
import { readStudyData } from "../../src/research/study/folder.ts";
import { loadStudy } from "../../src/research/study/load.ts";
import { pilotStudy } from "../../src/research/study/pilot.ts";
import { openRegister } from "../../src/research/study/register.ts";
import { reportPage } from "../../src/research/study/report.ts";
import { readRecording } from "../../src/storage/recording.ts";
import { layOut, SMALL, shipped } from "./support.ts";

test("in the corridor the script repeats the step's instruction, and a long-winded model gets two sentences", async () => {
  const { folder, ...lab } = layOut();
  const loaded = await loadStudy(shipped("corridor.yaml"), configOf());
  const model = {
    async *reply() {
      yield {
        type: "text",
        text: '\nrobot.say("Over there. By the wall. You cannot miss it.");\n```',
      } as const;
    },
  };
  const modelsFor: typeof lab.modelsFor = async (config) => ({
    ...(await lab.modelsFor(config)),
    language: async () => model,
  });
  await pilotStudy(loaded, { folder, modelsFor, participants: 4, realtime: false });

  const data = readStudyData(folder);
  const instructions = loaded.study.tasks[0]?.steps.map(({ say }) => say) ?? [];
  const asked = new Set<string>();
  for (const trial of data.participants.flatMap(({ trials }) => trials)) {
    expect(trial).toMatchObject({ outcome: "completed", deviations: [] });
    const events = await readRecording(join(folder, trial.recording ?? ""), [
      "task.changed",
      "turn.committed",
      "voice.ended",
    ]);
    const expected: unknown[] = [];
    let step = -1;
    for (const event of events) {
      if (event.topic === "task.changed" && event.data.status === "running" && ++step > 0)
        expected.push(instructions[step]);
      if (event.topic !== "turn.committed") continue;
      asked.add(trial.condition);
      expected.push(trial.condition === "scripted" ? instructions[step] : "Over there. By the wall.");
    }
    expect(events.flatMap((event) => (event.topic === "voice.ended" ? event.data.heard : []))).toEqual(
      expected,
    );
  }
  expect(asked).toEqual(new Set(["scripted", "model"]));
  expect(await reportPage(data)).toContain("The participants were simulated.");
});

test("a probe redirects a shared task once the robot moves, and a probe or a plan that never comes is flagged", async () => {
  const probes = [
    { say: "no, the aspirin instead of the ibuprofen", afterMs: 500, wants: { first: "aspirin" } },
    { say: "too late", when: "start", afterMs: 3_000_000 },
  ];
  const { folder, modelsFor, load } = layOut({
    ...SMALL,
    within: {},
    analyses: [],
    config: { preset: "teammate", team: { task: "medication", offers: false } },
    tasks: [
      {
        id: "order",
        probes,
        request: "fill an order for the ibuprofen and the metformin",
        wants: { first: "ibuprofen", second: "metformin" },
      },
    ],
  });
  const model = { async *reply() {} };
  const problems = await pilotStudy(await load(), {
    folder,
    participants: 1,
    realtime: false,
    modelsFor: async (config) => ({ ...(await modelsFor(config)), language: async () => model }),
  });
  const trial = readStudyData(folder).participants[0]?.trials[0];
  expect(trial).toMatchObject({
    outcome: "completed",
    deviations: [
      { kind: "probe", detail: expect.stringContaining("too late") },
      { kind: "fallback", detail: expect.stringContaining("2 of 2 plans") },
    ],
  });
  expect(problems.map(({ text }) => text)).toEqual(['The probe "too late" never fell due.']);
  const plans = await readRecording(join(folder, trial?.recording ?? ""), ["plan.changed"]);
  expect([plans[0]?.data.goal, plans.at(-1)?.data.goal]).toEqual([
    expect.stringContaining("ibuprofen"),
    expect.stringContaining("aspirin"),
  ]);
});

test("a pilot and real data never share a folder", async () => {
  const { folder, modelsFor, load } = layOut();
  const loaded = await load();
  const pilot = (at: string) =>
    pilotStudy(loaded, { folder: at, modelsFor, participants: 1, realtime: false });
  await (await openRegister(loaded, { folder, simulated: false })).enrol();
  await expect(pilot(folder)).rejects.toThrow(/real data/);
  await pilot(`${folder}-pilot`);
  await expect(openRegister(loaded, { folder: `${folder}-pilot`, simulated: false })).rejects.toThrow(
    /a pilot's data/,
  );
});
