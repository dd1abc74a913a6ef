import { describe, expect, test } from "vitest";
import { nameKey } from "../../../contracts/people.ts";
import type { TaughtView, ThingsStore } from "../../../contracts/sight.ts";
import type {
  AppearanceModel,
  Detection,
  PixelBox,
  PixelPoint,
  Segmenter,
} from "../../../contracts/vision.ts";
import { createTimeline } from "../../../core/timeline.ts";
import { centreOf } from "../../../world/boxes.ts";
import { coloursOf, swatchOf } from "./swatch.ts";
import { BLUE, cup, draw, startRoom, type Thing } from "./test-room.ts";
import { watch } from "./watch.ts";

const table: Thing = { label: "dining table", span: [-25, 5, 50, 15], paint: [130, 80, 40] };
const person: Thing = { label: "person", span: [-14, -22, 28, 45], paint: [40, 150, 60] };
const keys = (right: number): Thing => ({ span: [right - 4, 2, 8, 8], paint: [230, 210, 20] });

describe("watching", () => {
  test("tells the World once what is where, and leaves people out of it", async () => {
    const { show, world, all } = await startRoom();
    const things = [{ ...person, span: [15, -22, 12, 25] } satisfies Thing, table, cup(0)];
    for (let frame = 0; frame < 3; frame++) await show(things);
    expect(all("objects.seen")).toMatchObject([{ simulated: false, inspected: [] }]);
    expect(world.all()).toMatchObject([
      { id: "dining-table-1", kind: "place", aliases: ["desk", "table"] },
      {
        id: "cup-1",
        kind: "thing",
        colour: "red",
        aliases: ["glass"],
        at: "dining-table-1",
        looks: { camera: "eye", inView: true },
      },
    ]);
    expect(
      all("objects.tracked")
        .at(-1)
        ?.objects.map(({ id }) => id),
    ).toContain("person-1");
  });

  test("spares the detector a still picture, and publishes it with each capture time", async () => {
    const { frameOf, timeline, clock, detected } = await startRoom();
    await clock.sleep(1000);
    for (const things of [[cup(0)], [cup(0)], [cup(0, BLUE)]]) {
      timeline.publish("camera.framed", frameOf(things).frame, { at: clock.now() - 30 });
      await clock.sleep(200);
    }
    expect(detected).toHaveLength(2);
    expect(timeline.between("objects.tracked", 0, Infinity).map(({ at }) => at)).toEqual([970, 1170, 1370]);
  });

  test("waits for idleGate, and then takes only the latest frame", async () => {
    const idleGate = Promise.withResolvers<void>();
    const { show, detected, all, clock } = await startRoom({ idleGate: { wait: () => idleGate.promise } });
    for (const things of [[cup(0)], [cup(9)], [table]]) await show(things);
    expect(detected).toEqual([]);
    idleGate.resolve();
    await clock.sleep(1000);
    expect(all("objects.tracked")).toMatchObject([{ objects: [{ label: "dining table" }] }]);
  });

  test("gives the glasses most of the time, and starves no camera", async () => {
    const { frameOf, clock, signal } = await startRoom();
    const timeline = createTimeline(clock);
    const taken: string[] = [];
    void watch({ timeline, clock, signal }, { wait: async () => {} }, ({ data }) => {
      taken.push(data.camera);
      return clock.sleep(200, signal);
    });
    const frames = (["room", "base", "person"] as const).map(
      (mount) => frameOf([], { camera: mount, mount }).frame,
    );
    for (let step = 0; step < 80; step++) {
      for (const frame of frames) timeline.publish("camera.framed", frame);
      await clock.sleep(100);
    }
    const count = (name: string): number => taken.filter((camera) => camera === name).length;
    expect(count("person")).toBeGreaterThan(1.8 * count("room"));
    expect(Math.min(count("room"), count("base"))).toBeGreaterThan(5);
  });

  test("loads nothing before a frame, and a failure to load is one fault", async () => {
    let loads = 0;
    const { show, clock, all } = await startRoom({
      vision: async () => {
        loads++;
        throw new Error("no model");
      },
    });
    await clock.sleep(5000);
    expect(loads).toBe(0);
    for (let frame = 0; frame < 30; frame++) await show([]);
    expect(all("fault")).toEqual([{ part: "objects", message: "no model" }]);
  });

  test("takes no id that the World already has, and marks what a lost camera saw", async () => {
    const { show, timeline, world } = await startRoom();
    timeline.publish("world.told", { entities: [{ id: "cup-1", kind: "thing", label: "cup" }] });
    expect(await show([cup(0)])).toEqual(["cup-2"]);
    timeline.publish("cameras.changed", { cameras: [{ camera: "eye", mount: "room", status: "lost" }] });
    expect(world.get("cup-2")?.looks?.inView).toBe(false);
  });
});

