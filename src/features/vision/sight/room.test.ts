import { describe, expect, it } from "vitest";
import {
  drawThings,
  lookingAt,
  type Stance,
  type Standing,
  sceneLens,
} from "../../../../test/support/drawn-room.ts";
import type { Detection, Picture } from "../../../contracts/vision.ts";
import { poseFrom } from "../../../setup/senses.ts";
import { DEFAULT_POSE } from "../../../world/optics.ts";
import { apartM } from "./bearings.ts";
import { BLUE, startRoom } from "./test-room.ts";

const LENS = sceneLens(320);
const TABLE = { x: 2, y: 0, z: 0.75 };
const ROBOT = lookingAt({ x: 3.2, y: 0.9, z: 1.3 }, TABLE);
const wearer = (y: number): Stance => lookingAt({ x: 0.8, y, z: 1.5 }, TABLE);
const standing = (label: string, x: number, y: number, paint = BLUE): Standing => {
  return { label, paint, x, y, z: TABLE.z, widthM: 0.09, heightM: 0.11 };
};
/** Alike, so that only their places tell them apart. */
const CUPS = [standing("cup", 2, -0.35), standing("cup", 1.9, 0.05), standing("cup", 2.1, 0.45)];
const [CUP] = CUPS as [Standing];
const posed = (stance: Stance) => poseFrom({ yawDeg: 0, pitchDeg: 0, rollDeg: 0, ...stance });

async function start() {
  const truths = new WeakMap<Picture, Detection[]>();
  const detector = { labels: [], detect: async (picture: Picture) => truths.get(picture) ?? [] };
  const room = await startRoom({ stages: { detector } });
  const { timeline, clock, world } = room;

  /** Gives each thing's id in that camera's view. */
  async function show(camera: string, things: Standing[], eye: Stance, planeM?: number) {
    const { picture, shown } = drawThings(things, eye, LENS);
    truths.set(picture, shown);
    const [mount, pose] =
      camera === "glasses" ? (["person", DEFAULT_POSE] as const) : (["room", posed(eye)] as const);
    timeline.publish("camera.framed", { camera, picture, lens: LENS, mount, pose, planeM });
    await clock.sleep(300);
    const objects = timeline.latest("objects.tracked")?.data.objects ?? [];
    return things.map((thing) => {
      const [left = Number.NaN] = shown.find((one) => one.thing === thing)?.box ?? [];
      return objects.find(({ box }) => Math.abs(box[0] - left) < 2)?.id;
    });
  }

  return {
    ...room,
    show,
    wear(things: Standing[], eye: Stance, { errorM = 0.02, planeM = undefined as number | undefined } = {}) {
      timeline.publish("camera.located", {
        camera: "glasses",
        fix: { via: "mocap", pose: posed(eye), errorM },
      });
      return show("glasses", things, eye, planeM);
    },
    /** Infinity where it has no position. */
    offM(id: string | undefined, thing: Standing): number {
      const position = world.get(id ?? "")?.position;
      return position ? apartM(position, thing) : Infinity;
    },
  };
}

