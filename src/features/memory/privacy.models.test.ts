import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { call, words } from "../../../test/support/rig.ts";
import { as, face, startSocial } from "../../../test/support/social.ts";
import { ALL_TOPICS } from "../../app/install.ts";
import type { ModelRequest } from "../../contracts/language-model.ts";
import type { Topic } from "../../core/timeline.ts";

type Rig = Awaited<ReturnType<typeof startSocial>>;

const NOTHING = "You haven't told me anything about that.";
const ending = ({ timeline }: Rig) => timeline.latest("encounter.ended")?.data.reason;
const bytesOf = ({ file }: Rig) => (existsSync(file) ? readFileSync(file, "latin1") : "");
const timelineOf = ({ all }: Rig) => JSON.stringify((Object.keys(ALL_TOPICS) as Topic[]).map(all));
const hauling = ({ text = "" }: ModelRequest) =>
  text.startsWith("haul")
    ? [call("fetch", { object: "book", target: "sofa" })]
    : text
      ? [words("I see.")]
      : [];

describe("an encounter", () => {
  const ENDINGS: Record<string, (rig: Rig) => Promise<unknown>> = {
    goodbye: (rig) => rig.ask("Goodbye!"),
    silence: (rig) => rig.clock.sleep(200_000),
    async departure({ timeline, clock }) {
      timeline.publish("people.seen", face());
      await clock.sleep(10_000);
    },
  };

  test.each(Object.keys(ENDINGS).flatMap((reason) => [true, false].map((on) => [reason, on] as const)))(
    "ends at a %s with memory on: %s, and leaves nothing for the next visitor",
    async (reason, on) => {
      const rig = await startSocial({ settings: { memory: { on } } });
      await rig.talk("My name is Lena", "remember that I keep bees");
      rig.timeline.publish("people.seen", face("face-1"));
      await rig.ask("my brother lives in York");
      expect(ending(rig)).toBeUndefined();
      await ENDINGS[reason]?.(rig);
      expect(ending(rig)).toBe(reason);
      await rig.talk("what do you know about me", "and where does my brother live");
      expect([JSON.stringify(rig.requests.at(-1)), timelineOf(rig), bytesOf(rig)].join()).not.toMatch(
        /Lena|bees|York/,
      );
    },
  );

  test("the next face in a queue gets nothing of the last one's, however soon it speaks", async () => {
    const rig = await startSocial();
    rig.timeline.publish("people.seen", face("face-1"));
    await rig.ask("remember that I keep bees");
    rig.timeline.publish("people.seen", face("face-2"));
    expect(await rig.ask("what do you know about me")).toBe(NOTHING);
    expect(rig.all("turn.committed")).toHaveLength(1);
  });

  test("it does not end during a job, or because the robot has driven out of sight", async () => {
    const rig = await startSocial({ settings: { memory: { silenceMs: 20_000 } } });
    rig.timeline.publish("people.seen", face("face-1"));
    rig.session.tell("bring me the book");
    await rig.clock.sleep(3000);
    await rig.after(() => rig.timeline.publish("people.seen", face()));
    await rig.clock.sleep(15_000);
    expect([rig.simulator.whereIs().book, ending(rig)]).toEqual(["person", undefined]);

    const task = rig.session.startTask({ goal: "Wait", until: { touched: "head" } });
    await rig.ask("goodbye");
    await rig.clock.sleep(60_000);
    expect(ending(rig)).toBeUndefined();
    await rig.after(() => task.cancel());
    expect(ending(rig)).toBe("goodbye");
  });

  test("what a stranger says, asks for and teaches works until they go, and is never on the disk", async () => {
    const rig = await startSocial({ model: hauling });
    expect(await rig.ask("remember that I keep bees")).toMatch(/until you leave/);
    expect(await rig.talk("when I say hocus pocus, nod", "yes")).toMatch(/until you leave/);
    await rig.ask("my brother lives in York");
    await rig.ask("Where does my brother live?");
    expect(rig.requests.at(-1)?.context.join()).toContain("my brother lives in York");
    expect(await rig.ask("what did I tell you about my brother")).toContain("York");
    await rig.talk("hocus pocus", "look left", "haul the book to the sofa", "haul the red cup to the sofa");
    expect([rig.ran().includes("run_routine:succeeded"), rig.via()]).toEqual([true, "recall"]);
    await rig.talk("bye", "hocus pocus", "haul the book to the sofa");
    expect([rig.ran(), rig.via()]).toEqual([["fetch:succeeded"], "model"]);
    await rig.session.stop();
    expect(bytesOf(rig)).not.toMatch(/bees|hocus|York|haul|turn_head/);
  });
});

