import { expect, it } from "vitest";
import { readHome, startRig } from "./test-rig.ts";
import { WORLD } from "./world-file.ts";
import { MAX_OBJECTS, MAX_PLACES } from "./world-spec.ts";

const cup = { id: "cup", label: "cup", at: "table" };
const floor = { widthM: 8, depthM: 6 };
const table = { id: "table", x: 4, y: 5 };

it.each([
  [{ places: ["table"], objects: [{ ...cup, at: "tabel" }] }, "objects.0.at", 'Did you mean "table"?'],
  [{ places: ["table"], objects: [cup, cup] }, "objects.1.id", "used twice"],
  [{ places: ["table", "person"] }, "places.1.id", "in every world"],
  [{ objects: ["a", "b"].map((id) => ({ id, label: id, at: "robot" })) }, "objects.1.at", "one gripper"],
  [{ objects: [{ ...cup, at: "person", fixed: true }] }, "objects.0.at", "cannot be held"],
  [{ places: [table] }, "places.0.x", "needs a floor"],
  [{ floor, places: ["table"] }, "places.0", "no position"],
  [{ floor, places: [{ ...table, x: 9 }] }, "places.0", "off the 8 by 6 m floor"],
  [{ floor, walls: [{ from: [0, 0], to: [1, 1] }] }, "walls.0", "slanted"],
  [{ floor, places: [table], walls: [{ from: [0, 3], to: [7.6, 3] }] }, "places.0", 'cannot get to "table"'],
  [{ floor, places: [table], robot: { x: 4, y: 5 } }, "robot", "no room"],
  [{ floor: { widthM: 1e9, depthM: 6 } }, "floor.widthM", "40"],
  [{ version: 2 }, "version", "1"],
])("refuses %j at %s", (world, path, words) => {
  const issues = WORLD.safeParse(world).error?.issues.map((issue) => [issue.path.join("."), issue.message]);
  expect(issues).toEqual([[path, expect.stringContaining(words)]]);
});

it.each([0, 1, 2, 4, 5, 13, 37, MAX_PLACES])("lays out %i places so that all can be reached", (count) => {
  const places = Array.from({ length: count }, (_, index) => `place-${index}`);
  expect(WORLD.safeParse({ places }).error).toBeUndefined();
});

it("fetches from the fullest place that a world may have", async () => {
  const objects = Array.from({ length: MAX_OBJECTS }, (_, index) => ({ ...cup, id: `cup-${index}` }));
  const { run } = await startRig(WORLD.parse({ places: ["table"], objects }));
  expect((await run("hand_over", { object: "cup-499" })).status).toBe("succeeded");
});

it("keeps a place's name as its id, and makes its label and preposition from it", async () => {
  const { all } = await startRig(WORLD.parse({ places: ["Shelf_2", "living-room", "kitchen table"] }));
  expect(all("world.told")[0]?.entities.map(({ id, label, form }) => [id, label, form])).toEqual([
    ["Shelf_2", "Shelf 2", undefined],
    ["living-room", "living room", "container"],
    ["kitchen table", "kitchen table", undefined],
    ["person", "person", undefined],
  ]);
});

it("puts each of the home's two cups a trip of 6 to 10 simulated seconds away", async () => {
  const home = await readHome();
  const cups = home.objects.filter(({ label }) => label === "cup");
  expect(cups.map(({ id, at }) => [id, at])).toEqual([
    ["red-cup", "table"],
    ["blue-cup", "shelf"],
  ]);
  for (const { id } of cups) {
    const { run, all } = await startRig(home);
    await run("hand_over", { object: id });
    const trips = all("run.ended").filter(({ tool }) => tool === "go");
    expect(trips.map(({ startMs, endMs }) => Math.abs(endMs - startMs - 8000) <= 2000)).toEqual([true, true]);
  }
});
