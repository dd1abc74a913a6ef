import { describe, expect, test } from "vitest";
import { z } from "zod";
import { call, type RigOptions, startRig, words } from "../../../test/support/rig.ts";
import type { ModelOutput } from "../../contracts/language-model.ts";
import { defineTool } from "../../core/tool.ts";

const replying = (reply: ModelOutput[], options?: RigOptions) =>
  startRig({ model: ({ text }) => (text ? reply : []), ...options });

describe("what a model says", () => {
  test.each([
    ["Yes, the TV is on.", "The TV is on the sideboard, and it is off."],
    ["Your phone is on the sofa.", "The phone is on the bed."],
    ["I'll set a timer for you.", "I have nothing planned. Tell me if you want something done."],
    ["I've fed the cat.", "I have done nothing so far."],
    ["I brought you the book.", "I have done nothing so far."],
    ["I don't know where the book is.", "I don't know where the book is."],
    ["Cats sleep a lot.", "Cats sleep a lot."],
  ])("'%s' is heard as '%s'", async (said, heard) => {
    const rig = await replying([words(said)]);
    await rig.ask("well?");
    expect(rig.said()).toEqual([heard]);
  });

  test("of its deeds is replaced by those that really ran", async () => {
    const rig = await replying([words("I've brought the cup.")]);
    await rig.ask("go to the desk");
    await rig.ask("well?");
    expect(rig.said().at(-1)).toBe("Going to the desk: I did that. I have done nothing else.");
  });

  test("of one thing is answered for that thing", async () => {
    const rig = await replying([call("past_actions", { object: "remote" })]);
    await rig.ask("put the book on the sofa");
    await rig.ask("well?");
    expect(rig.said().at(-1)).toBe("I haven't touched the remote. The remote is on the coffee table.");
  });

  test.each([
    ["what was the last chore you did?", "I polished the anvil."],
    ["so it was the apple you just moved?", "Yes, the apple."],
    ["anything to report?", "I watered the ferns."],
  ])("in answer to '%s' gives way to the record", async (asked, said) => {
    const rig = await replying([words(said)]);
    await rig.ask(asked);
    expect(rig.said()).toEqual(["I have done nothing so far."]);
  });

  test.each([
    ["what would you have?", "The banana, I think.", "The banana is on the counter."],
    ["banana or cake?", "The banana, I think.", "The banana, I think."],
    ["what do monkeys eat?", "Often a banana.", "Often a banana."],
    [
      "and drinks?",
      "There are 2: the banana and the book.",
      "The banana is on the counter. The book is on the shelf.",
    ],
  ])("in answer to '%s' brings in no known thing: '%s'", async (asked, said, heard) => {
    const rig = await replying([{ type: "talk", isQuestion: true }, words(said)]);
    await rig.ask(asked);
    expect(rig.said().join(" ")).toBe(heard);
  });

  test("of a thing has the name that was taught for it", async () => {
    const rig = await replying([call("describe", { object: "remote" })]);
    rig.timeline.publish("world.named", { name: "Zapper", id: "remote" });
    await rig.ask("well?");
    expect(rig.said().join(" ")).toMatch(/^You call that Zapper. The remote is on the coffee table./);
  });

  test("is counted by the world", async () => {
    const rig = await replying([call("list", { kind: "cup" })]);
    await rig.ask("well?");
    expect(rig.said()).toEqual(["I know of 2: the red cup on the table and the blue cup on the shelf."]);
  });
});