describe("located glasses", () => {
  it("place things on a measured table, and nowhere once the pose has long been stale or poor", async () => {
    const { wear, show, offM, world, clock } = await start();
    const [id] = await wear([CUP], wearer(0), { planeM: TABLE.z });
    expect(offM(id, CUP)).toBeLessThan(0.03);
    await show("glasses", [CUP], wearer(0.3), TABLE.z);
    expect(offM(id, CUP)).toBeLessThan(0.03);
    await clock.sleep(2000);
    await show("glasses", [CUP], wearer(0.1), TABLE.z);
    expect(world.get(id ?? "")).toMatchObject({ position: undefined, towards: undefined });
    await wear([CUP], wearer(0.1), { planeM: TABLE.z, errorM: 0.3 });
    expect(offM(id, CUP)).toBe(Infinity);
  });

  it("place things from several viewpoints, but not one that is carried along", async () => {
    const { wear, offM } = await start();
    const errors = [];
    for (let y = -0.5; y < 0.55; y += 0.1) {
      const carried = { ...standing("bottle", 1.4, y + 0.15), z: 1.1 };
      const [cup, bottle] = await wear([CUP, carried], wearer(y));
      errors.push(offM(cup, CUP));
      expect([bottle, offM(bottle, carried)]).toEqual([expect.any(String), Infinity]);
    }
    expect(errors[0]).toBe(Infinity);
    expect(errors.at(-1)).toBeLessThan(0.1);
    expect(errors.filter((one) => one > 0.1 && one < Infinity)).toEqual([]);
  });

  it.each([
    ["positions", TABLE.z],
    ["only directions", undefined],
  ])("share ids with a camera that has %s, whichever sees first", async (_, planeM) => {
    for (const isRobotFirst of [true, false]) {
      const { wear, show, world, offM } = await start();
      const first = await (isRobotFirst ? show("robot", CUPS, ROBOT, planeM) : wear(CUPS, wearer(0)));
      const second = await (isRobotFirst ? wear(CUPS, wearer(0)) : show("robot", CUPS, ROBOT, planeM));
      expect(second).toEqual(first);
      expect(world.all()).toHaveLength(3);
      expect(Math.max(...CUPS.map((cup, index) => offM(first[index], cup)))).toBeLessThan(0.1);
    }
  });

  it("drop their own copies when a pose comes later", async () => {
    const { wear, show, world } = await start();
    const ids = await show("robot", CUPS, ROBOT, TABLE.z);
    await show("glasses", CUPS, wearer(0));
    expect(world.all()).toHaveLength(6);
    expect(await wear(CUPS, wearer(0))).toEqual(ids);
    expect(world.all()).toHaveLength(3);
  });

  it("tell a look-alike elsewhere from the robot's", async () => {
    const { wear, show, world } = await start();
    const [theirs] = await show("robot", [CUP], ROBOT, TABLE.z);
    expect(await wear(CUPS.slice(2), wearer(0))).not.toEqual([theirs]);
    expect(world.all()).toHaveLength(2);
  });

  it("follow a thing that is moved behind the robot's back, and drop its old place", async () => {
    const { wear, show, world, offM } = await start();
    const [id] = await show("robot", [CUP], ROBOT, TABLE.z);
    await wear([CUP], wearer(0));
    await show("robot", [CUP], { ...ROBOT, yawDeg: 30 }, TABLE.z);
    for (let y = CUP.y; y < 0.5; y += 0.05) await wear([{ ...CUP, y }], wearer(0));
    expect(world.all().map((one) => one.id)).toEqual([id]);
    expect(offM(id, CUP)).toBe(Infinity);
  });

  it("take the map's ids, and leave what it knows alone", async () => {
    const { wear, timeline, world } = await start();
    const { x, y, z } = CUP;
    const mapped = {
      id: "prize",
      kind: "thing",
      label: "tin cup",
      at: "table",
      position: { x, y, z },
    } as const;
    timeline.publish("world.told", { entities: [mapped] });
    expect((await wear(CUPS, wearer(0)))[0]).toBe("prize");
    expect(world.all()).toHaveLength(3);
    expect(world.get("prize")).toEqual(mapped);
  });
});

describe("a shared camera", () => {
  const OTHERS = [
    standing("bottle", 1.6, -0.6),
    standing("bowl", 2.4, -0.7),
    standing("vase", 2.4, 0.1),
    standing("apple", 1.6, 0.4),
    standing("clock", 2.3, 0.8),
    standing("mouse", 1.55, -0.15),
  ];
  const CEILING = lookingAt({ x: 2.9, y: 0, z: 2.2 }, TABLE);

  it("locates glasses by the things that both see, which then tells the look-alikes apart", async () => {
    const { show, all, world } = await start();
    const ids = await show("ceiling", [...OTHERS, ...CUPS], CEILING, TABLE.z);
    expect(await show("glasses", [...OTHERS, ...CUPS], wearer(0.2))).toEqual(ids);
    const fix = all("camera.located")[0]?.fix ?? expect.unreachable();
    expect(fix.via).toBe("camera");
    expect(apartM(fix.pose, wearer(0.2))).toBeLessThan(0.05);
    expect(world.all()).toHaveLength(9);
  });

  it("gives no pose from too few things, or from such things in another order", async () => {
    const swapped = OTHERS.map((thing, index) => ({ ...thing, label: OTHERS.at(index - 1)?.label ?? "" }));
    for (const seen of [OTHERS.slice(0, 4), swapped]) {
      const { show, all } = await start();
      await show("ceiling", OTHERS, CEILING, TABLE.z);
      await show("glasses", seen, wearer(0.2));
      expect(all("camera.located")).toEqual([]);
    }
  });
});
