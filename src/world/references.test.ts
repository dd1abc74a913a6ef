import { expect, test } from "vitest";
import { startRig } from "../../test/support/rig.ts";
import { loadLanguage } from "../app/language.ts";
import { createReferences } from "./references.ts";

const references = async () =>
  createReferences((await startRig()).session.world, (await loadLanguage("en")).conversation);

test.each([
  ["can I see the book", ["book"]],
  ["where my phone's got to", ["phone"]],
  ["empty the can", ["bin"]],
  ["pass the TV remote", ["remote"]],
  ["the lamp, TV and book", ["book", "tv", "lamp"]],
])("'%s' mentions %j", async (text, ids) => {
  expect((await references()).mentioned(text)).toEqual(ids);
});

test.each([
  ["lamp broken", false],
  ["a desk fan", true],
  ["aspirin", true],
])("whether '%s' is a mere name, after 'is that': %s", async (text, isName) => {
  expect((await references()).isMention(text.split(" "), "name")).toBe(isName);
});

test("a name that begins with a word such as 'front' is taken whole", async () => {
  const rig = await startRig();
  const { world } = rig.session;
  const places = [...world.all(), { id: "saved", kind: "place", label: "Front desk" }];
  const own = createReferences({ ...world, all: () => places }, (await loadLanguage("en")).conversation);
  expect(own.resolve("the front desk", { refers: "anything" })).toEqual({ status: "found", ids: ["saved"] });
});
