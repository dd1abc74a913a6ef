import { expect, test } from "vitest";
import { startRig } from "../../test/support/rig.ts";
import { loadLanguage } from "../app/language.ts";
import { createReferences } from "./references.ts";
import { createSceneContext } from "./scene-context.ts";

test("what a camera sees leaves the embedded model's scene as it was, and is named if the turn names it", async () => {
  const { timeline, world } = (await startRig()).session;
  const language = await loadLanguage("en");
  const references = createReferences(world, language.conversation);
  const told = (text: string, isBrief: boolean) =>
    createSceneContext(
      world,
      references,
      () => language,
      () => true,
      () => isBrief,
    ).describe({ text, startMs: 0, endMs: 0 });
  const before = told("hello", true);

  const looks = { camera: "front", box: [0, 0, 1, 1], inView: true, place: "middle-left", relations: [] };
  const entities = [{ id: "vase-1", kind: "thing", label: "vase", at: "desk", looks }];
  timeline.publish("objects.seen", { entities, inspected: [], simulated: false });

  expect(told("hello", true)).toBe(before);
  expect(told("nice vase", true)).toBe(`${before}\nthe vase.`);
  expect(told("hello", false)).toContain("[vase-1]");
});
