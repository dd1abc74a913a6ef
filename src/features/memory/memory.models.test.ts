import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { call, words } from "../../../test/support/rig.ts";
import { as, face, startSocial } from "../../../test/support/social.ts";
import type { ModelRequest } from "../../contracts/language-model.ts";
import { createDatabase } from "../../storage/database.ts";
import { createPeopleStore } from "../../storage/people-store.ts";

describe("things", () => {
  test("a later session says where and when a thing was seen, and looks there first", async () => {
    const first = await startSocial();
    await first.session.call("find", { object: "keys" }).done;
    await first.session.stop();

    const second = await startSocial({ folder: first.folder, daysLater: 2.5 });
    const seen = "I last saw the keys on the nightstand, 2 days ago.";
    expect(await second.ask("Where did I leave my keys?")).toBe(seen);
    expect(await second.ask("where are my keys")).toBe(seen);
    expect(await second.ask("where did I leave my trombone")).toBe("I don't remember seeing the trombone.");

    const third = await startSocial({
      folder: first.folder,
      model: ({ text }) => (text ? [call("find", { object: "my keys" })] : []),
    });
    await third.ask("hunt down my keys");
    expect(
      third
        .all("run.ended")
        .filter(({ tool }) => tool === "go")
        .map(({ args }) => args.target),
    ).toEqual(["nightstand"]);
  });

  test("it is corrected when a thing has moved or gone, and knows what is usually where", async () => {
    const first = await startSocial();
    const see = (at: string, inspected: string[] = []) =>
      first.timeline.publish("objects.seen", {
        inspected,
        simulated: true,
        entities: at ? [{ id: "w", kind: "thing", label: "wallet", at }] : [],
      });
    for (const at of ["sofa", "shelf", "sofa"]) see(at);
    expect(await first.ask("what is usually on the sofa")).toContain("the wallet");
    expect(await first.ask("what is usually on the shelf")).not.toContain("wallet");
    see("", ["sofa"]);
    expect(await first.ask("where did I leave my wallet")).toMatch(
      /on the sofa, just now, but not when I looked there again/,
    );
    see("shelf");
    await first.session.stop();
    const second = await startSocial({ folder: first.folder });
    expect(await second.ask("where did I leave my wallet")).toMatch(/^I last saw the wallet on the shelf/);
  });
});

describe("people", () => {
  test("each person's words last across restarts, and reach nobody else", async () => {
    const ada = await startSocial({ settings: as("Ada") });
    await ada.ask("Remember that I drink green tea, with no sugar.");
    await ada.ask("my dog is called Biscuit");
    await ada.session.stop();

    const ben = await startSocial({ folder: ada.folder, settings: as("Ben") });
    expect(await ben.ask("what do you know about me")).toBe("You haven't told me anything about that.");
    await ben.ask("and what is my dog called");
    expect(JSON.stringify(ben.requests.map(({ context, history }) => [context, history]))).not.toMatch(
      /Biscuit|green tea/,
    );

    const again = await startSocial({ folder: ada.folder, settings: as("ADA"), daysLater: 1.5 });
    expect(await again.ask("do you remember what I drink")).toBe(
      "You told me 1 day ago: I drink green tea, with no sugar.",
    );
    await again.ask("and what is my dog called");
    expect(again.requests.at(-1)?.context.join()).toContain("my dog is called Biscuit");
  });

  test("a face decides whom it is about, and the next person does not get the last one's history", async () => {
    const { ask, timeline, requests, store } = await startSocial({ settings: { toolbox: false } });
    timeline.publish("people.seen", face("face-1", "Ada"));
    await ask("remember what we talk about");
    timeline.publish("people.seen", face("face-1", "Ada"));
    await ask("yes");
    timeline.publish("people.seen", face("face-1", "Ada"));
    await ask("I have lost my job today");
    timeline.publish("people.seen", face("face-1", "Ada"));
    expect(await ask("my name is Ben")).toMatch(/another name/);
    timeline.publish("people.seen", face("face-2"));
    await ask("did she say anything about her job");
    expect(JSON.stringify(requests.at(-1))).not.toContain("lost my job");
    // A stranger's talk is not kept.
    expect(store.list({ kinds: ["talk"] }, 9).map(({ owner }) => owner)).toEqual(["Ada"]);
  });

  test("forgetting waits for a yes, and leaves no trace in the file", async () => {
    const { ask, file, store } = await startSocial({ settings: as("Ada") });
    await ask("remember that my sister lives in Aberystwyth");
    await ask("remember that I keep bees");
    await ask("forget that I keep bees");
    await ask("yes");
    await ask("forget me");
    await ask("no");
    expect(store.list({ kinds: ["fact"] }, 9).map(({ text }) => text)).toEqual([
      "my sister lives in Aberystwyth",
    ]);
    await ask("forget me");
    expect(await ask("yes")).toBe("I've forgotten everything about you.");
    expect(readFileSync(file, "latin1")).not.toMatch(/Aberystwyth|keep bees/);
  });

  test("`people forget` reaches somebody who has memories and no face", async () => {
    const { ask, file, store } = await startSocial({ settings: as("Ada") });
    await ask("remember that I keep bees");
    expect(createPeopleStore(createDatabase(file)).forget("ada")).toBe("Ada");
    expect(store.has({ kinds: ["fact"] })).toBe(false);
  });
});

