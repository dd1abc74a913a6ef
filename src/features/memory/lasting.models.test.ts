import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { call } from "../../../test/support/rig.ts";
import { as, newFolder, type SocialOptions, startSocial } from "../../../test/support/social.ts";
import { configOf } from "../../app/config.ts";
import type { MemoryKind } from "../../contracts/memory.ts";
import { createRealClock } from "../../core/clock.ts";
import { examine } from "../../diagnostics/doctor.ts";
import { databaseFile } from "../../storage/database.ts";
import { memoryRoutes } from "./routes.ts";

const KINDS = ["fact", "place", "routine"] as const;

async function furnished(options: SocialOptions = {}) {
  const rig = await startSocial({ settings: as("Ada"), ...options });
  await rig.talk("remember that I am allergic to nuts", "save this place as reception", "yes");
  await rig.talk("when I say tea time, nod", "yes");
  const routes = memoryRoutes(rig.editors.memory);
  const seen = (kind: MemoryKind) => rig.store.list({ kinds: [kind] }, 1)[0];
  return {
    ...rig,
    contents: () =>
      rig.store
        .list({ kinds: KINDS }, -1)
        .map(({ text, data }) => JSON.stringify([text, data]))
        .sort(),
    pathOf: (kind: MemoryKind) => `/memory/${seen(kind)?.id}?version=${seen(kind)?.version}`,
    async send(method: string, path: string, text?: string) {
      const request = { method, body: text && JSON.stringify({ text }) };
      const response = await rig.clock.hold(Promise.resolve(routes.request(path, request)));
      return { status: response.status, ...((await response.json()) as { undo?: number; error?: string }) };
    },
  };
}

describe("by voice", () => {
  test.each([
    ["delete the place reception", "Shall I delete the place called reception?"],
    ["rename reception to the lobby", "Shall I rename the place called reception to lobby?"],
    ["save this place as reception", "I know the reception already. Shall I move it here?"],
    ["forget that I am allergic to cats", "Shall I forget that you said: I am allergic to nuts?"],
    ["delete the routine tea time", "Shall I delete the routine called tea time?"],
    [
      "when I say tea time, look up",
      "This would replace your routine called tea time. Whenever you say tea time, shall I do this: look up?",
    ],
  ])("'%s' needs a yes to just that, and can be undone after a restart", async (request, question) => {
    const { ask, talk, contents, folder, session } = await furnished();
    await ask("turn left");
    const before = contents();
    expect(await ask(request)).toBe(question);
    await talk("what time is it", "yes", request, "no");
    expect(contents()).toEqual(before);
    await talk(request, "yes");
    expect(contents()).not.toEqual(before);
    await session.stop();

    const again = await startSocial({ folder, settings: as("Ada") });
    expect(await again.talk("undo that", "yes")).toBe("Done. It's as it was.");
    expect(contents()).toEqual(before);
    expect(again.session.world.get("place-reception")?.label).toBe("reception");
    expect(await again.ask("undo that")).toBe("There's nothing that I can undo.");
    await again.ask("take the plate to the desk");
    expect(await again.ask("undo")).toMatch(/The plate is back/);
  });

  test("nothing is asked when there is nothing to delete, and nothing is recorded without a yes", async () => {
    const { ask, talk } = await startSocial({ settings: as("Ada") });
    for (const text of ["delete the place attic", "delete the routine lunch", "forget that I like jam"])
      expect(await ask(text)).not.toContain("Shall I");
    expect(await talk("learn a routine called lunch", "no", "nod", "save the routine")).toMatch(
      /not learning/,
    );
  });

  test("a yes does not reach what was changed while the question was open", async () => {
    const { ask, send, pathOf, stored } = await furnished();
    await ask("forget that I am allergic to nuts");
    await send("PUT", pathOf("fact"), "I am allergic to walnuts");
    expect(await ask("yes")).toMatch(/has changed since I asked/);
    expect(stored("fact")).toEqual(["I am allergic to walnuts"]);
  });

  test("a routine outlasts its failures, and a place that is off limits cannot be changed", async () => {
    const { talk, simulator, stored, folder, session } = await furnished({
      settings: { ...as("Ada"), brain: { retries: 0 } },
    });
    await talk("go to the sofa", "when I say book time, bring me the book", "yes");
    simulator.fail("pick", 99);
    await talk(...Array(4).fill("book time"));
    expect(stored("routine")).toContain("book time");
    await session.call("places", { action: "save", name: "stairs" }).done;
    await session.stop();
    const limited = await startSocial({ folder, settings: { limits: { offLimits: ["place-stairs"] } } });
    await limited.talk("delete the place stairs", "yes", "save this place as stairs", "yes");
    expect(limited.ran()).toEqual(["places:failed", "places:failed"]);
  });

  test("another person can neither hear of a deleted fact nor bring it back", async () => {
    const { talk, folder } = await furnished();
    await talk("forget that I am allergic to nuts", "yes");
    for (const settings of [as("Ben"), {}])
      expect(await (await startSocial({ folder, settings })).ask("undo that")).toMatch(/nothing/);
  });
});

