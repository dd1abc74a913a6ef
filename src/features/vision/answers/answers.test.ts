import { describe, expect, test } from "vitest";
import { loadLanguage } from "../../../app/language.ts";
import type { ViewQuestion } from "../../../contracts/sight.ts";
import type { Picture, VisionLanguageModel } from "../../../contracts/vision.ts";
import { BLUE, cup, startRoom, type Thing } from "../sight/test-room.ts";
import { captionWith } from "./caption.ts";
import { isPlain, readQuestions } from "./reading.ts";

const [{ vision: english }, { vision: german }] = await Promise.all([loadLanguage(), loadLanguage("de")]);
const LABELS = ["cup", "bowl", "person", "oven", "orange", "apple", "couch"];
const bowl: Thing = { label: "bowl", span: [12, 0, 10, 10], paint: BLUE };

describe("reading a question", () => {
  test.each([
    ["Is there a sofa in this room?", "presence", true],
    ["can you see anybody", "presence", true],
    ["Do you have a cup?", "presence", false],
    ["Do you happen to see a cup?", "presence", false],
    ["On the shelf, is there a cup?", "free", false],
    ["Is a door visible?", "free", false],
    ["there is a cup", "presence", false],
    ["Is there an orange cup?", "free", false],
    ["Is there any fruit?", "free", false],
    ["Is there a child here?", "free", false],
    ["How many people can you see?", "count", true],
    ["How many cups make a litre?", "count", false],
    ["What colour is that?", "colour", true],
    ["What is your favourite colour?", "colour", false],
    ["Is the cup to the left of the bowl?", "relation", true],
    ["Put the cup to the left of the bowl", "relation", false],
    ["Could you put the cup under the bowl?", "relation", false],
    ["Is the oven open?", "free", true],
    ["What's blocking you?", "obstacle", true],
    ["what's that", "identity", true],
    ["Is that a cup?", "free", false],
  ])("%s is %s, and plainly about the view: %s", (text, kind, isSure) => {
    const readings = readQuestions(text, LABELS, english);
    expect(readings.map((one) => [one.kind, isPlain(one, english)])).toEqual([[kind, isSure]]);
  });
});

/** `beliefs` are the chances of its answers, whatever it is asked. */
function modelWith(beliefs: Record<string, number>, text = "") {
  const pictures: Picture[] = [];
  const model: VisionLanguageModel = {
    write: async () => ({ text, chance: 1 }),
    score: async (picture, { answers }) =>
      answers.map((one) => (pictures.push(picture) && beliefs[one]) || 0),
  };
  return Object.assign(model, { pictures });
}

async function asking(model: VisionLanguageModel | undefined, words = english) {
  const answerer = async () => ({ model, english, isEnglish: words === english });
  const room = await startRoom({ labels: LABELS, words: () => words, stages: { answerer } });
  async function ask(things: Thing[], text: string, more?: Partial<ViewQuestion>): Promise<string> {
    await room.clock.sleep(100);
    const { frame } = room.frameOf(things);
    return (await room.sight.ask(frame, room.clock.now(), { text, ...more }, room.signal)).account;
  }
  return { ...room, ask };
}

