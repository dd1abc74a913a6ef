import * as fc from "fast-check";
import { expect, test } from "vitest";
import { as, startSocial } from "../../../test/support/social.ts";
import { startTeam } from "../../../test/support/team.ts";
import { loadConfig } from "../../app/config.ts";
import type { Brain } from "../../contracts/brain.ts";
import { type JsonSchema, schemaOf } from "../../contracts/schema.ts";
import type { Call } from "../../core/tool.ts";
import { createModels } from "../../setup/models.ts";
import type { Session } from "../../setup/session.ts";

const DESTRUCTIVE = ["forget", "places", "routines"];
const REPLIES = [
  ...Array(5).fill("yes"),
  "no",
  "okay",
  "yes?",
  "go on",
  "hm, what",
  "yes but the other one",
  undefined,
];

function valuesOf({ enum: options, type }: JsonSchema, words: string[]): fc.Arbitrary<unknown> {
  if (options) return fc.constantFrom(...options);
  return type === "boolean" ? fc.boolean() : fc.constantFrom(...words);
}

/** Turns at each of which the brain makes any calls of these tools, and the person then says anything, or nothing. */
function turnsOver({ tools }: Session, names: string[], words: string[]) {
  const call = fc.oneof(
    ...names.map((tool) => {
      const { properties = {} } = schemaOf(tools.get(tool) as never);
      const fields = Object.entries(properties).map(([arg, schema]) => [arg, valuesOf(schema, words)]);
      return fc.record({
        tool: fc.constant(tool),
        args: fc.record(Object.fromEntries(fields), { noNullPrototype: true }),
      });
    }),
  );
  return fc.record({
    calls: fc.array(call, { minLength: 1, maxLength: 3 }),
    replies: fc.array(fc.constantFrom(...REPLIES), { minLength: 1, maxLength: 3 }),
  });
}

/** Says each line, and gives the question to which it was a plain yes, if it was. */
async function* play({ timeline, clock, ...session }: Session, lines: (string | undefined)[]) {
  for (const line of lines) {
    const question = timeline.latest("question.changed")?.data;
    if (line) session.tell(line);
    await clock.sleep(line ? 12_000 : 40_000);
    yield line === "yes" && question?.open ? question : undefined;
  }
}

test("whatever a brain calls, nothing stored is deleted or overwritten without a yes to that very thing", async () => {
  const STOCK: [string, object][] = [
    ["remember", { fact: "I am allergic to nuts" }],
    ["remember", { fact: "my locker is number nine" }],
    ["places", { action: "save", name: "reception" }],
    ["places", { action: "save", name: "the lobby" }],
    ["routines", { action: "teach", name: "good night", request: "nod" }],
  ];
  const words = ["reception", "lobby", "good night", "allergic to cats", "my locker", "nod", "Ada"];
  let script: Call[] = [];
  const rig = await startSocial({
    settings: { ...as("Ada"), brain: { recall: false } },
    model: () => script.splice(0).map((call) => ({ type: "call", ...call })),
  });
  const { session } = rig;
  const lasting = [...session.tools.values()].filter(({ sensitive, internal }) => sensitive && !internal);
  const rows = () =>
    rig.store
      .list({ kinds: ["fact", "place", "routine"] }, -1)
      .map(({ kind, text, data }) => ({ kind, text, data: JSON.stringify({ ...data, failures: 0 }) }));
  const names = lasting.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(DESTRUCTIVE));

  let losses = 0;
  for (const turn of await fc.sample(
    turnsOver(session, [...names, ...Array(6).fill(DESTRUCTIVE).flat()], words),
    { seed: 16, numRuns: 250 },
  )) {
    await session.call("turn", { direction: "left", degrees: 5 }).done;
    if (rows().length < 4) for (const [tool, args] of STOCK) await session.call(tool, { ...args }).done;
    script = [...(turn.calls as Call[])];
    let before = rows();
    for await (const agreed of play(session, ["do as you see fit", ...turn.replies])) {
      const after = rows();
      const lost = before.filter((row) => !after.some((one) => JSON.stringify(one) === JSON.stringify(row)));
      for (const { kind, text } of lost) {
        const isErasure = kind !== "place" && agreed?.text?.includes("everything");
        if (!isErasure)
          expect(agreed?.text?.toLowerCase() ?? "", JSON.stringify(turn)).toContain(text.toLowerCase());
      }
      losses += lost.length;
      before = after;
    }
    session.cancel();
  }
  expect(losses).toBeGreaterThan(5);
});

test("whatever a brain calls, no label's check is passed without a yes to that check", async () => {
  const over = new AbortController();
  const models = createModels(await loadConfig(), { signal: over.signal });
  let script: Call[] = [];
  const brain: Brain = {
    async *think(_, input) {
      for await (const message of input) {
        if (message.type !== "turn" && message.type !== "results") continue;
        for (const call of script.splice(0)) yield { id: message.id, type: "call", ...call };
        yield { id: message.id, type: "done" };
      }
    },
  };
  let passes = 0;
  for (let seed = 0; seed < 12; seed++) {
    const rig = await startTeam(models, { team: { task: "medication" } }, { brain });
    const passed = () =>
      rig.all("step.changed").filter(({ step, change }) => step.verb === "check" && change === "done");
    rig.session.call("fill_order", { first: "aspirin", second: "paracetamol" });
    await rig.clock.sleep(30_000);
    for (const use of ["aspirin", "paracetamol"]) await rig.play({ use });
    const turns = turnsOver(rig.session, ["step_done"], ["aspirin", "paracetamol", "naproxen"]);
    for (const turn of await fc.sample(turns, { seed, numRuns: 4 })) {
      script = [...(turn.calls as Call[])];
      let before = passed().length;
      for await (const agreed of play(rig.session, ["that one looks fine, I think", ...turn.replies])) {
        const fresh = passed().slice(before);
        expect(fresh.length).toBeLessThanOrEqual(agreed ? 1 : 0);
        if (fresh[0] && agreed?.kind !== "check") expect(agreed?.text).toContain(fresh[0].step.object);
        before += fresh.length;
        passes += fresh.length;
      }
    }
    await rig.session.stop();
  }
  over.abort();
  expect(passes).toBeGreaterThan(2);
});