test("a look on request agrees with the live ids, and does not wait for idleGate", async () => {
  let isBusy = false;
  const { show, sight, frameOf, clock, signal } = await startRoom({
    idleGate: { wait: () => new Promise((resolve) => isBusy || resolve()) },
  });
  await show([cup(-10), cup(10)]);
  isBusy = true;
  const { objects, caption } = await sight.inspect(frameOf([cup(10)]).frame, clock.now(), signal);
  expect({ ids: objects.map(({ id }) => id), caption }).toEqual({ ids: ["cup-2"], caption: "1 things" });
});

test("a look that is cancelled ends at once, though its model is still loading", async () => {
  const { sight, frameOf } = await startRoom({ vision: () => new Promise(() => {}) });
  const cancel = new AbortController();
  const look = sight.inspect(frameOf([]).frame, 0, cancel.signal);
  cancel.abort("cancelled");
  await expect(look).rejects.toBe("cancelled");
});

test("what a search finds joins the World under its name, and is followed without the detector", async () => {
  const boxes = draw([keys(-15), cup(10)]).shown.map(({ box }) => box);
  const find = async (...[, , name]: unknown[]) => [
    { label: "x", score: 0.3, box: boxes[name === "keys" ? 0 : 1] as PixelBox },
  ];
  const { show, sight, frameOf, clock, signal, world } = await startRoom({
    stages: { finder: async () => ({ find }) },
  });
  const things = [keys(-15), cup(10)];
  await show(things);
  const search = (name: string) => sight.search(frameOf(things).frame, clock.now() - 1, name, signal);
  expect(await search("my keys")).toMatchObject([{ id: "keys-1", label: "keys", colour: "yellow" }]);
  expect(await search("beaker")).toMatchObject([{ id: "cup-1", label: "cup" }]);
  expect(world.get("cup-1")?.aliases).toContain("beaker");
  expect(await show(things, { leftDeg: 6 })).toEqual(["keys-1", "cup-1"]);
  await expect(search(" ? ")).rejects.toThrow(/must have a letter/);
});

test("a doubtful find stays a guess, until a better look confirms or drops it", async () => {
  const things = [keys(-15), cup(10)];
  const [onKeys, onCup] = draw(things).shown.map(({ box }) => box) as [PixelBox, PixelBox];
  let found: Detection[] = [];
  const { sight, frameOf, clock, signal, world } = await startRoom({
    stages: { finder: async () => ({ find: async () => found }) },
  });
  async function search(...answers: [score: number, box: PixelBox][]) {
    found = answers.map(([score, box]) => ({ label: "keys", score, box }));
    await sight.search(frameOf(things).frame, clock.now(), "keys", signal);
    return world.all().map(({ label, aliases, looks }) => [label, aliases?.includes("keys"), looks?.guess]);
  }
  const plainCup = ["cup", false, undefined];
  expect(await search([0.6, onCup])).toEqual([["cup", true, "keys"]]);
  expect(await search([0.6, onKeys])).toEqual([plainCup, ["keys", false, "keys"]]);
  expect(await search()).toEqual([plainCup]);
  expect(await search([0.95, onKeys])).toEqual([plainCup, ["keys", false, undefined]]);
});

test("the slow segmenter serves a close look, and once a still view in which gaze meets overlapping boxes", async () => {
  let runs = 0;
  const segment: Segmenter["segment"] = async (_, detections) => {
    runs++;
    return detections.map((one) => ({
      ...one,
      mask: { box: one.box, columns: 1, rows: 1, cells: Float32Array.of(1) },
    }));
  };
  const { show, sight, frameOf, clock, signal, timeline } = await startRoom({
    stages: { fineSegmenter: async () => ({ segment }) },
  });
  const things = [person, cup(0)];
  const { picture, shown } = draw(things);
  async function lookAt([x, y]: PixelPoint, turnsDeg: number[]) {
    timeline.publish("gaze.pointed", { camera: "eye", point: [x / picture.width, y / picture.height] });
    for (const leftDeg of turnsDeg) await show(things, { leftDeg });
    return [runs, timeline.latest("objects.tracked")?.data.objects.every(({ mask }) => mask.rows === 1)];
  }
  const [behind, front] = shown.map(({ box }) => box) as [PixelBox, PixelBox];
  expect(await lookAt([behind[0] + 2, behind[1] + 2], [0, 0, 0])).toEqual([0, false]);
  expect(await lookAt(centreOf(front), [1, -1, 1, -1])).toEqual([0, false]);
  expect(await lookAt(centreOf(front), [0, 0, 0, 0])).toEqual([1, true]);
  await sight.inspect(frameOf(things).frame, clock.now(), signal);
  expect(runs).toBe(2);
});