describe("where the model and the detector", () => {
  const [YES, NO] = [
    { Yes: 0.95, No: 0.05 },
    { Yes: 0.05, No: 0.95 },
  ];

  test.each([
    [[cup(0)], YES, "Yes, I can see a cup."],
    [[bowl], NO, "No, I can't see a cup."],
    [[cup(0)], NO, "Yes, I think there's a cup, but I'm not sure."],
    [[bowl], YES, "Yes, I think there's a cup, but I'm not sure."],
    [[{ ...cup(0), score: 0.6 }], NO, "No, I don't think there's a cup, but I'm not sure."],
  ])("agree it is plain, and otherwise hedged: %#", async (things, beliefs, line) => {
    expect(await (await asking(modelWith(beliefs))).ask(things, "Is there a cup?")).toBe(line);
  });

  test("count differently, sure boxes stand", async () => {
    const { ask } = await asking(modelWith({ 1: 1 }));
    expect(await ask([cup(0)], "How many cups?")).toBe("Just one. I can see a cup.");
    expect(await ask([cup(0), cup(15)], "How many cups?")).toBe("I count 2 cups, but I'm not sure.");
  });

  test("name a colour differently, the model's lasts through later frames", async () => {
    const { ask, show, world } = await asking(modelWith({ Pink: 1 }));
    expect(await ask([cup(0)], "What colour is the cup?")).toBe("I think the cup is pink.");
    for (const right of [1, 0, 1, 0, 1]) await show([cup(right)]);
    expect(world.get("cup-1")?.colour).toBe("pink");
  });

  test("name a thing differently, both names are said, and a second question is about the same thing", async () => {
    const { ask, show, world } = await asking(modelWith({ ...NO, Red: 1 }, "A bucket."));
    await show([cup(0), bowl]);
    const thing = { id: "cup-1", label: "cup", box: world.get("cup-1")?.looks?.box ?? [0, 0, 0, 0] };
    expect(await ask([cup(0), bowl], "What is that and what colour is it?", { thing } as ViewQuestion)).toBe(
      "I think that's a bucket, or perhaps a cup. It's red.",
    );
  });

  test("describe a scene, every boxed thing is named and an unboxed one is hedged", async () => {
    const { frameOf, sight, signal } = await asking(undefined);
    const { frame } = frameOf([cup(0), bowl]);
    const objects = (await sight.inspect(frame, 1, signal)).objects.map((one) => ({ ...one, relations: [] }));
    const caption = (text: string) =>
      captionWith(
        { picture: frame.picture, model: modelWith({}, text), labels: LABELS, words: english, signal },
        objects,
      );
    expect(await caption("A cup on a shelf.")).toBe("A cup on a shelf. I also see a bowl.");
    expect(await caption("A man has a cup and a bowl.")).toBe("I may be wrong. A man has a cup and a bowl.");
  });
});

test("a view that has not changed is given to the model as the very same picture", async () => {
  const model = modelWith({ Yes: 1 });
  const { ask, detected } = await asking(model);
  for (const things of [[cup(0)], [cup(0)], [cup(10)]]) await ask(things, "Is there a cup?");
  expect([new Set(model.pictures).size, detected.length]).toEqual([2, 2]);
});

test("a thing that is not there is not described", async () => {
  const { ask } = await asking(modelWith({ No: 1, Red: 1 }, "It is asleep."));
  expect(await ask([cup(0)], "What is on the sofa?")).toBe("I can't see a sofa.");
  expect(await ask([cup(0)], "What colour is the dragon?")).toBe("I can't make that out.");
});

test("with no model the detector answers what it can, and says so of the rest", async () => {
  const { ask } = await asking(undefined);
  const things = [cup(-10), bowl];
  expect(await ask(things, "Is the bowl left of the cup?")).toBe("No. The bowl is to the right of the cup.");
  expect(await ask(things, "Isn't the bowl left of the cup?")).toBe("The bowl is to the right of the cup.");
  expect(await ask(things, "Is the cup on the left?")).toBe("Yes. The cup is on my left.");
  expect(await ask(things, "What colour is the bowl?")).toBe("The bowl is blue.");
  expect(await ask(things, "Is the door open?")).toMatch(
    /^I can't tell, since my model .* I see a bowl and a cup.$/,
  );
});

test("in German no English sentence is spoken", async () => {
  const { ask } = await asking(modelWith({ Yes: 1, 2: 1 }, "Stapler."), german);
  const things = [cup(-20), cup(-10), bowl];
  expect(await ask(things, "Wie viele Tassen siehst du?")).toBe("Ich zähle 2 Tassen.");
  expect(await ask(things, "Ist die Tür offen?")).toMatch(/^Solche Fragen .* nur auf Englisch/);
  expect(await ask(things, "Was ist das?", { point: [0.5, 0.1] })).toBe(
    "Ich glaube, das ist etwas, das auf Englisch „stapler“ heißt.",
  );
});
