import { afterAll, expect, test } from "vitest";
import { type RigOptions, startRig, words } from "../../../test/support/rig.ts";
import { loadSandbox } from "../../models/sandbox/sandbox.ts";
import { createCodeBrain } from "./code-brain.ts";
import { createScenes } from "./scene.ts";

const ending = new AbortController();
const sandbox = await loadSandbox({ signal: ending.signal });
afterAll(() => ending.abort());

const APOLOGY = 'await robot.say("Second try.")';

/** A model that writes these programs in turn, and then the last again. */
function writing(programs: string[], options: RigOptions = {}, prompt = {}) {
  const next = () => (programs.length > 1 ? programs.shift() : programs[0]);
  return startRig({
    model: () => [words(`First I think.\n\`\`\`js\n${next()}\n\`\`\``)],
    inner: (parts) => createCodeBrain({ ...parts, sandbox, prompt, retries: 2 }),
    ...options,
  });
}

test("a program counts and compares, and its thinking is not spoken", async () => {
  const rig = await writing([
    `const cups = scene.entities.filter((e) => e.label === "cup");
     const eastmost = cups.sort((a, b) => b.position.x - a.position.x)[0];
     await robot.say("Of " + cups.length + " cups, the " + eastmost.colour + " is furthest east.");`,
  ]);
  await rig.ask("which cup is furthest east");
  expect(rig.said()).toEqual(["Of 2 cups, the blue is furthest east."]);
});

test.each([
  ['scene.count("cups")', "2"],
  ['scene.count(["red cup", "book", "giraffe"])', "2"],
  ['scene.count("cup", scene.get("red-cup").at) <= scene.count("thing", scene.get("red-cup").at)', "true"],
  ['scene.find("cup").filter(({ colour }) => colour === "red")', "the red cup"],
  ['scene.find("red book")', "nothing"],
  ['scene.nearest("cup", "book")', "the blue cup"],
  ['scene.placeWithMost("cup")', "the table and the shelf"],
  [
    'scene.compare({ books: scene.count("book"), cups: scene.count("cup") })',
    "There are more cups than books, by 1.",
  ],
  ['scene.count("red", "cup")', "1"],
  ['scene.furthest("cup", "book")', "the red cup"],
  ['scene.distance("robot", "person") > 0', "true"],
])("%s reads as %s", async (expression, words) => {
  const rig = await writing([`robot.say("Answer: " + (${expression}))`]);
  await rig.ask("work something out");
  expect(rig.said()).toEqual([`Answer: ${words}`]);
});

test("a program may look for a kind that is nobody's label, and may say a bare number", async () => {
  const rig = await startRig({
    model: ({ choices, text }) => [
      words(
        choices ? (/apple|banana/.test(text) ? "yes" : "no") : '```js\nrobot.say(scene.count("fruit"))\n```',
      ),
    ],
    inner: (parts) => createCodeBrain({ ...parts, embedder: undefined, sandbox, prompt: {}, retries: 0 }),
  });
  await rig.ask("work something out");
  expect(rig.said()).toEqual(["I make it 2."]);
});

test("a place that nobody named is taken out of a small model's count, and an id is spoken as a name", async () => {
  let scenes: ReturnType<typeof createScenes>;
  await writing([""], {
    inner(parts) {
      scenes = createScenes(parts.world, parts.references, parts.language.conversation, async () => []);
      return createCodeBrain({ ...parts, sandbox, prompt: {}, retries: 0 });
    },
  });
  const program = 'scene.count("cup", "shelf", "bed", "on")';
  expect(scenes.heldTo("how many cups are on?", program)).toBe('scene.count("cup", "on")');
  expect(scenes.heldTo("and on the bookcase?", program)).toBe('scene.count("cup", "shelf", "on")');
  expect(scenes.spoken("The red-cup is well-made.")).toBe("The red cup is well-made.");
});

test("the embedded model gets examples as turns, an outline of the scene and the goal, and is cut off after its program", async () => {
  const rig = await startRig({
    model: () => [
      words(' count\nrobot.say(scene.count("cup"));\n```\nOr:\n```js\nrobot.say("Three.");\n```'),
    ],
    inner: (parts) => createCodeBrain({ ...parts, sandbox, prompt: {}, retries: 0, isEmbedded: true }),
  });
  rig.session.startTask({ goal: "The person counts the cups.", until: { ran: "nod" } });
  await rig.ask("and what might their number be?");
  const [{ briefing, history, context, begun }] = rig.requests;
  expect(rig.said()).toEqual(["I make it 2."]);
  expect(begun).toBe("```js\n//");
  expect(briefing.samples.length).toBeGreaterThan(9);
  expect(briefing.persona).not.toContain("mugs");
  expect(history[0].text).toContain("table: red-cup (mug), plate");
  expect(context).toContain("Your goal now: The person counts the cups.");
});

