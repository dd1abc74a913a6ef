import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { playEpisode, withoutLanguageModel } from "../../../bench/episode.ts";
import { scratchFile, startTeam } from "../../../test/support/team.ts";
import { loadConfig } from "../../app/config.ts";
import type { LanguageModel } from "../../contracts/language-model.ts";
import { createModels, type Models } from "../../setup/models.ts";
import { readRecording } from "../../storage/recording.ts";
import { lessonsIn } from "./briefings.ts";
import { measure } from "./measures.ts";
import { preferenceOf } from "./preferences.ts";

const ending = new AbortController();
const config = await loadConfig();
const real = createModels(config, { signal: ending.signal });
const models = withoutLanguageModel(real);
afterAll(() => ending.abort());

const ON_A_SERVER = { server: { url: "http://127.0.0.1:9/v1", model: "scripted" }, fallback: false };
const ORDER = "fill an order for the ibuprofen and the aspirin";
const shipped = (name: string) =>
  parse(readFileSync(new URL(`../../../tasks/${name}.yaml`, import.meta.url), "utf8"));
const taskFile = (task: object) => scratchFile("task.yaml", stringify(task));
const answering = (reply: LanguageModel["reply"]): Models => ({
  ...models,
  language: async () => ({ reply }),
});

function pharmacy({
  faults = {},
  team = {},
  brain = {},
  with: own = models,
  record = undefined as string | undefined,
} = {}) {
  const task = shipped("medication");
  return startTeam(
    own,
    { brain, team: { task: taskFile({ ...task, table: { ...task.table, faults } }), ...team } },
    { record },
  );
}

