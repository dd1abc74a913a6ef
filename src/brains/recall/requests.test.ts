import { describe, expect, test } from "vitest";
import { call, startRig, words } from "../../../test/support/rig.ts";

describe("what the person means", () => {
  test("'that' is what the eyes rested on while the words were spoken, not after", async () => {
    const rig = await startRig();
    rig.look("blue-cup");
    await rig.clock.sleep(2000);
    const turn = rig.spoken("bring me that");
    rig.look("red-cup");
    await rig.clock.sleep(300);
    rig.timeline.publish("turn.committed", turn);
    await rig.session.idle();
    expect(rig.said()).toEqual(["Getting the blue cup.", "Here you go."]);
    expect(rig.simulator.whereIs()).toMatchObject({ "blue-cup": "person", "red-cup": "table" });
  });

  test.each([
    ["the blue one", "blue-cup"],
    ["red", "red-cup"],
    ["the second one", "blue-cup"],
    ["the one on the table, please", "red-cup"],
    ["from the shelf", "blue-cup"],
  ])("an ambiguous request is asked about, and '%s' settles it", async (answer, cup) => {
    const rig = await startRig();
    await rig.ask("bring me the cup");
    expect(rig.said()).toEqual(["Do you mean the red cup or the blue cup?"]);
    expect(rig.ran()).toEqual([]);
    await rig.ask(answer);
    expect(rig.simulator.whereIs()[cup]).toBe("person");
  });

  test("'that' with no gaze is asked about, and a look settles it", async () => {
    const rig = await startRig();
    await rig.ask("bring me that");
    expect(rig.said()).toEqual([expect.stringContaining("Which one do you mean?")]);
    rig.look("book");
    await rig.ask("this one");
    expect(rig.simulator.whereIs().book).toBe("person");
  });

  test("a near miss is offered and not taken", async () => {
    const rig = await startRig({
      model: ({ text }) => (text ? [call("fetch", { object: "the medicine bottle" })] : []),
    });
    await rig.ask("I want the medicine bottle");
    expect(rig.said()).toEqual(["Do you mean the bottle?"]);
    await rig.ask("yes please");
    expect(rig.simulator.whereIs().bottle).toBe("person");
  });

  test.each([
    ["bring me both cups", { "red-cup": "person", "blue-cup": "person" }],
    ["bring me the mug from the shelf", { "red-cup": "table", "blue-cup": "person" }],
    ["get the apple and put it in the fridge", { apple: "fridge" }],
    ["pick up the book, then put it back", { book: "shelf" }],
    ["throw away the banana", { banana: "bin" }],
  ])("'%s'", async (text, expected) => {
    const rig = await startRig();
    await rig.ask(text);
    expect(rig.simulator.whereIs()).toMatchObject(expected);
    expect(rig.requests).toEqual([]);
  });

  test("'the other one' is of the kind of the last", async () => {
    const rig = await startRig();
    await rig.ask("take the red cup to the desk");
    await rig.ask("bring me the other one");
    expect(rig.simulator.whereIs()).toMatchObject({ "red-cup": "desk", "blue-cup": "person" });
  });

  test("'it' reaches back to what the person mentioned", async () => {
    const rig = await startRig();
    await rig.ask("I left my phone somewhere");
    await rig.ask("bring it here");
    expect(rig.simulator.whereIs().phone).toBe("person");
  });
});

describe("changes of mind", () => {
  test.each([
    "no, the blue one",
    "no, the other one",
    "not the red one, the blue one",
    "the blue one, not the red one",
    "I changed my mind, get the blue one",
    "stop, get the blue cup instead",
    "actually bring me the blue cup",
  ])("'%s' puts back what is held and gets the other", async (text) => {
    const rig = await startRig();
    rig.session.tell("bring me the red cup");
    await rig.until(() => rig.session.world.held());
    await rig.clock.sleep(3000);
    await rig.ask(text);
    expect(rig.simulator.whereIs()).toMatchObject({ "red-cup": "table", "blue-cup": "person" });
  });

  test("a correction that comes before the first answer still corrects it", async () => {
    const rig = await startRig();
    rig.session.tell("bring me the red cup");
    await rig.ask("no, the blue one");
    expect(rig.simulator.whereIs()).toMatchObject({ "red-cup": "table", "blue-cup": "person" });
  });

  test("a model can give up what is under way", async () => {
    const rig = await startRig({ model: () => [call("cancel")] });
    rig.session.tell("bring me the book");
    await rig.clock.sleep(2000);
    await rig.ask("I can do without it");
    expect(rig.ran()).toEqual(["fetch:cancelled"]);
  });

  test("a corrected place keeps the thing", async () => {
    const rig = await startRig();
    rig.session.tell("take the book to the desk");
    await rig.clock.sleep(2000);
    await rig.ask("no, to the counter");
    expect(rig.simulator.whereIs().book).toBe("counter");
  });

  test("a further request waits its turn", async () => {
    const rig = await startRig();
    rig.session.tell("bring me the book");
    await rig.clock.sleep(3000);
    await rig.ask("and the apple too");
    expect(rig.said()).toContain("I'll do that next.");
    const announced = rig.timeline
      .between("voice.clause", 0, Infinity)
      .find(({ data }) => data.text.includes("apple"));
    expect(rig.all("run.ended").findLast(({ tool }) => tool === "fetch")?.startMs).toBe(announced?.at);
    expect(rig.ran()).toEqual(["fetch:succeeded", "fetch:succeeded"]);
    expect(rig.simulator.whereIs()).toMatchObject({ book: "person", apple: "person" });
  });
});