describe("in the page", () => {
  test.each(KINDS)("a %s is changed once by a double click, and each change is undone", async (kind) => {
    const { send, pathOf, contents } = await furnished();
    const [before, stale] = [contents(), pathOf(kind)];
    const edits = await Promise.all([send("PUT", stale, "one"), send("PUT", stale, "other")]);
    expect([...edits, await send("DELETE", stale)].map(({ status }) => status)).toEqual([200, 409, 409]);
    const deletion = await send("DELETE", pathOf(kind));
    expect(contents()).toHaveLength(2);
    for (const { undo } of [deletion, edits[0]]) await send("PUT", `/memory/undo/${undo}`);
    expect(contents()).toEqual(before);
    expect((await send("DELETE", pathOf(kind).replace(/\?.*/, ""))).status).toBe(400);
  });

  test.each(["page", "voice"])("a fact that is deleted by %s takes its twins along", async (way) => {
    const { ask, talk, send, pathOf, stored, requests } = await furnished();
    await talk("I really like chocolate cake", "my son plays chess", "Remember that I like chocolate cake");
    if (way === "page") await send("DELETE", pathOf("fact"));
    else await talk("forget that I like chocolate cake", "yes");
    expect(stored("talk", "fact")).toEqual(["I am allergic to nuts", "my son plays chess"]);
    await ask("and which dessert would suit me");
    expect(JSON.stringify(requests.at(-1))).not.toContain("chocolate");
  });

  test("routines go on working after renames, and names have one rule", async () => {
    const { talk, send, pathOf, ran, session } = await furnished();
    const home = session.world.pose();
    await talk("learn a routine called home", "yes", "go to reception", "save the routine");
    await talk("when I say rounds, go to reception", "yes");
    expect(await send("PUT", pathOf("place"), "the sofa")).toMatchObject({
      error: expect.stringContaining("Something else is called"),
    });
    await send("PUT", pathOf("place"), "The lobby!");
    expect(await send("GET", "/memory/place?name=the%20Lobby")).toMatchObject({ place: { text: "lobby" } });
    await send("PUT", pathOf("routine"), "the night shift");
    for (const text of ["home", "the night shift", "go to the lobby"]) {
      await talk("go to the sofa", text);
      expect([text, ran().at(-1)]).toEqual([text, expect.stringContaining("succeeded")]);
      expect(session.world.pose()?.x).toBeCloseTo(home?.x ?? 0, 0);
    }
  });

  test("a group's deletion can be undone, and a person's erasure cannot", async () => {
    const { send, contents, store, pathOf } = await furnished();
    const before = contents();
    await send("PUT", `/memory/undo/${(await send("DELETE", "/memory?kind=fact,place")).undo}`);
    expect(contents()).toEqual(before);
    await send("DELETE", pathOf("fact"));
    await send("DELETE", "/memory/people/Ada");
    expect([store.undoable(9), contents().length]).toEqual([[], 1]);
  });
});

describe("without its database", () => {
  test("a damaged one costs only the memory, and the doctor says so", async () => {
    const folder = newFolder();
    for (const file of [join(folder, "rapport.sqlite"), databaseFile()])
      writeFileSync(file, "junk ".repeat(999));
    const { ask, talk, via, ran, all } = await startSocial({ folder, settings: as("Ada") });
    await ask("go to the kitchen");
    expect([via(), ran()]).toEqual(["recall", ["go:succeeded"]]);
    expect(await ask("remember that I keep bees")).toBe(
      "I can't get at my memory at the moment, so I couldn't do that.",
    );
    expect(await talk("forget me", "yes")).toMatch(/^I couldn't erase/);
    expect(all("fault").map(({ message }) => message)).toContainEqual(expect.stringContaining("Restore it"));
    for await (const finding of examine(async () => configOf()))
      if (finding.check === "database") return expect(finding).toMatchObject({ status: "failed" });
    expect.unreachable();
  });

  test("a write under another program's lock is said to have failed, and works once that is gone", async () => {
    const { ask, file, stored } = await furnished();
    const other = new DatabaseSync(file);
    onTestFinished(() => void (other.isOpen && other.close()));
    other.exec("BEGIN; SELECT * FROM memories");
    expect(await ask("remember that I keep bees")).toMatch(/couldn't do that/);
    other.close();
    expect(await ask("remember that I keep goats")).toBe("I'll remember that.");
    expect(stored("fact")).toEqual(["I am allergic to nuts", "I keep goats"]);
  });

  test("one that never answers holds up neither the start nor a command", async () => {
    const stall = Promise.withResolvers<never>();
    const { session, ran } = await startSocial({
      settings: as("Ada"),
      clock: createRealClock(),
      model: () => [call("nod")],
      through: (store) =>
        Object.fromEntries(Object.keys(store).map((name) => [name, () => stall.promise])) as never,
    });
    session.tell("look left");
    await expect.poll(ran, { timeout: 60_000 }).toEqual(["turn_head:succeeded"]);
    stall.reject(new Error("The disk is back."));
  });
});