describe("the medication task", () => {
  test("it says the paper's sentence before it moves, nothing is handed over unchecked, and the next order leaves it there", async () => {
    const rig = await pharmacy();
    await rig.ask(ORDER, 60_000);
    expect(rig.said()).toContain("I'll pick the ibuprofen from shelf 2. Please verify the label.");
    for (const use of ["ibuprofen", "aspirin"]) await rig.play({ use });
    await rig.clock.sleep(60_000);
    expect([rig.whereIs("ibuprofen"), rig.whereIs("aspirin")]).toEqual([
      "labelling-station",
      "labelling-station",
    ]);
    expect(rig.said().join(" ")).toContain("I'm waiting for you to verify the label");

    expect(await rig.ask("the aspirin is right")).toContain(
      "Shall I record that you have checked the aspirin",
    );
    await rig.ask("yes", 20_000);
    expect([rig.whereIs("ibuprofen"), rig.whereIs("aspirin")]).toEqual(["labelling-station", "ready-area"]);
    await rig.ask("yes", 40_000);
    expect(rig.plan()).toMatchObject({ status: "done", by: "search" });

    await rig.ask("fill an order for the paracetamol and the metformin", 120_000);
    expect(["ibuprofen", "aspirin", "paracetamol", "metformin"].map(rig.whereIs)).toEqual([
      "ready-area",
      "ready-area",
      "labelling-station",
      "labelling-station",
    ]);
    expect(rig.plan()?.steps.map(({ verb }) => verb)).not.toContain("return");
  });

  test.each([
    [["No, that's the metoprolol"], "denied"],
    [["That's not the right one"], "denied"],
    [["it has gone a funny colour"], "denied"],
    [["looks good", "well, maybe"], "denied"],
    [["go on"], undefined],
    [["what should I do?"], undefined],
    [["looks good", "yes"], "done"],
    [["yes"], "done"],
  ])("after %j a label's check is %s", async (answers, change) => {
    const rig = await pharmacy();
    await rig.ask(ORDER, 60_000);
    for (const use of ["ibuprofen", "aspirin"]) await rig.play({ use });
    await rig.until(() => rig.session.timeline.latest("question.changed")?.data.kind === "check");
    await rig.clock.sleep(6000);
    for (const answer of answers) await rig.ask(answer);
    const ends = rig.all("step.changed").filter(({ step }) => step.verb === "check");
    expect(ends.find((one) => ["done", "denied"].includes(one.change))?.change).toBe(change);
  });

  test("a label that it can see is missing is not taken on the person's word", async () => {
    const rig = await pharmacy();
    await rig.ask(ORDER, 90_000);
    for (const text of ["the ibuprofen is right", "the aspirin is right", "done", "done"])
      await rig.ask(text, 20_000);
    expect([rig.whereIs("ibuprofen"), rig.whereIs("aspirin")]).toEqual([
      "labelling-station",
      "labelling-station",
    ]);
  });

  test("a look-alike that it doubts is said aloud, and goes back when the person says no", async () => {
    const rig = await pharmacy({ faults: { confusion: 1 } });
    rig.session.tell(ORDER);
    await rig.until(() => rig.whereIs("naproxen") === "labelling-station");
    await rig.ask("the ibuprofen is wrong", 60_000);
    expect(rig.said()).toContain("I'm not sure about the ibuprofen. Can you check it?");
    expect([rig.whereIs("naproxen"), rig.whereIs("ibuprofen")]).toEqual(["shelf-2", "labelling-station"]);
  });

  test("it notices a step that the person takes, and answers from the timeline", async () => {
    const rig = await pharmacy({ team: { patienceMs: 600_000 } });
    await rig.ask(ORDER, 100);
    await rig.play({ take: "ibuprofen" });
    await rig.play({ put: "labelling-station" });
    expect(rig.all("step.changed")).toContainEqual(expect.objectContaining({ change: "taken", by: "human" }));
    await rig.clock.sleep(20_000);
    expect(await rig.ask("why?", 10_000)).toContain("because you took a step");
    expect(await rig.ask("what are you doing?")).toMatch(/^I'm waiting for you to/);
    expect(await rig.ask("what should I do?")).toMatch(/^Please /);
  });

  test("a redirect puts back what is in the gripper, and is recorded as a preference pair", async () => {
    const record = scratchFile("session.mcap");
    const rig = await pharmacy({ record });
    rig.session.tell(ORDER);
    await rig.until(() => rig.whereIs("ibuprofen") === "robot");
    expect(await rig.ask("Stop, get the paracetamol instead", 60_000)).toContain(
      "Switching to the paracetamol.",
    );
    expect([rig.whereIs("ibuprofen"), rig.whereIs("paracetamol")]).toEqual(["shelf-2", "labelling-station"]);

    await rig.session.stop();
    const events = await readRecording(record);
    const [first, second] = rig.all("plan.briefed");
    expect((await lessonsIn(record)).redirects.map(preferenceOf)).toEqual([
      {
        version: 1,
        kind: "plan",
        prompt: second.observation,
        chosen: ["arm fine", ...second.steps].join("\n"),
        rejected: expect.stringMatching(/^arm fine\n.*robot pick ibuprofen robot labelling-station/s),
        utterance: "Stop, get the paracetamol instead",
      },
    ]);
    expect(first.observation).not.toMatch(/^goal: .*paracetamol/);
    expect(second.observation).toMatch(/^goal: .*paracetamol/);
    expect(measure(events)).toMatchObject({ jobs: 1, redirects: 1, deliveries: 0 });
  });

  test.each(["stop", "halt"])("after a %s nothing moves until it is told to carry on", async (how) => {
    const rig = await pharmacy();
    rig.session.tell(ORDER);
    await rig.until(() => rig.whereIs("ibuprofen") === "robot");
    if (how === "halt") rig.session.halt("a test");
    else rig.session.tell("stop");
    await rig.clock.sleep(1000);
    rig.session.reset();
    const { length } = rig.all("board.changed");
    await rig.clock.sleep(60_000);
    expect([rig.all("board.changed").length, rig.plan()?.status]).toEqual([length, "paused"]);
    await rig.ask("carry on", 15_000);
    expect(rig.whereIs("ibuprofen")).toBe("labelling-station");
  });

  test("an order that a model cuts short is completed from the person's words, or asked about", async () => {
    const clumsy = answering(async function* ({ text }) {
      if (text) yield { type: "call", tool: "switch_to", args: { object: "naproxen" } };
    });
    const rig = await pharmacy({ with: clumsy });
    expect(await rig.ask("sort out some naproxen for the ward", 20_000)).toContain("Tell me which you want");
    await rig.ask("sort out naproxen plus aspirin for the ward");
    expect(rig.plan()?.goal).toBe("fill the order for the naproxen and the aspirin");
  });

  test("an order that was ill heard is confirmed first, and none begins in a halt", async () => {
    const rig = await pharmacy();
    const { clock, session } = rig;
    const turn = {
      id: "faint",
      text: ORDER,
      confidence: 0.2,
      mode: "spoken",
      startMs: 0,
      endMs: clock.now(),
    } as const;
    session.timeline.publish("turn.committed", { ...turn, unsure: true });
    await clock.sleep(8000);
    expect([rig.said().join(), rig.plan()]).toEqual([expect.stringContaining(ORDER), undefined]);
    await rig.ask("no");
    session.halt("a test");
    await rig.ask(ORDER);
    expect(rig.plan()).toBeUndefined();
  });

  test("a step that keeps failing goes to the person", async () => {
    const rig = await pharmacy({ faults: { missedGrab: 1 }, team: { patienceMs: 600_000 } });
    await rig.ask(ORDER, 90_000);
    const picks = rig.plan()?.steps.filter(({ verb }) => verb === "pick");
    expect(picks?.map(({ role }) => role)).toEqual(["human", "human"]);
    expect(rig.said()).toContain("I missed it.");
  });

  test("with the overlay alone it draws and does not speak", async () => {
    const rig = await pharmacy({ team: { intent: "overlay" } });
    await rig.ask(ORDER, 30_000);
    expect(rig.said()).toEqual([]);
    expect(rig.all("overlay.drawn")[0]?.marks[0]).toMatchObject({
      role: "robot",
      from: {},
      to: { x: 0.32, y: 0.6 },
    });
  });
});

describe("a model's plan", () => {
  const planFor = (id: string, shelf: string) => [
    `human pick ${id} ${shelf} labelling-station`,
    `human check ${id} labelling-station -`,
    `human label ${id} labelling-station -`,
    `robot deliver ${id} labelling-station ready-area`,
  ];
  const good = [...planFor("ibuprofen", "shelf-2"), ...planFor("aspirin", "shelf-1")];

  async function planned(own: Models, planMs = 1500) {
    const rig = await pharmacy({ team: { planMs }, brain: ON_A_SERVER, with: own });
    rig.session.tell(ORDER);
    await rig.until(() => rig.plan()?.status === "running");
    return rig.plan();
  }
  const saying = (lines: string[]) =>
    answering(async function* () {
      yield { type: "text", text: lines.map((line, index) => `${index + 1}. ${line}`).join("\n") };
    });

  test("is taken with its roles when it holds", async () => {
    const plan = await planned(saying(good));
    expect(plan?.by).toBe("model");
    expect(plan?.steps.map(({ role }) => role)).toEqual(good.map((line) => line.split(" ")[0]));
  });

  test.each([
    ["skips the check", good.toSpliced(1, 1), "could not be done at that point"],
    [
      "gives the robot what it cannot do",
      good.with(2, "robot label ibuprofen labelling-station -"),
      "is beyond",
    ],
    ["invents a step", good.with(0, "robot throw ibuprofen shelf-2 ready-area"), "is no step"],
    ["stops short", good.slice(0, 4), "did not reach the goal"],
  ])("gives way to the search when it %s", async (_, lines, fault) => {
    expect(await planned(saying(lines))).toMatchObject({
      by: "search",
      modelFault: expect.stringContaining(fault),
    });
  });

  test("gives way to the search when it is late", async () => {
    const silent = answering(() => ({
      [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => {}) }),
    }));
    expect(await planned(silent)).toMatchObject({ by: "search", modelFault: "it came too late" });
  });
});

