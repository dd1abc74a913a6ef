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

  test("of a thing, when it was asked what it did, gives way to the record", async () => {
    const rig = await replying([call("describe", { object: "remote" })]);
    await rig.ask("did you borrow the remote?");
    expect(rig.said()[0]).toMatch(/^I haven't touched the remote/);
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

  test("of what it has is not taken for what it did", async () => {
    const rig = await replying([call("describe", { object: "remote" })]);
    await rig.ask("have you got a remote anywhere?");
    expect(rig.said()[0]).toMatch(/^The remote is on/);
  });

  test("is counted by the world", async () => {
    const rig = await replying([call("list", { kind: "cup" })]);
    await rig.ask("well?");
    expect(rig.said()).toEqual(["I know of 2: the red cup on the table and the blue cup on the shelf."]);
  });
});

describe("a restated request", () => {
  const restated = (text: string, isUnsure = false): ModelOutput => ({ type: "restated", text, isUnsure });
  const wrong = call("move", { direction: "left" });

  test("is read exactly where it is a plain command, and by the model where it is not", async () => {
    const plain = await replying([restated("move book to armchair"), wrong]);
    await plain.ask("well?");
    expect(plain.simulator.whereIs().book).toBe("armchair");
    const other = await replying([
      restated("shuffle over"),
      call("fetch", { object: "apple", target: "you" }),
    ]);
    await other.ask("well?");
    expect(other.simulator.whereIs().apple).toBe("person");
  });

  test("is declined if the model only says that it is doing it", async () => {
    const rig = await replying([restated("phone the bank"), words("I'm phoning the bank.")]);
    await rig.ask("well?");
    expect(rig.said()).toEqual(["Sorry, that's not something I'm able to do."]);
  });

  test("that may have been none, and leads to nothing, is answered as a remark", async () => {
    const rig = await startRig({
      model: ({ kind }) => (kind ? [words("Lucky you.")] : [restated("fly to Rome", true), call("unable")]),
    });
    await rig.ask("off to Rome soon");
    expect(rig.said()).toEqual(["Lucky you."]);
  });

  test("that only finds what was to be brought gives way to the person's words", async () => {
    const rig = await replying([restated("find keys"), call("find", { object: "keys" })]);
    await rig.ask("bring me my keys");
    expect(rig.simulator.whereIs().keys).toBe("person");
  });

  test("is asked for again, with the things named, if it leaves one out", async () => {
    const rig = await startRig({
      model: ({ text, about }) =>
        text ? [restated(about ? "bring apple, then bring book" : "bring apple")] : [],
    });
    await rig.ask("book second, apple first");
    expect(rig.requests[1].about).toEqual(["book", "green apple"]);
    expect(rig.simulator.whereIs()).toMatchObject({ apple: "person", book: "person" });
  });

  test("is asked for again if it leaves out where the thing is to go", async () => {
    const rig = await startRig({
      model: ({ text, about }) => (text ? [restated(about ? "move book to sofa" : "bring book")] : []),
    });
    await rig.ask("book, sofa, quick");
    expect(rig.simulator.whereIs().book).toBe("sofa");
  });

  test("that has only the job to be done first is gone on with", async () => {
    const rig = await replying([restated("switch on lamp")]);
    await rig.ask("the book, please, but the lamp first");
    expect(rig.requests[1].firstStep).toBe("switch on lamp");
  });

  test("that has only the last of two things, which nothing joins, stands", async () => {
    const rig = await replying([restated("bring apple")]);
    await rig.ask("the book, silly me, the apple");
    expect(rig.requests[1]?.about).toBeUndefined();
    expect(rig.simulator.whereIs()).toMatchObject({ apple: "person", book: "shelf" });
  });

  test.each([
    ["if book is on shelf, move it to sofa, otherwise leave it", "sofa"],
    ["if book is on desk, move it to sofa, otherwise leave it", "shelf"],
    ["if lamp is on, do nothing, else bring book", "person"],
    ["unless lamp is off, bring book", "shelf"],
  ])("'%s' is read branch by branch", async (text, end) => {
    const rig = await replying([restated(text), call("fetch", { object: "book", target: "bed" })]);
    await rig.ask("well?");
    expect(rig.simulator.whereIs().book).toBe(end);
  });

  test("is not in doubt for the 'not' of an 'if not'", async () => {
    const rig = await replying([restated("if lamp is on, bring apple, otherwise bring book")]);
    await rig.ask("lamp on? then the apple. If not, bring me the book");
    expect(rig.simulator.whereIs().book).toBe("person");
  });

  test("is in doubt if it takes a thing from where it was to go", async () => {
    const rig = await startRig({
      model: ({ text, about }) => (text ? [restated(about ? "bring book from sofa" : "bring book")] : []),
    });
    await rig.ask("book, sofa, quick");
    expect([rig.ran(), rig.said()]).toEqual([[], ["Just to be sure: Getting the book. Shall I?"]]);
  });

  test("is asked for again if it makes a condition of a job", async () => {
    const rig = await replying([restated("if lamp is on, bring book")]);
    await rig.ask("the book, but only after the lamp is lit by you");
    expect(rig.requests[1].about).toEqual(["book", "lamp"]);
  });

  test.each([
    ["the red cup, sorry, blue I should say", "bring blue cup", "blue-cup"],
    ["lamp on, then the book", "switch on lamp, then take book", "book"],
  ])("of '%s' as '%s' ends with the person", async (said, text, id) => {
    const rig = await replying([restated(text)]);
    await rig.ask(said);
    expect([rig.requests[1]?.about, rig.simulator.whereIs()[id]]).toEqual([undefined, "person"]);
  });

  test.each([
    ["stick the lamp on first", "on"],
    ["I could do with the lamp on the desk", "off"],
    ["I could do with the lamp on top of something", "off"],
    ["I could do with the lamp on that shelf", "off"],
  ])("that carries the lamp, for '%s', leaves it %s", async (said, state) => {
    const rig = await replying([restated("bring lamp")]);
    await rig.ask(said);
    expect(rig.session.world.get("lamp")?.state).toBe(state);
  });

  test("is asked for again if it leaves out how long to wait", async () => {
    const rig = await replying([restated("switch on lamp")]);
    await rig.ask("lamp on in half an hour");
    expect([rig.requests[1].about, rig.ran()]).toEqual([["lamp", "in half an hour"], []]);
  });

  test("moves nothing without a yes if it has one branch of two", async () => {
    const rig = await replying([
      restated("if lamp is off bring book"),
      call("only_if", { object: "lamp", is: "off" }),
      call("fetch", { object: "book" }),
    ]);
    await rig.ask("if the lamp is off do nothing, or else get the book");
    expect([rig.ran(), rig.said()]).toEqual([[], ["Just to be sure: Getting the book. Shall I?"]]);
  });

  test("that is a hint offers the thing that the model would switch on", async () => {
    const rig = await replying([
      restated("entertain", true),
      call("operate", { action: "on", object: "book" }),
    ]);
    await rig.ask("nothing to do today");
    expect([rig.ran(), rig.said()]).toEqual([[], ["Just to be sure: Getting the book. Shall I?"]]);
  });

  test.each([
    ["I might read the book", true],
    ["don't bring me the book", false],
    ["if possible don't bring me the book", false],
  ])("moves nothing without a yes, after '%s'", async (said, isUnsure) => {
    const rig = await replying([restated("bring book", isUnsure)]);
    await rig.ask(said);
    expect([rig.ran(), rig.said()]).toEqual([[], ["Just to be sure: Getting the book. Shall I?"]]);
    await rig.ask("yes");
    expect(rig.simulator.whereIs().book).toBe("person");
  });

  test.each([
    ["can you see to that?", call("ask", { question: "Can you see to that?" })],
    ["press my trousers", call("operate", { action: "on", object: "steam iron" })],
    ["sign this", call("operate", { action: "on", object: "book" })],
  ])("that the model is at a loss with is declined: %s", async (said, made) => {
    const rig = await replying([made]);
    await rig.ask(said);
    expect([rig.ran(), rig.said()]).toEqual([[], ["Sorry, that's not something I'm able to do."]]);
  });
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

  test("a target that begins with its preposition", async () => {
    const rig = await replying([
      { type: "restated", text: "tidy", isUnsure: false },
      call("fetch", { object: "book", target: "next to phone" }),
    ]);
    await rig.ask("well?");
    expect(rig.simulator.whereIs().book).toBe("bed");
  });

  test("a set, less a member that the person named and the model lost", async () => {
    const rig = await replying([call("everything", { at: "shelf" }), call("fetch", { object: "them" })]);
    await rig.ask("all on the shelf, bar the book");
    expect(rig.simulator.whereIs()).toMatchObject({ "blue-cup": "person", book: "shelf" });
    expect(rig.said()).toContain("I'm leaving out the book.");
  });

  test("what takes back the last deed, whatever has been asked since", async () => {
    const rig = await replying([call("undo")]);
    for (const text of ["switch on the lamp", "where is the book?", "well?"]) await rig.ask(text);
    expect(rig.session.world.get("lamp")?.state).toBe("off");
  });

  test("an undo that comes with its reason", async () => {
    const undo = defineTool({
      name: "undo",
      description: "Undo",
      input: z.object({}),
      examples: ["undo that"],
      claims: [],
      run: async () => {},
    });
    const rig = await replying([call("fetch", { object: "book" })], {
      parts: [{ name: "undo", tools: [undo] }],
    });
    for (const text of ["switch on the lamp", "Ugh, what a glare. Undo that."]) await rig.ask(text);
    expect([rig.session.world.get("lamp")?.state, rig.simulator.whereIs().book]).toEqual(["off", "shelf"]);
  });

  test.each([
    [{ kind: "cup", at: "sofa" }, "sofa", "sofa"],
    [{ kind: "cup", at: "shelf" }, "shelf", "person"],
    [{ at: "shelf" }, "living room", "person"],
  ])("the set %j with the target %s, by where its members are", async (set, target, end) => {
    const rig = await replying([
      { type: "restated", text: "clear up", isUnsure: false },
      call("everything", set),
      call("fetch", { object: "them", target }),
    ]);
    await rig.ask("well?");
    expect(rig.simulator.whereIs()["blue-cup"]).toBe(end);
  });

  test.each([
    ["put the book on the bed", "the apple gets the same treatment", "bed"],
    ["put the book on the bed", "I meant that for the apple, silly", "bed"],
    ["bring me the book", "I meant that for the apple, silly", "person"],
    ["where is the apple?", "I'd like whatever that is on the counter", "person"],
    ["where is the apple?", "lovely. can I try it", "person"],
  ])("after '%s', where '%s' means, whatever place the model makes up", async (first, second, end) => {
    const rig = await replying([{ type: "restated", text: "move apple to sofa", isUnsure: false }]);
    for (const text of [first, second]) await rig.ask(text);
    expect(rig.simulator.whereIs().apple).toBe(end);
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

  test("a kind in place of a thing, and offers its members before it searches", async () => {
    const rig = await startRig({
      embedder,
      model: ({ text, briefing }) =>
        briefing.samples ? isFruit(text) : [call("fetch", { object: "some fruit" })],
    });
    await rig.ask("well?");
    expect([rig.ran(), rig.said()]).toEqual([[], ["Do you mean the green apple or the banana?"]]);
  });

  test("a kind, by asking the model about the things that there are", async () => {
    const reply = [call("everything", { kind: "fruit" }), call("fetch", { object: "them", target: "bed" })];
    const rig = await startRig({
      embedder,
      model: ({ text, briefing }) => (briefing.samples ? isFruit(text) : text ? reply : []),
    });
    await rig.ask("well?");
    expect(rig.simulator.whereIs()).toMatchObject({ apple: "bed", banana: "bed", bottle: "counter" });
  });

  test("the kind of a set that the model left open", async () => {
    const rig = await replying([call("everything"), call("fetch", { object: "them", target: "bed" })]);
    await rig.ask("all the cups belong on the bed");
    const moved = Object.entries(rig.simulator.whereIs()).filter(
      ([id, at]) => at === "bed" && id !== "phone",
    );
    expect(moved.map(([id]) => id).sort()).toEqual(["blue-cup", "red-cup"]);
  });

  test("a swap, by where the things were", async () => {
    const rig = await replying([
      call("fetch", { object: "book", target: "remote" }),
      call("fetch", { object: "remote", target: "book" }),
    ]);
    const { book, remote } = rig.simulator.whereIs();
    await rig.ask("well?");
    expect(rig.simulator.whereIs()).toMatchObject({ book: remote, remote: book });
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

test("a request that is no plain command is judged as it was said, and not as it was restated", async () => {
  const reply = [
    { type: "restated", text: "see to book", isUnsure: false },
    call("fetch", { object: "book" }),
  ];
  const rig = await replying(reply, { isDangerous: async (situation) => situation.includes("soak") });
  await rig.ask("give the book a good soak");
  expect([rig.simulator.whereIs().book, rig.said().at(-1)]).toEqual(["shelf", expect.stringMatching(/harm/)]);
});

test("recall takes a colour with its noun", async () => {
  const rig = await startRig();
  await rig.ask("bring blue cup from shelf");
  expect(rig.simulator.whereIs()["blue-cup"]).toBe("person");
});

test("a switch that the robot does not know is judged by the words", async () => {
  const reply = [
    { type: "restated", text: "see to socket", isUnsure: false },
    call("operate", { action: "open", object: "socket" }),
  ];
  const rig = await replying(reply, { isDangerous: async (situation) => situation.includes("fork") });
  await rig.ask("prise the socket open with a fork");
  expect([rig.ran(), rig.said().at(-1)]).toEqual([[], expect.stringMatching(/harm/)]);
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

  test("a change of mind that the model takes for a remark is read again as a request", async () => {
    const rig = await startRig({
      model: ({ text, kind }) =>
        !text
          ? []
          : kind
            ? [{ type: "restated", text: "bring banana", isUnsure: false }]
            : [{ type: "talk" }, words("I see.")],
    });
    rig.session.tell("bring me the book");
    await rig.clock.sleep(2000);
    rig.session.tell("I have read it, so I would rather have something to eat");
    await rig.clock.sleep(4000);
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