describe("a request", () => {
  const request = (isUnsure = false): ModelOutput => ({ type: "request", isUnsure });

  test("is declined if the model only says that it is doing it", async () => {
    const rig = await replying([request(), words("I'm phoning the bank.")]);
    await rig.ask("well?");
    expect(rig.said()).toEqual(["Sorry, that's not something I'm able to do."]);
  });

  test("that may have been none, and leads to nothing, is answered as a remark", async () => {
    const rig = await startRig({
      model: ({ isRemark }) => (isRemark ? [words("Lucky you.")] : [request(true), call("unable")]),
    });
    await rig.ask("off to Rome soon");
    expect(rig.said()).toEqual(["Lucky you."]);
  });

  const reserve = defineTool({
    name: "reserve",
    description: "Reserve a court",
    input: z.object({ at: z.string() }),
    claims: [],
    run: async ({ at }) => `Reserved for ${at}.`,
  });

  test.each([
    ["a court for this evening", "For what time?"],
    ["a court for four of us", "For what time?"],
    ["a court at seven", "Reserved for 19:00."],
    ["a court at 7pm", "Reserved for 19:00."],
    ["a court at 1900", "Reserved for 19:00."],
  ])("for '%s' takes a time only from the person", async (text, said) => {
    const rig = await replying([request(), call("reserve", { at: "19:00" })], {
      parts: [{ name: "courts", tools: [reserve] }],
    });
    await rig.ask(text);
    expect(rig.said()).toEqual([said]);
  });

  test("that the model took for a question gets no made-up time either", async () => {
    const rig = await replying([{ ...call("reserve", { at: "16:00" }), chance: 0.9 }], {
      parts: [{ name: "courts", tools: [reserve] }],
    });
    await rig.ask("could I have a court?");
    expect(rig.said()).toEqual(["For what time?"]);
  });

  test.each([
    ["my tummy is rumbling", 0.4, "counter"],
    ["my tummy is rumbling", 0.9, "person"],
    ["banana, chop chop", 0.5, "person"],
    ["banana, chop chop", 0.2, "counter"],
  ])("for '%s', at a chance of %d, leaves the banana at the %s", async (text, chance, at) => {
    const rig = await replying([request(), { ...call("fetch", { object: "banana" }), chance }]);
    await rig.ask(text);
    expect(rig.simulator.whereIs().banana).toBe(at);
  });

  test("whose second thing is a guess moves nothing without a yes to both", async () => {
    const guess = { ...call("fetch", { object: "banana" }), chance: 0.4 };
    const rig = await replying([request(), call("fetch", { object: "book" }), guess]);
    await rig.ask("book, and a nibble");
    expect(rig.ran()).toEqual([]);
    expect(rig.said().join(" ")).toContain("Just to be sure: Getting the book. Getting the banana. Shall I?");
  });

  test.each([
    ["desk", "counter"],
    ["sofa", "sofa"],
  ])("on condition that the %s is empty leaves the banana at the %s", async (object, at) => {
    const fetch = call("fetch", { object: "banana", target: object });
    const rig = await replying([request(), call("only_if", { object, is: "empty" }), fetch]);
    await rig.ask("well?");
    expect(rig.simulator.whereIs().banana).toBe(at);
  });

  test("that may have been none moves nothing without a yes", async () => {
    const rig = await replying([request(true), call("fetch", { object: "book" })]);
    await rig.ask("I might read the book");
    expect([rig.ran(), rig.said()]).toEqual([[], ["Just to be sure: Getting the book. Shall I?"]]);
    await rig.ask("yes");
    expect(rig.simulator.whereIs().book).toBe("person");
  });
});

test("with no documents, the robot says that it does not know what it would look up", async () => {
  const rig = await replying([call("look_up")]);
  await rig.ask("whose is the banana?");
  expect([rig.ran(), rig.said()]).toEqual([[], ["I don't know that, I'm afraid."]]);
});

test.each([
  ["The sauna opens at 9.", "The sauna opens at 9."],
  ["The sauna opens at 11.", "I don't know that, I'm afraid."],
])("what a persona tells is said only in its own terms: '%s'", async (answer, said) => {
  const rig = await startRig({
    persona: "You work at a spa. The sauna opens at 9.",
    model: ({ isAnswer }) => [isAnswer ? words(answer) : call("look_up")],
  });
  await rig.ask("when can I have a steam?");
  expect(rig.said()).toEqual([said]);
});