describe("the embedded model", () => {
  /** It takes these lines where they are offered, and then ends. */
  const choosing = (lines: string[], offered: string[][] = []) =>
    answering(async function* ({ begun, choices = [] }) {
      if (begun === undefined) return;
      offered.push(choices);
      const next = `${lines[begun.split("\n").length - 2]}\n`;
      yield { type: "text", text: choices.includes(next) ? next : "end" };
    });
  const HOME = { world: new URL("../../../worlds/home.yaml", import.meta.url).pathname };
  /** It decides so for these things, and leaves the others. */
  const deciding = (fates: Record<string, string>) =>
    answering(async function* ({ begun }) {
      if (begun === undefined) return;
      yield { type: "text", text: ` ${fates[begun.split("\n").at(-1).split(" ")[0]] ?? "leave"}\n` };
    });
  const CLEARING = { "red-cup": "move to sink", plate: "move to sink", lamp: "switch_on" };

  test("chooses among the steps that are possible, and a plan that stops short is not taken", async () => {
    const offered = [];
    const rig = await pharmacy({
      team: { planMs: 20_000 },
      with: choosing(["robot pick aspirin shelf-1 labelling-station"], offered),
    });
    rig.session.tell(ORDER);
    await rig.until(() => rig.plan()?.status === "running");
    const check = "human check aspirin labelling-station -\n";
    expect(offered.map((choices) => choices.includes(check))).toEqual([false, true]);
    expect(rig.plan()).toMatchObject({ by: "search", modelFault: "it did not reach the goal" });
  });

  test("is not offered to take back a thing that its plan has moved", async () => {
    const offered = [];
    const lines = ["robot pick aspirin shelf-1 labelling-station", "human check aspirin labelling-station -"];
    const rig = await pharmacy({ team: { planMs: 20_000 }, with: choosing(lines, offered) });
    rig.session.tell(ORDER);
    await rig.until(() => rig.plan()?.status === "running");
    const verbs = offered.flat().flatMap((line) => (line.includes("aspirin") ? line.split(" ")[1] : []));
    expect(verbs).toContain("label");
    expect(verbs).not.toContain("return");
  });

  test("plans for a goal with no task file, and nothing moves before the person has agreed", async () => {
    const rig = await startTeam(deciding(CLEARING), { ...HOME, team: { patienceMs: 600_000 } });
    expect(await rig.ask("let's clear up after dinner together", 14_000)).toContain(
      "I would take the red cup to the sink and switch on the lamp. You would take the plate to the sink. Shall we?",
    );
    expect(rig.all("run.started").filter(({ claims }) => claims.includes("base"))).toEqual([]);
    await rig.ask("yes", 90_000);
    expect(rig.plan()).toMatchObject({ by: "model", goal: "clear up after dinner" });
    expect([rig.whereIs("red-cup"), rig.session.world.get("lamp").state]).toEqual(["sink", "on"]);
    expect(await rig.ask("done")).toBe("That's done.");
  });

  test("keeps only the steps that touch what such a goal names", async () => {
    const rig = await startTeam(deciding({ ...CLEARING, book: "move to table" }), HOME);
    expect(await rig.ask("let's fill the sink together", 14_000)).toContain(
      "I would take the red cup to the sink. You would take the plate to the sink. Shall we?",
    );
  });

  test("begins no such plan after a no, and says so when it has none", async () => {
    const rig = await startTeam(deciding(CLEARING), HOME);
    await rig.ask("let's clear up after dinner together", 14_000);
    await rig.ask("no", 30_000);
    expect([rig.plan(), rig.whereIs("red-cup")]).toEqual([undefined, "table"]);
    const lost = await startTeam(deciding({}), HOME);
    expect(await lost.ask("let's move the piano together")).toContain("I can't see how to do that");
  });
});

