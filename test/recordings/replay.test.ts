import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { configOf } from "../../src/app/config.ts";
import type { Brain } from "../../src/contracts/brain.ts";
import type { LanguageModel, ModelOutput } from "../../src/contracts/language-model.ts";
import type { Body } from "../../src/core/part.ts";
import { defineTool } from "../../src/core/tool.ts";
import { createDatabase, databaseFile } from "../../src/storage/database.ts";
import { createMemoryStore } from "../../src/storage/memory-store.ts";
import { readRecording } from "../../src/storage/recording.ts";
import { scratchFolder } from "../support/wired.ts";
import { modelsWith, record, recordTalk, replayed, SCRIPTED } from "./rig.ts";

const SAME = { ok: true, differences: [], unanswered: 0 };
const MODEL = { brain: { recall: false } };
const saidIn = async (file: string) =>
  (await readRecording(file, ["voice.ended"])).map(({ data }) => data.text);

/** Each turn is "TOOL {ARGS}", and a result is read out. */
const parrot: LanguageModel = {
  async *reply({ text, history }): AsyncGenerator<ModelOutput> {
    const last = history.at(-1);
    const [, tool = "", args = "{}"] = /^(\w+) ?(\{.*)?/.exec(text ?? "") ?? [];
    if (text) yield { type: "call", tool, args: JSON.parse(args) };
    else yield { type: "text", text: JSON.stringify(last?.role === "calls" && last.calls[0]?.outcome) };
  },
};

test("gaze, a failure, the operator's calls and a halt replay to the millisecond, and another script differs", async () => {
  const file = await record(SCRIPTED, async ({ session, simulator, ask }) => {
    session.timeline.publish("gaze.rested", { target: "red-cup", via: "script" });
    await ask("hello");
    simulator.fail("pick", 1);
    await ask("bring me that");
    await ask("yes");
    const run = session.call("go", { target: "shelf" });
    await session.clock.sleep(700);
    run.cancel("enough");
    await run.done;
    session.call("go", { target: "shelf" });
    await session.clock.sleep(500);
    session.halt();
  });
  const ended = (await readRecording(file, ["run.ended"])).map(
    ({ data }) => `${data.tool} ${data.outcome.status}`,
  );
  expect(ended).toEqual(expect.arrayContaining(["pick failed", "fetch succeeded", "go cancelled"]));
  expect(await replayed(file)).toMatchObject(SAME);

  const script = join(scratchFolder(), "other.yaml");
  writeFileSync(script, readFileSync(`${SCRIPTED.brain?.script}`, "utf8").replace("Here you are.", "Enjoy."));
  const other = await replayed(file, {
    config: configOf({ brain: { script } }),
    anew: true,
    withinMs: undefined,
  });
  expect(other.differences).toMatchObject([
    { recorded: { text: "Here you are." }, replayed: { text: "Enjoy." } },
  ]);

  truncateSync(file, Math.floor(statSync(file).size / 2));
  expect(await replayed(file)).toMatchObject({ ...SAME, isWhole: false });
});

test("the model's answers, the seed, the date and what was remembered come from the recording", async () => {
  const store = createMemoryStore(createDatabase());
  const fact = { kind: "fact", key: "tea", data: {}, at: 0 } as const;
  store.put([
    { ...fact, owner: "Ada", text: "I like green tea" },
    { ...fact, owner: "Bo", text: "I dislike tea" },
  ]);
  const settings = { ...MODEL, toolbox: true, memory: { person: "Ada" } };
  const options = {
    models: modelsWith({ language: async () => parrot }),
    date: () => Date.UTC(2001, 1, 3, 4, 5),
  };
  const file = await record(
    settings,
    async ({ ask }) => {
      for (const turn of ["joke", "joke", 'date_time {"what":"date"}', "recollect"]) await ask(turn);
    },
    options,
  );
  expect((await saidIn(file)).join()).toMatch(/2001.*green tea/s);
  expect(JSON.stringify(await readRecording(file))).not.toContain("dislike");

  for (const owner of ["Ada", "Bo"]) store.erasePerson(owner);
  const [before, home] = [readFileSync(databaseFile()), `${process.env.RAPPORT_HOME}`];
  expect(await replayed(file)).toMatchObject(SAME);
  expect([readdirSync(home), readFileSync(databaseFile()).equals(before)]).toEqual([
    ["rapport.sqlite"],
    true,
  ]);
});

test("a real robot and a user's tools are stood in for, and never run again", async () => {
  let runs = 0;
  const lamp = defineTool({
    name: "lamp",
    description: "Switch the lamp",
    claims: ["arm"],
    input: z.object({ level: z.number().default(3) }),
    intent: ({ level }) => `Setting the lamp to ${level}.`,
    async run(_, { clock, timeline }) {
      await clock.sleep(900);
      timeline.publish("touch.felt", { where: "head" });
      return { count: ++runs };
    },
  });
  const body: Body = { name: "lamplighter", fullDuplex: true, tools: [lamp], halt() {} };
  const file = await record(MODEL, ({ ask }) => ask("lamp").then(() => ask('lamp {"level":5}')), {
    models: modelsWith({ language: async () => parrot }),
    additions: [body],
  });
  expect(await saidIn(file)).toContain("Setting the lamp to 5.");
  expect([await replayed(file), runs]).toMatchObject([SAME, 2]);
});

test("a brain with no language model is replayed from its outputs, under the same desk", async () => {
  const brain: Brain = {
    async *think({ clock }, input) {
      for await (const message of input) {
        if (message.type !== "turn") continue;
        await clock.sleep(400);
        yield { id: message.id, type: "speech", text: `You said ${message.turn.text}.` };
        yield { id: message.id, type: "done" };
      }
    },
  };
  const file = await record(
    { desk: { transcripts: true } },
    async ({ session: { timeline, clock, idle } }) => {
      timeline.publish("turn.committed", {
        id: "a",
        text: "cap",
        confidence: 1,
        mode: "spoken",
        startMs: 0,
        endMs: 0,
      });
      await clock.sleep(300);
      timeline.publish("desk.used", { type: "correct", id: "a", text: "cup" });
      await idle();
    },
    { brain },
  );
  expect(await saidIn(file)).toEqual(["You said cup."]);
  expect(await replayed(file)).toMatchObject(SAME);
});

test("a spoken session replays without its sound, its recogniser or its voice", async () => {
  expect(await replayed(await recordTalk(900, {}))).toMatchObject({ ...SAME, compared: 1 });
});
