import { expect, test } from "vitest";
import { ASK_VIEW, createViewing } from "./viewing.ts";

const SEEN = { id: "cup", kind: "thing", looks: { inView: true } };
const REMEMBERED = { id: "vase", kind: "thing", looks: { inView: false } };
const MAPPED = { id: "book", kind: "thing", at: "shelf" };
const describing = (object: string) => ({ type: "call", tool: "describe", args: { object } });
const LIST = { type: "call", tool: "list", args: { kind: "cup" } };

test.each([
  ["a thing in view", [SEEN], [describing("cup")], ASK_VIEW],
  ["what the detector has not boxed", [SEEN], [describing("door")], ASK_VIEW],
  ["a count, with only a camera", [SEEN], [LIST], ASK_VIEW],
  ["a thing that is out of view", [SEEN, REMEMBERED], [describing("vase")], "describe"],
  ["a count, with a map too", [SEEN, MAPPED], [LIST], "list"],
  ["its own answer about a thing in view", [SEEN], [{ type: "talk", isQuestion: true }], ASK_VIEW],
  ["its own answer about anything else", [REMEMBERED], [{ type: "talk", isQuestion: true }], undefined],
  ["its own answer to a request", [SEEN], [{ type: "request" }, { type: "talk" }], ASK_VIEW],
  ["a request", [SEEN], [{ type: "request" }, describing("cup")], "describe"],
])("%s", async (_, entities, outputs, tool) => {
  const get = (id) => entities.find((one) => one.id === id);
  const resolve = (id) => (get(id) ? { status: "found", ids: [id] } : { status: "unknown" });
  const viewed = createViewing(
    { all: () => entities, get },
    { resolve, mentioned: () => [], named: () => entities.map(({ id }) => id), bare: (id) => id },
  );
  expect((await Array.fromAsync(viewed(outputs, "the cups"))).at(-1).tool).toBe(tool);
});