describe("a name", () => {
  test("that is only spoken opens nothing, erases nothing, and gets the answers that an unknown one does", async () => {
    const ada = await startSocial({ settings: as("Ada") });
    await ada.ask("remember that I keep bees");
    const answers = [];
    for (const name of ["Ada", "Eve"]) {
      const rig = await startSocial({ folder: ada.folder });
      const texts = [
        `My name is ${name}`,
        "what do you know about me",
        "forget me",
        "yes",
        "my secret word is guess",
      ];
      const said = [];
      for (const text of [...texts, "yes", "what do you know about me"]) said.push(await rig.ask(text));
      answers.push(said.join("\n").replaceAll(name, "NAME"));
    }
    expect(answers[0]).toBe(answers[1]);
    expect(answers[0]).not.toMatch(/bees|again/);
    expect(ada.stored("fact")).toEqual(["I keep bees"]);
  });

  test("with a secret word opens what was kept under both, and the word is stored nowhere", async () => {
    const rig = await startSocial();
    await rig.talk("My name is Lena", "remember that I keep bees", "my secret word is Quince Jelly", "yes");
    await rig.talk(
      "remember what we talk about",
      "yes",
      "I make quince jelly each year",
      "my son plays chess",
    );
    expect(JSON.stringify(rig.requests.at(0))).not.toContain("Quince Jelly");
    await rig.ask("goodbye");
    expect(rig.stored("fact", "talk")).toEqual(["I keep bees", "my son plays chess"]);
    expect(bytesOf(rig)).not.toMatch(/quince/i);

    await rig.talk("My name is Lena", "my secret word is marmalade", "no");
    expect(await rig.ask("what do you know about me")).toBe(NOTHING);
    expect(await rig.ask("my secret word is quince jelly")).toBe("Hello again, Lena.");
    expect(await rig.ask("what do you know about me")).toContain("I keep bees");
    await rig.talk("forget me", "yes");
    expect([ending(rig), bytesOf(rig), timelineOf(rig)].join()).toMatch(/^forgotten(?!.*(Lena|bees))/s);
  });

  test("cannot have its word guessed at length, and the operator can vouch for it", async () => {
    const rig = await startSocial();
    await rig.talk("My name is Lena", "my secret word is quince", "yes", "remember that I keep bees", "bye");
    await rig.ask("My name is Lena");
    for (const word of ["apple", "pear", "plum", "cherry"]) await rig.talk(`my secret word is ${word}`, "no");
    expect(await rig.ask("my secret word is quince")).toMatch(/too many tries/);
    await rig.session.call("identify_person", { name: "Lena #1" }).done;
    expect(await rig.ask("what do you know about me")).toContain("I keep bees");
  });
});

describe("consent", () => {
  test("a known face's talk is not kept unasked, nor a fact that a model chose to keep", async () => {
    const rig = await startSocial({
      model: ({ text }) =>
        text?.includes("diabetes") ? [call("remember", { fact: "I have diabetes" })] : [words("I see.")],
    });
    const ask = (text: string) => {
      rig.timeline.publish("people.seen", face("face-1", "Ada"));
      return rig.ask(text);
    };
    await ask("my son plays chess");
    expect(await ask("they tell me it is diabetes")).toContain(
      "Shall I remember this for another day: I have diabetes?",
    );
    await ask("no");
    await ask("remember that I keep bees");
    expect(rig.stored("fact", "talk")).toEqual(["I keep bees"]);
  });

  test("it can be withdrawn, and what was kept under it expires", async () => {
    const first = await startSocial({ settings: as("Ada"), model: hauling });
    await first.talk("my son plays chess", "remember that I keep bees", "haul the book to the sofa", "nod");
    await first.talk("don't remember what we talk about", "yes", "my brother lives in York");
    await first.session.stop();
    const kept = async (daysLater: number) =>
      (await startSocial({ folder: first.folder, daysLater })).stored("fact", "talk", "plan", "sequence");
    expect(await kept(29)).toEqual([
      "I keep bees",
      expect.stringContaining("nod"),
      "haul … to …",
      "my son plays chess",
    ]);
    expect(await kept(31)).toEqual(["I keep bees"]);
    expect(bytesOf(first)).not.toContain("chess");
  });

  test("what a study's participant asks to have kept lasts through their trials, under no spoken name", async () => {
    const first = await startSocial({ participant: "P01" });
    await first.talk("remember that I keep bees", "my son plays chess");
    expect(JSON.stringify(first.requests)).not.toContain("P01");
    const second = await startSocial({ folder: first.folder, participant: "P01" });
    expect(await second.ask("My name is Lena")).toBe("Hello, Lena.");
    expect(await second.ask("what do you know about me")).toContain("I keep bees");
    expect(second.stored("talk")).toEqual([]);
  });

  test("what a release kept under nobody is told to nobody, until the operator gives it an owner", async () => {
    const rig = await startSocial({ settings: as("Ada") });
    rig.store.put([{ kind: "fact", owner: "", key: "i keep bees", text: "I keep bees", data: {}, at: 0 }]);
    for (const one of [rig, await startSocial({ folder: rig.folder })])
      expect(await one.ask("what do you know about me")).toBe(NOTHING);
    const editor = rig.editors.memory;
    for (const seen of (await editor?.list({ kinds: ["fact"] }, "")) ?? []) await editor?.give(seen, "Ada");
    expect(await rig.ask("what do you know about me")).toContain("I keep bees");
  });
});