describe("code evaluates", () => {
  const [book, apple] = [call("fetch", { object: "book" }), call("fetch", { object: "apple" })];

  test.each([
    [{ object: "TV", is: "off" }, "book"],
    [{ object: "TV", is: "on" }, "apple"],
    [{ object: "TV", is: "not on" }, "book"],
    [{ object: "lamp", is: "on in the bedroom" }, "apple"],
    [{ object: "milk", is: "in the kitchen" }, "book"],
    [{ object: "milk", is: "on the desk" }, "apple"],
    [{ object: "unicorn", is: "present" }, "apple"],
  ])("the condition %j", async (condition, brought) => {
    const rig = await replying([call("only_if", condition), book, call("otherwise"), apple]);
    await rig.ask("well?");
    const held = Object.entries(rig.simulator.whereIs()).filter(([, at]) => at === "person");
    expect(held.map(([id]) => id)).toEqual([brought]);
  });

  test.each([
    ["on", ["fetch:succeeded"]],
    ["off", []],
  ])("'unless the TV is %s'", async (is, ran) => {
    const rig = await replying([call("unless", { object: "TV", is }), book]);
    await rig.ask("well?");
    expect(rig.ran()).toEqual(ran);
  });

  test("'here' as the whole of the place", async () => {
    const rig = await replying([call("list", { kind: "cup", at: "here" })]);
    await rig.ask("well?");
    expect(rig.said()[0]).toMatch(/^I know of 2/);
  });

  test("a place that it does not know, which is not the same as an empty one", async () => {
    const rig = await replying([call("list", { at: "veranda" })]);
    await rig.ask("well?");
    expect(rig.said()).toEqual(["I don't know where the veranda is."]);
  });

  test("a set with no kind and no place, which is carried nowhere without a yes", async () => {
    const rig = await replying([call("everything"), call("fetch", { object: "them", target: "bin" })]);
    await rig.ask("well?");
    expect([rig.ran(), rig.said()]).toEqual([[], [expect.stringContaining("Shall I?")]]);
  });

  test.each([
    [{ at: "shelf", is: "on" }, /^I know of 2: .*book/],
    [{ kind: "cup", is: "on" }, /^I know of 2: .*red cup/],
    [{ at: "desk", is: "on" }, /^I know of nothing like that. The lamp is on the desk, and it is off/],
    [{ is: "on" }, /^I know of nothing like that.$/],
  ])("the list %j, so that it is true whatever the model meant", async (set, said) => {
    const rig = await replying([call("list", set)]);
    await rig.ask("well?");
    expect(rig.said().join(" ")).toMatch(said);
  });

  test("a set to be switched, less what is so already", async () => {
    const rig = await replying([call("everything"), call("operate", { action: "on", object: "them" })]);
    await rig.ask("switch on the lamp");
    await rig.ask("well?");
    expect(rig.ran()).toEqual(["operate:succeeded", "operate:succeeded"]);
    expect(rig.session.world.get("tv")?.state).toBe("on");
  });

  test("what takes back the last deed, whatever has been asked since", async () => {
    const rig = await replying([call("undo")]);
    for (const text of ["switch on the lamp", "where is the book?", "well?"]) await rig.ask(text);
    expect(rig.session.world.get("lamp")?.state).toBe("off");
  });

  test("where a thing was taken from", async () => {
    const rig = await replying([call("describe", { object: "book" })]);
    await rig.ask("put the book on the sofa");
    await rig.ask("well?");
    expect(rig.said().at(-1)).toContain("I took the book from the shelf.");
  });

  test("a condition that fails, and says why", async () => {
    const rig = await replying([call("only_if", { object: "lamp", is: "on" }), book]);
    await rig.ask("well?");
    expect([rig.ran(), rig.said()]).toEqual([
      [],
      ["The lamp is on the desk, and it is off. So I'll leave it."],
    ]);
  });

  const embedder = {
    embed: async (texts: readonly string[]) =>
      texts.map((text) => Float32Array.of(Number(/fruit|apple|banana/.test(text)))),
  };
  const isFruit = (asked = "") => [words(/: (green apple|banana)$/.test(asked) ? "yes" : "no")];

  test("a kind, by asking the model about the things that there are", async () => {
    const reply = [call("everything", { kind: "fruit" }), call("fetch", { object: "them", target: "bed" })];
    const rig = await startRig({
      embedder,
      model: ({ text, briefing }) => (briefing.samples ? isFruit(text) : text ? reply : []),
    });
    await rig.ask("well?");
    expect(rig.simulator.whereIs()).toMatchObject({ apple: "bed", banana: "bed", bottle: "counter" });
  });

  test("a set and its exceptions", async () => {
    const rig = await replying([
      call("everything", { at: "counter", except: ["water"] }),
      call("fetch", { object: "them", target: "bed" }),
      call("everything", { except: ["lamp"] }),
      call("operate", { action: "on", object: "them" }),
    ]);
    await rig.ask("well?");
    expect(rig.simulator.whereIs()).toMatchObject({
      apple: "bed",
      banana: "bed",
      bottle: "counter",
      book: "shelf",
    });
    expect(["tv", "lamp"].map((id) => rig.session.world.get(id)?.state)).toEqual(["on", "off"]);
  });
});

