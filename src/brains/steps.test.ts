import { expect, test } from "vitest";
import { z } from "zod";
import { loadLanguage } from "../app/language.ts";
import { createSteps } from "./steps.ts";

const {
  conversation,
  tools: { wording },
} = await loadLanguage();
const any = z.unknown().optional();
const input = z.object({ object: any, source: any, target: any, action: any });
const tools = ["fetch", "go", "pick", "place", "operate"].map((name) => ({
  ...{ name, input, description: name, claims: [], examples: wording[name]?.examples },
  run: async () => {},
}));
const { split } = createSteps(tools, conversation.words);

test.each([
  ["Could you go to the hall, please?", ["go to the hall"]],
  ["go to the hall and then get my coat", ["go to the hall", "get my coat"]],
  ["go to the hall get my coat", ["go to the hall", "get my coat"]],
  ["go and get my coat", ["go and get my coat"]],
  ["bring the salt and the pepper", ["bring the salt and the pepper"]],
  ["bring the tv set to the hall", ["bring the tv set to the hall"]],
  ["open the box and inspect it", ["open the box", "inspect it"]],
  ["I'm cold, can you shut the door", ["shut the door"]],
  ["shut the door please turn on the fan", ["shut the door", "turn on the fan"]],
  ["please", []],
])("%s", (text, expected) => {
  expect(split(text).map((step) => step.text)).toEqual(expected);
});

test("a prohibition is marked, and a reminder is not one", () => {
  expect(split("bring the vase but don't drop it").map(({ forbidden }) => forbidden)).toEqual([false, true]);
  expect(split("don't forget to bring the vase")).toMatchObject([
    { text: "bring the vase", forbidden: false },
  ]);
});
