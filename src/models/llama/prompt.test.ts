import { expect, test } from "vitest";
import { endingOf, sceneIn } from "./prompt.ts";

const lines = (book: string) => [
  `[book] The book is on the ${book}.`,
  ...["cup", "pen", "plate", "phone"].map((id) => `[${id}] The ${id} is on the table.`),
];

test.each([
  ["is the book here?", "(The book is on the bed.)\nis the book here?"],
  ["is it the one? Let's have it", "is it the one? Let's have it"],
])("a change to the scene is told only with a turn that names the thing: %s", (text, told) => {
  const request = { briefing: { tools: [], lesson: {} }, history: [], context: lines("bed"), text };
  expect(endingOf(request, [...sceneIn(lines("shelf")).values()])).toEqual([{ role: "user", text: told }]);
});