describe("plans", () => {
  /** It gives ids, as a large model does. */
  const hauling = ({ text = "" }: ModelRequest) => {
    const object =
      ["red cup", "blue cup", "book"].find((name) => text.includes(name))?.replace(" ", "-") ?? "book";
    return text ? [call("fetch", { object, target: text.includes("sofa") ? "sofa" : "table" })] : [];
  };

  test("what the model worked out is recalled for another thing and place, after a restart too", async () => {
    const first = await startSocial({ model: hauling, settings: as("Ada") });
    await first.ask("Could you haul the book over to the sofa?");
    expect(first.via()).toBe("model");
    await first.session.stop();
    const second = await startSocial({ folder: first.folder, model: hauling });
    await second.ask("haul the red cup over to the shelf");
    expect([second.via(), second.simulator.whereIs()["red-cup"]]).toEqual(["recall", "shelf"]);
    await second.ask("don't haul the book over to the table");
    expect(second.via()).toBe("model");
  });

  test.each([
    "haul that over to the sofa",
    "haul it over to the sofa",
    "I feel like reading on the sofa",
    "haul the book on the shelf over to the sofa",
    "if it rains haul the book over to the sofa",
    "haul Grandma the book over to the sofa",
    "the book is on the sofa",
    "why is the book on the sofa?",
  ])("'%s' is not learned, since its words alone do not give the calls", async (text) => {
    const { ask, ran, store } = await startSocial({ model: hauling, settings: as("Ada") });
    await ask(text);
    expect(ran()).toEqual(["fetch:succeeded"]);
    expect(store.has({ kinds: ["plan"] })).toBe(false);
  });

  test.each([
    ["where is Whiskers?", call("turn_head", { direction: "down" }), false],
    ["Whiskers!", call("nod"), false],
    ["peer around", call("turn_head", { direction: "left" }), false],
    ["swivel left", call("turn", { direction: "left", degrees: 30 }), false],
    ["peer to the left", call("turn_head", { direction: "left" }), true],
  ])("'%s' is learned only if a word stands for each value", async (said, answer, isLearned) => {
    const { ask, ran, store, via } = await startSocial({
      model: ({ text }) => (text ? [answer] : []),
      settings: { ...as("Ada"), brain: { recall: true } },
    });
    await ask(said);
    expect([via(), ran()]).toEqual(["model", [expect.stringContaining("succeeded")]]);
    expect(store.has({ kinds: ["plan"] })).toBe(isLearned);
  });

  test("a stored plan is not used where its words are no evidence, or a tool's example fits", async () => {
    const first = await startSocial();
    const plan = (text: string, tool: string, args: Record<string, unknown>) => ({
      ...({ kind: "plan", owner: "en", key: text, text, at: 0 } as const),
      data: { pieces: text.split(" "), calls: [{ tool, args }], failures: 0 },
    });
    first.store.put([
      plan("where is whiskers", "turn_head", { direction: "down" }),
      plan("look left", "turn", { direction: "left" }),
    ]);
    const { talk, ran } = await startSocial({ folder: first.folder });
    await talk("where is Whiskers", "look left");
    expect(ran()).toEqual(["turn_head:succeeded"]);
  });

  test("a plan that is corrected, or keeps failing, is dropped", async () => {
    const { ask, store, simulator, via } = await startSocial({
      model: hauling,
      settings: { ...as("Ada"), brain: { retries: 0 } },
    });
    await ask("haul the book over to the sofa");
    await ask("no, I meant the red cup");
    expect(store.has({ kinds: ["plan"] })).toBe(false);

    await ask("haul the blue cup over to the sofa");
    simulator.fail("pick", 99);
    for (let failures = 0; failures < 3; failures++) {
      expect(store.has({ kinds: ["plan"] })).toBe(true);
      await ask("haul the blue cup over to the shelf");
    }
    expect([store.has({ kinds: ["plan"] }), via()]).toEqual([false, "recall"]);
  });
});