describe("recall", () => {
  test.each([
    "don't bring me the book",
    "bring me the book tomorrow",
    "bring me the unicorn",
    "did you bring me the book",
    "bring me the book if it is raining",
    "throw the book",
    "never turn on the lamp",
  ])("leaves '%s' to the model", async (text) => {
    const rig = await startRig();
    await rig.ask(text);
    expect(rig.requests.map((request) => request.text)).toEqual([text]);
    expect(rig.ran()).toEqual([]);
  });

  test("does not get round the refusal of what is dangerous", async () => {
    const rig = await startRig({ isDangerous: async () => true });
    await rig.ask("put the phone in the sink");
    expect(rig.said().at(-1)).toContain("I won't do that");
    expect([rig.ran(), rig.simulator.whereIs().phone]).toEqual([["place:refused"], "bed"]);
  });

  test("its exchanges reach the model as history", async () => {
    const rig = await startRig();
    await rig.ask("go to the desk");
    await rig.ask("what did you just do");
    expect(rig.requests[0]?.history).toMatchObject([
      { role: "person", text: "go to the desk" },
      { role: "calls", calls: [{ tool: "go", args: { target: "desk" }, outcome: { status: "succeeded" } }] },
      { role: "robot", text: "Going to the desk." },
      { role: "robot", text: "I'm at the desk." },
    ]);
  });
});

describe("failures", () => {
  test("a failure skips the rest, is retried within the budget, and is then told as it is", async () => {
    const rig = await startRig({ model: () => [words("All done, here it is!")] });
    rig.simulator.fail("pick", 99);
    await rig.ask("bring me the book and turn on the lamp");
    expect(rig.ran()).toEqual(Array(4).fill("fetch:failed"));
    expect(rig.said().at(-1)).toMatch(/^I couldn't .* the book\.$/);
    expect(rig.said().join(" ")).not.toMatch(/done|here/i);
  });

  test("what is not known is searched for, and then fetched", async () => {
    const rig = await startRig({ model: ({ text }) => (text ? [call("fetch", { object: "my keys" })] : []) });
    await rig.ask("bring me my keys");
    expect(rig.ran()).toEqual(["find:succeeded", "fetch:succeeded"]);
    expect(rig.simulator.whereIs().keys).toBe("person");
  });

  test("a model may find another way after a failure, but its words about it are not spoken", async () => {
    let asked = 0;
    const replies = [
      [call("go", { target: "garage" })],
      [words("I am in the garage."), call("go", { target: "kitchen" })],
      [],
    ];
    const rig = await startRig({ model: () => replies[asked++] ?? [] });
    await rig.ask("off to the garage");
    expect(rig.said()).toEqual(["I don't know where to find the garage.", "I'm at the kitchen."]);
    expect(rig.ran()).toEqual(["go:succeeded"]);
  });

  test("with firstWords, the start of a reply is spoken apart, and its clause is still checked", async () => {
    const rig = await startRig({
      firstWords: 2,
      model: ({ text }) => (text ? ["Well", " now", ` ${text}`, " it. Bye for now."].map(words) : []),
    });
    await rig.ask("ponder");
    await rig.ask("I just fetched");
    expect(rig.all("voice.clause").map(({ text }) => text)).toEqual([
      ...["Well now", "ponder it.", "Bye for now."],
      ...["Well now", "I have done nothing so far."],
    ]);
  });

  test("a model that calls without end is cut off", async () => {
    const rig = await startRig({ model: () => [call("nod")] });
    await rig.ask("keep at it for ever");
    expect(rig.ran()).toHaveLength(8);
    expect(rig.said().at(-1)).toContain("I've stopped");
  });
});

describe("limits hold whatever the model asks for", () => {
  test.each([
    [call("move", { direction: "forward", speedMps: 50 }), "faster than 0.7"],
    [call("move", { direction: "forward", speedMps: "fast" }), "put it another way"],
    [call("move", { direction: "forward", distanceM: 40 }), "more than 3"],
    [call("publish", { topic: "/cmd_vel" }), "not something I'm able to do"],
    [call("say", { text: "secret" }), "not something I'm able to do"],
    [call("fetch", { object: "phone" }), "The bedroom is off limits"],
  ])("%j", async (output, reason) => {
    const rig = await startRig({
      limits: { offLimits: ["bedroom"] },
      model: ({ text }) => (text ? [output] : []),
    });
    const before = rig.timeline.latest("robot.moved")?.data;
    await rig.ask("do it your way");
    expect(rig.said()).toEqual([expect.stringContaining(reason)]);
    expect(rig.timeline.latest("robot.moved")?.data).toEqual(before);
  });
});
