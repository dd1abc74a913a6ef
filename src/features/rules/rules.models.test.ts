import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { words } from "../../../test/support/rig.ts";
import { newFolder, startSocial } from "../../../test/support/social.ts";
import { RULE } from "../../contracts/rules.ts";

type Visitor = [id: string, distanceM: number, name?: string, lookingMs?: number];

async function withRules(rules: object[] | string) {
  const file = join(newFolder(), "rules.yaml");
  writeFileSync(file, typeof rules === "string" ? rules : JSON.stringify({ rules }));
  const rig = await startSocial({
    settings: { rules: file },
    model: ({ text }) => [
      words(text ? "One, two, three, four, five, six, seven, eight, nine, ten." : "Welcome!"),
    ],
  });
  /** A second of frames. */
  async function see(...visitors: Visitor[]) {
    const people = visitors.map(([id, distanceM, name, lookingMs = 0]) => ({
      id,
      distanceM,
      name,
      lookingMs,
      box: [0, 0, 1, 1] as never,
      bearingRad: 0,
      head: { yawRad: 0, pitchRad: 0 },
    }));
    for (let frame = 0; frame < 5; frame++) {
      rig.timeline.publish("people.seen", { camera: "eye", width: 9, height: 9, people });
      await rig.clock.sleep(200);
    }
  }
  return { ...rig, rules: file, see, fired: () => rig.all("rule.fired").map(({ text }) => text) };
}

/** As the Pepper app writes it. */
const EXPORT = JSON.stringify(
  [
    {
      id: "a1",
      name: "Greet",
      enabled: true,
      eventType: "PERSON_RECOGNIZED",
      actionType: "INTERRUPT_AND_RESPOND",
      template: "[{personName} at {distance}, {peopleCount} here]",
      cooldownMs: 30_000,
      conditions: [
        { field: "distance", operator: "LESS_THAN", value: "2.5" },
        { field: "robotState", operator: "NOT_EQUALS", value: "THINKING" },
      ],
    },
    {
      id: "b2",
      name: "Bye",
      eventType: "PERSON_DISAPPEARED",
      actionType: "SILENT_UPDATE",
      template: "{personName} left after {trackAge}",
    },
  ],
  null,
  2,
);

test("the Pepper app's export works unchanged, without its traps, and with a cooldown for each person", async () => {
  const { see, fired } = await withRules(EXPORT);
  await see(["a", 3, "Ada"]);
  expect(fired()).toEqual([]);
  await see(["a", 0.85, "Ada"]);
  await see(["a", 0.85, "Ada"]);
  await see(["a", 2, "Ada"], ["b", 2.04, "Ben"]);
  await see(["b", 2, "Ben"]);
  await see(["c", 1, "Ada"], ["b", 2, "Ben"]);
  expect(fired()).toEqual(["[Ada at 85cm, 1 here]", "[Ben at 2.0m, 2 here]", "Ada left after 3s"]);
});

test("a dwell must be unbroken, and wavering on a distance fires once", async () => {
  const { see, fired } = await withRules([
    { name: "stare", event: "looking", dwellMs: 1500, action: "silent", template: "stared" },
    { name: "close", event: "close", cooldownMs: 0, action: "silent", template: "close" },
  ]);
  for (const [distanceM, lookingMs] of [
    [1.4, 1],
    [1.6, 0],
    [1.4, 1],
  ] as const)
    await see(["a", distanceM, undefined, lookingMs]);
  expect(fired()).toEqual(["close"]);
  await see(["a", 1.4, undefined, 1]);
  expect(fired()).toEqual(["close", "stared"]);
});

test.each([
  ["interrupt", /^One(?!.*ten).* Welcome!$/],
  ["append", /ten\. Welcome!$/],
  ["silent", /ten\.$/],
])("%s, while the robot speaks", async (action, heard) => {
  const { session, clock, timeline, after, ask, requests } = await withRules([
    {
      name: "bell",
      event: "event.received",
      conditions: [{ field: "data.door", value: 2 }],
      action,
      template: "Door {data.door} rang.",
    },
  ]);
  const said = await after(async () => {
    session.tell("count for me");
    await clock.sleep(1500);
    for (const door of [1, 2]) timeline.publish("event.received", { name: "bell", data: { door } });
  });
  expect(said).toMatch(heard);
  await ask("what was that noise");
  expect(requests.at(-1)?.history.filter(({ role }) => role === "note")).toEqual([
    { role: "note", text: "Door 2 rang." },
  ]);
});

test("a rule's call goes through the limits and the latch, and one that feeds itself does not spin", async () => {
  const { timeline, after, session, ran, fired, clock } = await withRules([
    {
      name: "dash",
      event: "event.received",
      cooldownMs: 0,
      action: "call",
      tool: "move",
      args: { direction: "backward", speedMps: "{data}" },
    },
    {
      name: "echo",
      event: "run.ended",
      cooldownMs: 0,
      conditions: [{ field: "tool", value: "joke" }],
      action: "call",
      tool: "joke",
    },
  ]);
  const ring = (data: number) =>
    after(() => clock.sleep(300).then(() => timeline.publish("event.received", { name: "go", data })));
  await ring(50);
  await ring(0.2);
  session.halt();
  await ring(0.2);
  expect(ran()).toEqual(["move:refused", "move:succeeded", "move:refused"]);
  await after(() => session.call("joke").done);
  expect(fired().slice(3)).toEqual(["joke {}"]);
});

test("an import adds to the file, and a bad one names its fault and changes nothing", async () => {
  const { editors, rules, all } = await withRules([
    { name: "Bye", event: "left", action: "say", template: "Bye!" },
    { name: "Hi", event: "near", action: "say", template: "Hi!" },
  ]);
  await editors.rules?.load(EXPORT, "add");
  const saved = readFileSync(rules, "utf8");
  expect(all("rules.changed")[0]?.rules.map(({ name }) => name)).toEqual(["Hi", "Greet", "Bye"]);
  for (const [text, message] of [
    [EXPORT.replace("LESS_THAN", "BETWEEN"), /rules:\d+:\d+: .*BETWEEN|GREATER_THAN/],
    ["rules: [{ name: a, event: touch.fellt, action: say, template: b }]", /Did you mean "touch.felt"/],
    ["rules: [{ name: a, event: near, action: call, tool: forget_person }]", /no tool "forget_person"/],
  ] as const)
    await expect(editors.rules?.load(text, "replace")).rejects.toThrow(message);
  expect([readFileSync(rules, "utf8"), editors.rules?.export()]).toEqual([saved, saved]);
  expect((await withRules(saved)).all("rules.changed")).toEqual(all("rules.changed"));
});

test("an edit keeps what somebody else wrote to the file, and tells rules of one name apart", async () => {
  const bye = RULE.parse({ name: "Bye", event: "left", action: "say", template: "Bye!" });
  const { editors, rules, all } = await withRules([bye]);
  const other = { ...bye, template: "Ciao!" };
  writeFileSync(rules, JSON.stringify({ rules: [other, bye, bye] }));
  const off = { ...bye, enabled: false };
  const edit = { do: "replace", seen: { rule: bye, twin: 1 }, rule: off } as const;
  await editors.rules?.edit(edit);
  await expect(editors.rules?.edit(edit)).rejects.toThrow(/nothing was done/);
  await expect(editors.rules?.edit({ do: "add", rule: bye })).rejects.toThrow(/already/);
  expect(all("rules.changed")[0]?.rules).toEqual([other, bye, off]);
});
