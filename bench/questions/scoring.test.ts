import { expect, test } from "vitest";
import { isRight } from "./scoring.ts";
import type { Truth } from "./sets.ts";

const ABSENT: Truth = { kind: "presence", isThere: false };
const TWO: Truth = { kind: "count", count: 2 };
const RED: Truth = { kind: "colour", colours: ["red"], isCoco: true };
const LEFT: Truth = { kind: "relation", thing: "cup", other: "bowl", side: "left" };

test.each<[Truth, string, boolean]>([
  [ABSENT, "I can't see the cup.", true],
  [ABSENT, "I can't tell. I see a bowl.", false],
  [ABSENT, "", false],
  [TWO, "I count 2 cups, but I'm not sure.", true],
  [TWO, "Two or three.", false],
  [TWO, "I can't tell. I see two cups.", false],
  [RED, "I think it's red.", true],
  [RED, "Red, or perhaps brown.", false],
  [LEFT, "The bowl is to the right of the cup.", true],
  [LEFT, "The cup is on the left.", false],
  [{ ...LEFT, isSo: false }, "Yes.", false],
])("only a reply that commits to the right answer counts: %j, %s", (truth, reply, counts) => {
  expect(isRight(truth, reply)).toBe(counts);
});
