import { expect, it } from "vitest";
import { readHome, startRig } from "./test-rig.ts";
import { WORLD } from "./world-file.ts";

const TABLE = { id: "table", x: 4, y: 4.5 };
const SCREEN = { id: "screen", x: 4, y: 3, widthM: 2, depthM: 0.3, faces: "south" };

/** The robot stands at (4, 2) facing north, and has not been told of the keys on the table. */
async function startFacingKeys(changes: object = {}) {
  const rig = await startRig(
    WORLD.parse({
      floor: { widthM: 8, depthM: 9 },
      robot: { x: 4, y: 2, faces: "north" },
      places: [TABLE],
      objects: [{ id: "keys", label: "keys", at: "table", known: false }],
      ...changes,
    }),
  );
  function view(): { keys: boolean; inspected: boolean } {
    const { entities = [], inspected = [] } = rig.all("objects.seen").at(-1) ?? {};
    return { keys: entities.some(({ id }) => id === "keys"), inspected: inspected.includes("table") };
  }
  return { ...rig, view };
}

it.each([
  ["straight ahead", {}, true],
  ["beyond low furniture", { places: [TABLE, { ...SCREEN, heightM: 0.7 }] }, true],
  ["beyond tall furniture", { places: [TABLE, { ...SCREEN, heightM: 1.8 }] }, false],
  ["beyond a wall", { walls: [{ from: [3, 3], to: [5, 3] }] }, false],
  ["too far off", { places: [{ ...TABLE, y: 8 }] }, false],
  ["to the side", { robot: { x: 4, y: 2, faces: "east" } }, false],
  ["on a shelf that faces away", { places: [{ ...TABLE, heightM: 1.8, faces: "north" }] }, false],
  ["behind a closed door", { places: [{ ...TABLE, form: "container", state: "closed" }] }, false],
])("sees a thing %s: %j gives %s", async (_, changes, seen) => {
  const { view } = await startFacingKeys(changes);
  expect(view()).toEqual({ keys: seen, inspected: seen });
});

it("does not call a place inspected when only part of it shows", async () => {
  const { view } = await startFacingKeys({ walls: [{ from: [4.2, 3.5], to: [6, 3.5] }] });
  expect(view()).toEqual({ keys: true, inspected: false });
});

it("sees where the head points, not the base", async () => {
  const { run, view } = await startFacingKeys({ robot: { x: 4, y: 2, faces: "east" } });
  await run("look_at", { target: "table" });
  expect(view().keys).toBe(true);
  await run("turn_head", { direction: "right" });
  expect(view().keys).toBe(false);
});

it("sees into a container only while it is open, and reports its state", async () => {
  const { run, view, all } = await startFacingKeys({
    places: [{ ...TABLE, form: "container", state: "closed" }],
  });
  for (const [action, state] of [
    ["open", "open"],
    ["close", "closed"],
  ]) {
    await run("operate", { action, object: "table" });
    expect(view()).toEqual({ keys: state === "open", inspected: state === "open" });
    expect(all("objects.seen").at(-1)?.entities).toContainEqual(
      expect.objectContaining({ id: "table", state }),
    );
  }
});

it("gives no hint of a thing until it is seen", async () => {
  const { run, all, clock } = await startRig(await readHome());
  for (const [tool, gap] of Object.entries({
    go: "target",
    look_at: "target",
    point: "target",
    pick: "object",
  })) {
    expect(await run(tool, { [gap]: "keys" })).toEqual({
      status: "failed",
      reason: "I haven't seen the keys anywhere.",
    });
  }
  expect(clock.now()).toBe(0);
  expect(JSON.stringify([all("world.told"), all("objects.seen")])).not.toContain("keys");
  await run("go", { target: "nightstand" });
  expect((await run("pick", { object: "keys" })).status).toBe("succeeded");
});

it("inspects each open place in the home by going there, wherever the head was turned", async () => {
  const home = await readHome();
  const { run, all } = await startRig(home);
  for (const { id } of home.places.filter(({ state }) => state !== "closed")) {
    await Promise.all([
      run("go", { target: id }),
      run("turn_head", { direction: "up" }).then(() => run("nod")),
    ]);
    expect(all("objects.seen").at(-1)?.inspected).toContain(id);
  }
  const sightings = all("objects.seen").map((sighting) => JSON.stringify(sighting));
  expect(sightings.filter((sighting, index) => sighting === sightings[index - 1])).toEqual([]);
});
