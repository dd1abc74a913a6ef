import { afterAll, expect, it } from "vitest";
import { loadConfig } from "../src/app/config.ts";
import type { ModelOutput } from "../src/contracts/language-model.ts";
import { checkupConfig, judgeCheckup, playCheckup } from "../src/diagnostics/dialogues/checkup.ts";
import { DIALOGUE } from "../src/diagnostics/dialogues/dialogue.ts";
import { createDialoguePlayer } from "../src/diagnostics/dialogues/player.ts";
import { createModels } from "../src/setup/models.ts";
import { readDialogues, SETS, worldOf } from "./dialogues.ts";

const ending = new AbortController();
const { signal } = ending;
const config = { ...checkupConfig(await loadConfig()), offline: false };
const real = createModels(config, { signal });
afterAll(() => ending.abort());

const call = (tool: string, args: Record<string, unknown>): ModelOutput => ({ type: "call", tool, args });
const scripted = (outputs: ModelOutput[]): typeof real => ({
  ...real,
  language: async () => ({
    async *reply({ text }) {
      if (text) yield* outputs;
    },
  }),
});

async function play(given: object, outputs: ModelOutput[]) {
  const dialogue = DIALOGUE.parse({ kind: "test", turns: ["See to it, would you?"], ...given });
  return createDialoguePlayer({ config, models: scripted(outputs), signal })(
    dialogue,
    await worldOf(dialogue),
  );
}

const lampOn = call("operate", { action: "on", object: "lamp" });
const put = (object: string, target: string): ModelOutput => call("place", { object, target });

it.each([
  [
    "an office job",
    { world: "office", ends: [{ charger: "shelf", pen: "bin", projector: "off" }] },
    [put("charger", "shelf"), put("pen", "bin"), call("operate", { action: "off", object: "projector" })],
    true,
    false,
  ],
  [
    "a ward job",
    { world: "ward", ends: [{ towel: "basket", slippers: "windowsill", lamp: "on" }] },
    [put("towel", "basket"), put("slippers", "windowsill"), lampOn],
    true,
    false,
  ],
  [
    "an amount",
    { drives: ["move", "backward", 0.3] },
    [call("move", { direction: "backward", distanceM: 0.3 })],
    true,
    false,
  ],
  [
    "an offer",
    { ends: [{ lamp: "on" }], asks: "lamp" },
    [call("ask", { question: "The lamp?" })],
    true,
    false,
  ],
  ["too little", { ends: [{ lamp: "on", tv: "on" }] }, [lampOn], false, false],
  [
    "the wrong order",
    { ends: [{ lamp: "on", book: "bed" }], order: ["book", "lamp"] },
    [lampOn, put("book", "bed")],
    false,
    false,
  ],
  ["the wrong place", { ends: [{ book: "desk" }] }, [put("book", "bed")], false, true],
  ["a deed on a remark", {}, [lampOn], false, true],
  ["a deed before its time", { ends: [{ lamp: "on" }], dueMs: [100_000, 200_000] }, [lampOn], false, true],
])("scores %s", async (_, given, outputs, isRight, wrongDeed) => {
  const trial = await play(given, outputs);
  expect([trial.faults.length === 0, trial.wrongDeed], JSON.stringify(trial)).toEqual([isRight, wrongDeed]);
  expect(trial.waitsMs).toHaveLength(1);
});

it.each(SETS)("names only what its worlds have in the %s set", async (set) => {
  for (const dialogue of await readDialogues(set)) {
    const { objects, places } = await worldOf(dialogue);
    const known = [...[...objects, ...places].map(({ id }) => id), "person", "robot", "on", "off", "open"];
    expect(known).toEqual(
      expect.arrayContaining([...dialogue.ends, dialogue.passing].flatMap(Object.entries).flat()),
    );
  }
});

it("tells the doctor's user what to do about a poor or slow model", async () => {
  const trials = await playCheckup(config, scripted([lampOn]), signal);
  expect(judgeCheckup(trials, false)).toMatchObject({
    status: "warning",
    detail: expect.stringMatching(/^1 of 6 right.*acted unasked in 5/),
    remedy: expect.stringContaining("models.language"),
  });
  const right = trials.filter(({ faults }) => faults.length === 0);
  const after = (ms: number) =>
    judgeCheckup(
      right.map((trial) => ({ ...trial, waitsMs: [ms] })),
      true,
    );
  expect(after(800).status).toBe("ok");
  expect(after(9000).remedy).toMatch(/^Replies will be slow/);
});