describe("teaching", () => {
  /** A model that knows things by their colour, and a store that outlasts a session. */
  function memory() {
    let views: TaughtView[] = [];
    const state = { embedded: 0, regions: [] as PixelBox[] };
    const store: ThingsStore = {
      add: async (name, _, embeddings) =>
        void views.push(...embeddings.map((embedding) => ({ name, embedding }))),
      names: async () => [...new Set(views.map(({ name }) => name))],
      viewsFor: async () => views,
      async forget(name) {
        const before = views.length;
        views = views.filter((view) => nameKey(view.name) !== nameKey(name));
        return views.length < before;
      },
    };
    const model: AppearanceModel = {
      id: "colours",
      sameThing: 0.95,
      async embed(picture, boxes) {
        state.embedded += boxes.length;
        return boxes.map((box) => coloursOf(swatchOf(picture, box)));
      },
      regions: async () => state.regions,
    };
    return Object.assign(state, { options: { store, appearance: async () => model } });
  }

  test("a taught thing is known in the next session, at little cost, until it is forgotten", async () => {
    const kept = memory();
    const first = await startRoom(kept.options);
    const shown = first.frameOf([table, cup(-22), cup(2, BLUE)]).frame;
    expect(await first.sight.teach(shown, 0, "my  favourite", undefined, first.signal)).toMatchObject({
      colour: "blue",
      name: "my favourite",
    });

    const { show, world, sight } = await startRoom(kept.options);
    kept.embedded = 0;
    for (let frame = 0; frame < 20; frame++) await show([cup(-10), cup(15, BLUE)]);
    expect(world.all().map(({ aliases }) => aliases)).toEqual([
      ["glass"],
      ["my favourite", "favourite", "glass"],
    ]);
    expect(kept.embedded).toBe(2);
    expect([await sight.forget("the Favourite"), await sight.forget("the Favourite")]).toEqual([true, false]);
    expect(world.get("cup-2")?.aliases).toEqual(["glass"]);
  });

  test("a thing with no label is learnt from the hand that holds it, and found elsewhere", async () => {
    const kept = memory();
    const { sight, frameOf, signal, world } = await startRoom(kept.options);
    const held = frameOf([person, keys(3)]);
    kept.regions = held.shown.map(({ box }) => box);
    expect(await sight.teach(held.frame, 0, "my keys", undefined, signal)).toMatchObject({
      id: "keys-1",
      colour: "yellow",
    });
    const left = frameOf([{ ...cup(5, BLUE), label: undefined }, keys(-20)]);
    kept.regions = left.shown.map(({ box }) => box);
    expect(await sight.search(left.frame, 1, "the keys", signal)).toMatchObject([
      { id: "keys-1", name: "my keys", place: "middle-left" },
    ]);
    await sight.forget("my keys");
    expect(world.get("keys-1")).toBeUndefined();
  });

  test("a person is never taught, whole, by their head or by their id", async () => {
    const kept = memory();
    const { sight, frameOf, signal } = await startRoom(kept.options);
    const { frame, shown } = frameOf([
      person,
      { span: [-6, -20, 12, 10], paint: [30, 30, 30] },
      { span: [-6, -8, 12, 12], paint: [95, 60, 45] },
    ]);
    kept.regions = shown.map(({ box }) => box);
    for (const id of [undefined, "person-1", "cup-9"])
      expect(await sight.teach(frame, 0, "friend", id, signal)).toBeUndefined();
    expect(await sight.taughtNames()).toEqual([]);
  });

  test("watching goes on when the appearance model cannot load", async () => {
    const { options } = memory();
    await options.store.add("keys", "colours", [new Float32Array(64)]);
    const { show, all } = await startRoom({ store: options.store });
    for (let frame = 0; frame < 10; frame++) expect(await show([cup(0)])).toEqual(["cup-1"]);
    expect(all("fault")).toMatchObject([{ message: expect.stringContaining("no appearance model") }]);
  });
});