test("its calls take the ordinary path, in order, and it reads their values", async () => {
  const rig = await writing([
    `const [, { at }] = await Promise.all([robot.nod(), robot.fetch({ object: scene.attended[0] })]);
     await robot.say("It is with the " + at + ".");`,
  ]);
  rig.look("blue-cup");
  await rig.ask("that one would be lovely");
  expect(rig.ran()).toEqual(["nod:succeeded", "fetch:succeeded"]);
  expect(rig.said()).toEqual(["Nodding.", "Getting the blue cup.", "It is with the person."]);
  expect(rig.simulator.whereIs()["blue-cup"]).toBe("person");
});

test("the prompt has its six parts in order, each replaceable, with the tools in the fourth", async () => {
  const rig = await writing([APOLOGY], {}, { setup: "You guide visitors.", examples: "" });
  await rig.ask("hello");
  const prompt = rig.requests[0]?.briefing.persona;
  expect(prompt).toMatch(
    /^You guide visitors\.[\s\S]*`attended`[\s\S]*step by step[\s\S]*robot\.say[\s\S]*js block/,
  );
  expect(prompt).toContain('await robot.operate({action: "on" | "off" | "open" | "close", object: string})');
  expect(prompt).not.toContain("mugs");
});

test.each([
  ["has a typo", "await robot.nod(", /SyntaxError/],
  ["calls what is not there", "await robot.fly()", /not a function/],
  ["loops", "for (;;) {}", /more than 250 ms/],
  ["loops and catches", "for (;;) { try { for (;;) {} } catch {} }", /more than 250 ms/],
  ["loops through promises", "for (;;) await null", /more than 250 ms/],
  ["allocates", "const all = []; for (;;) all.push(new Array(1e6).fill(1))", /memory|more than 250 ms/],
  ["recurses", "(function again() { again(); })()", /stack/],
  [
    "hangs inside one built-in call",
    "Array.prototype.indexOf.call({ length: 2 ** 50 }, 1)",
    /killed|more than 250 ms/,
  ],
  ["says a value that is missing", 'robot.say("It is " + scene.size)', /would have said "It is undefined/],
  ["waits for ever", "await new Promise(() => {})", /never happen/],
  ["reaches for the host", "process.exit()", /not defined/],
  [
    "breaks a limit",
    'await robot.move({ direction: "forward", speedMps: 50 })',
    /faster than 0\.7/,
    /faster/,
  ],
  [
    "does not wait for a call that fails",
    'robot.go({ target: "moon" }); robot.nod()',
    /the moon/,
    /the moon/,
  ],
])(
  "a program that %s is stopped, and the error is shown, fed back and retried",
  async (_, program, error, said = /^Second try\.$/) => {
    const rig = await writing([program, APOLOGY]);
    const before = rig.timeline.latest("robot.moved")?.data;
    await rig.ask("hello");
    expect(rig.all("fault")).toEqual([{ part: "brain", message: expect.stringMatching(error) }]);
    expect(rig.requests[1]?.text).toMatch(error);
    expect(rig.said()).toEqual([expect.stringMatching(said)]);
    expect(rig.timeline.latest("robot.moved")?.data).toEqual(before);
  },
);

test("a program that calls without end is stopped, and the session goes on", async () => {
  const rig = await writing(["for (;;) await robot.nod()"]);
  await rig.ask("hello");
  expect(rig.ran()).toHaveLength(24);
  await rig.ask("go to the desk");
  expect(rig.ran().at(-1)).toBe("go:succeeded");
});

test("a program cannot cover a failure with a claim, and the last word is the run's own reason", async () => {
  const rig = await writing([
    'await robot.pick({ object: "book" }).catch(() => {}); await robot.say("I got it.")',
  ]);
  rig.simulator.fail("pick", 99);
  await rig.ask("that book, if you would");
  expect(rig.ran()).toEqual(["pick:failed"]);
  expect(rig.said().at(-1)).toMatch(/^I couldn't/);
  expect(rig.said()).not.toContain("I got it.");
});

test("a stop ends the program with its call", async () => {
  const rig = await writing(['try { await robot.go({ target: "bed" }); } catch {} await robot.nod();']);
  rig.session.tell("off with you");
  await rig.until(() => rig.all("run.started").some(({ tool }) => tool === "go"));
  await rig.ask("stop");
  expect(rig.ran()).toEqual(["go:cancelled"]);
});
