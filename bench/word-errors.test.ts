import { expect, test } from "vitest";
import { wordErrors } from "./word-errors.ts";

test.each([
  ["dim it to 40 percent", "Dim it to forty%.", 0],
  ["ENTER SIX TWO FIVE", "Enter 625.", 0],
  ["twenty one", "21", 0],
  ["bring me the cup", "bring the blue cap", 3],
  ["bring me that", "", 3],
  ["stop", "stop stop", 1],
])("%s, heard as %s, has %i errors", (said, heard, errors) => {
  expect(wordErrors(said, heard).errors).toBe(errors);
});