describe("other tasks", () => {
  const PACKING = new URL("../../../examples/packing.task.yaml", import.meta.url).pathname;

  test.each(["medication", "cooking", PACKING])("a simulated partner gets %s delivered", async (task) => {
    for (const seed of [1, 2, 3]) {
      const { measures, events } = await playEpisode(config, models, { task, seed, planMs: 0 });
      expect(measures.deliveries).toBe(1);
      expect(events.filter(({ topic }) => topic === "fault")).toEqual([]);
    }
  });

  test("in a kitchen split by a counter, ingredients are handed across it", async () => {
    const kitchen = {
      grid: ["XXXPX", "O X1P", "O2X X", "D X X", "XXXSX"],
      start_all_orders: [{ ingredients: ["onion", "onion", "onion"] }],
    };
    const task = taskFile({ ...shipped("cooking"), kitchen });
    const { success, events } = await playEpisode(config, models, { task, seed: 1, planMs: 0 });
    const passes = events.filter(
      ({ topic, data }) => topic === "step.changed" && data.change === "done" && data.step.verb === "pass",
    );
    expect([success, passes.length >= 4]).toEqual([true, true]);
  });

  test("roles are switched by voice", async () => {
    const rig = await startTeam(models, { team: { task: "cooking", patienceMs: 600_000 } });
    await rig.ask("make the onion soup", 200);
    await rig.ask("I'll do the onions", 20_000);
    const left = rig.plan()?.steps.filter(({ object, status }) => object === "onion" && status !== "done");
    expect(new Set(left?.map(({ role }) => role))).toEqual(new Set(["human"]));
    expect(rig.plan()?.steps.at(-1)).toMatchObject({ verb: "serve", role: "robot", status: "waiting" });
    await rig.ask("I'll do the serving", 200);
    expect(rig.plan()?.steps.at(-1)).toMatchObject({ verb: "serve", role: "human", status: "waiting" });
    await rig.ask("you do the onions", 20_000);
    expect(rig.plan()?.steps.filter(({ object, status }) => object === "onion" && status !== "done")).toEqual(
      [],
    );
  });

  test.each([
    ["speaker takes serve.", { tool: "share_work", args: { what: "serve", who: "human" } }],
    ["change onion-soup to mixed-soup.", { tool: "switch_to", args: { object: "mixed-soup" } }],
    ["quit.", { tool: "steer_job", args: { action: "abandon" } }],
    ["chat.", undefined],
  ])("during a job the embedded model picks from a menu: %s", async (line, call) => {
    const model = answering(async function* ({ choices, briefing }) {
      if (briefing.tools.length > 0) yield { type: "text", text: "Indeed." };
      else yield { type: "text", text: choices?.includes(line) ? line : "harmless" };
    });
    const team = { task: "cooking", patienceMs: 600_000 };
    const rig = await startTeam(model, { team, profile: "two-cores" });
    await rig.ask("make the onion soup", 30_000);
    const said = await rig.ask("a mixed thought has come to me");
    const [, steering] = rig.all("run.ended").filter(({ claims }) => claims.includes("plan"));
    if (call) expect(steering).toMatchObject({ ...call, outcome: { status: "succeeded" } });
    else expect([steering, said]).toEqual([undefined, "Indeed."]);
  });

  test("out of its sight, it takes the person's word that a thing has moved", async () => {
    const steps = [{ verb: "move", object: "book", target: "table", by: ["human"], say: "move {object}" }];
    const task = taskFile({
      name: "tidy_up",
      description: "Tidy up",
      examples: ["tidy up"],
      aim: "tidy up",
      goal: ["book.at = table"],
      steps,
    });
    const rig = await startTeam(models, { team: { task } });
    await rig.ask("tidy up");
    expect(await rig.ask("done")).toBe("That's done.");
  });

  test("a task with no workspace runs on the robot's own tools, and a joint step waits for a yes", async () => {
    const task = taskFile({
      name: "tidy_up",
      description: "Tidy up",
      examples: ["tidy up"],
      aim: "tidy up",
      goal: ["book.at = table", "book.dusted = true"],
      steps: [
        {
          verb: "dust",
          object: "book",
          source: "table",
          by: ["human"],
          gives: ["book.dusted = true"],
          say: "dust {object}",
        },
        { verb: "move", object: "book", target: "table", by: ["joint"], say: "move {object}" },
      ],
    });
    const rig = await startTeam(models, { team: { task, patienceMs: 600_000 } });
    const home = rig.whereIs("book");
    expect(await rig.ask("tidy up", 60_000)).toContain("Let's move the book together.");
    expect(rig.whereIs("book")).toBe(home);
    expect(await rig.ask("yes", 90_000)).toContain("Please dust the book.");
    await rig.ask("done");
    expect([rig.whereIs("book"), rig.plan()?.status]).toEqual(["table", "done"]);
  });
});