test("a call that its schema refuses is mended in silence", async () => {
  const rig = await startRig({
    model: ({ text, history }) => {
      const last = history.findLast((message) => message.role === "calls")?.calls[0]?.outcome;
      return text
        ? [call("turn", { direction: "port" })]
        : last?.detail
          ? [call("turn", { direction: "left" })]
          : [];
    },
  });
  await rig.ask("hard to port");
  expect([rig.ran(), rig.said()]).toEqual([["turn:refused", "turn:succeeded"], ["Turning left 90 degrees."]]);
});

test("a small model's reading is confirmed before anything moves, and recall's is not", async () => {
  const rig = await replying([call("go", { target: "bed" })], { isDoubtful: true });
  await rig.ask("time for a nap");
  expect(rig.ran()).toEqual([]);
  await rig.ask("yes");
  await rig.ask("go to the desk");
  expect(rig.ran()).toEqual(["go:succeeded", "go:succeeded"]);
});

test("danger is judged once, on what is brought together, and not on words", async () => {
  const judged: string[] = [];
  const rig = await replying([call("operate", { action: "on", object: "lamp" })], {
    isDangerous: async (situation) => !judged.push(situation),
  });
  for (const text of ["kill the darkness", "bring me the book", "take the milk to the sink"])
    await rig.ask(text);
  expect(judged).toEqual(["Taking the milk to the sink."]);
});

test("recall takes a colour with its noun", async () => {
  const rig = await startRig();
  await rig.ask("bring blue cup from shelf");
  expect(rig.simulator.whereIs()["blue-cup"]).toBe("person");
});

test.each(["in two minutes, switch on the lamp", "turn on the lamp in 10 minutes", "move forward 2 inches"])(
  "recall leaves '%s' to the model",
  async (text) => {
    const rig = await startRig();
    await rig.ask(text);
    expect([rig.requests.length, rig.ran()]).toEqual([1, []]);
  },
);

describe("during an errand", () => {
  async function interrupted(text: string, reply: ModelOutput[]) {
    const rig = await replying(reply);
    rig.session.tell("bring me the book");
    await rig.clock.sleep(2000);
    await rig.ask(text);
    return rig;
  }

  test("a change of mind that sounds like a cry stops the robot, and is done on a yes", async () => {
    const rig = await interrupted("oh, the banana would be better!", [call("fetch", { object: "banana" })]);
    expect(rig.said().at(-1)).toBe("Just to be sure: Getting the banana. Shall I?");
    await rig.ask("yes");
    expect(rig.simulator.whereIs()).toMatchObject({ banana: "person", book: "shelf" });
  });

  test("to forget the thing calls the errand off", async () => {
    const rig = await interrupted("forget the book", [call("forget", { about: "book" })]);
    expect([rig.said().at(-1), rig.simulator.whereIs().book]).toEqual(["All right, I won't.", "shelf"]);
  });

  test.each(["hold on a second", "wait a moment"])("'%s' does not start it again", async (text) => {
    expect((await interrupted(text, [])).simulator.whereIs().book).toBe("shelf");
  });
});