describe("routines", () => {
  const quiet = { model: () => [] };

  test("one is taught in a sentence or step by step, and is its person's own", async () => {
    const ada = await startSocial({ ...quiet, settings: as("Ada") });
    await ada.ask("When I say good night, switch on the lamp and nod");
    await ada.ask("yes");
    expect(ada.ran()).toEqual(["routines:succeeded"]);
    for (const text of ["learn a routine called stretch", "yes", "look left", "look up", "save the routine"])
      await ada.ask(text);
    await ada.session.stop();

    const again = await startSocial({ ...quiet, folder: ada.folder, settings: as("Ada") });
    await again.ask("Good night!");
    await again.ask("do my stretch routine");
    const ran = again
      .all("run.ended")
      .map(({ tool }) => tool)
      .filter((tool) => tool !== "say" && tool !== "go");
    expect(ran).toEqual(["run_routine", "operate", "nod", "turn_head", "turn_head", "run_routine"]);
    const ben = await startSocial({ folder: ada.folder, settings: as("Ben") });
    await ben.ask("good night");
    expect(ben.ran()).toEqual([]);
  });

  test("one that names itself ends, and a halt refuses one", async () => {
    const { ask, ran, session } = await startSocial(quiet);
    await ask("when I say echo, echo");
    await ask("yes");
    expect(await ask("echo")).toContain("A routine can't start another.");
    session.halt();
    await ask("echo");
    expect(ran().at(-1)).toBe("run_routine:refused");
  });

  test("a sequence that recurs is offered once, named, and outlasts remarks", async () => {
    const { ask, after, clock, store } = await startSocial({ ...quiet, settings: as("Ada") });
    const offers = [];
    for (let day = 0; day < 3; day++) {
      for (const text of ["go to the kitchen", "look left", "nod"]) await ask(text);
      offers.push(await after(() => clock.sleep(10_000)));
    }
    expect(offers).toEqual(["", "", expect.stringMatching(/Shall I keep them as a routine/)]);
    expect(await ask("yes")).toBe("What shall I call it?");
    expect(await ask("kitchen check")).toMatch(/as a routine called kitchen check\?$/);
    await ask("yes");
    expect(store.list({ kinds: ["routine"] }, 9)[0]?.data.calls.map(({ tool }) => tool)).toEqual([
      "go",
      "turn_head",
      "nod",
    ]);
    await ask("kitchen check");
    await ask("No thanks, that is all");
    expect(store.has({ kinds: ["routine"] })).toBe(true);
  });
});

describe("places", () => {
  test("they are saved, listed, renamed, reached after a restart and a new map, and deleted", async () => {
    const first = await startSocial({ model: () => [words("")] });
    await first.ask("go to the kitchen");
    const saved = first.session.world.pose();
    await first.ask("Save this place as the charging dock");
    await first.ask("yes");
    expect(await first.ask("save this place as the sofa")).toMatch(/Something else is called the sofa/);
    await first.ask("go to the sofa");
    expect(await first.ask("save this place as the charging dock")).toMatch(/Shall I move it here/);
    await first.ask("no");
    await first.ask("rename the charging dock to home base");
    await first.ask("yes");
    await first.session.stop();

    const { ask, session, all } = await startSocial({ folder: first.folder, model: () => [] });
    await ask("make a map");
    expect(new Set(all("map.changed")[0]?.cells)).toEqual(new Set([-1, 0, 100]));
    expect(await ask("what places do you know")).toBe("I have saved the home base.");
    await ask("go to home base");
    expect(session.world.pose()).toEqual({
      x: expect.closeTo(saved?.x ?? 0, 1),
      y: expect.closeTo(saved?.y ?? 0, 1),
      yawRad: expect.closeTo(saved?.yawRad ?? 0),
    });
    await ask("delete the place home base");
    await ask("yes");
    expect(session.world.all().filter(({ standAt }) => standAt)).toEqual([]);
  });

  test("a map with another frame keeps the old places for theirs", async () => {
    const { ask, after, timeline, all, session } = await startSocial();
    const map = (id: string) => ({
      id,
      metresPerCell: 1,
      width: 1,
      height: 1,
      origin: { x: 0, y: 0 },
      cells: [0],
    });
    timeline.publish("map.changed", map("monday"));
    await ask("save this place as reception");
    await ask("yes");
    expect(await after(() => timeline.publish("map.changed", map("friday")))).toMatch(/earlier map are kept/);
    expect(all("places.changed")[0]?.places).toMatchObject([{ name: "reception", isOnMap: false }]);
    expect(session.world.get("place-reception")).toBeUndefined();
    timeline.publish("map.changed", map("monday"));
    expect(session.world.get("place-reception")).toBeDefined();
  });
});
