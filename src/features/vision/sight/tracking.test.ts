import { describe, expect, test } from "vitest";
import type { CameraPose, Detection, Frame, Lens, PixelBox } from "../../../contracts/vision.ts";
import { pointOn, project, rayAlong } from "../../../world/optics.ts";
import { apartM, bearingTo, robotAt, vectorAt } from "./bearings.ts";
import { BLUE, cup, LENS, seeded, startRoom, type Thing } from "./test-room.ts";

const book: Thing = { label: "book", span: [14, -12, 10, 7], paint: BLUE };
const screen = (right: number): Thing => ({ span: [right - 12, -25, 24, 50], paint: [40, 40, 40] });

describe.each(["head", "person"] as const)("a camera on the %s", (mount) => {
  test.each([1, 2, 3, 4, 5, 6])(
    "keeps ids through turns, misses, jitter and label flicker (seed %d)",
    async (seed) => {
      const { show } = await startRoom();
      const random = seeded(seed);
      const things = [
        cup(-4),
        cup(4),
        book,
        cup(-38, BLUE),
        { ...book, span: [45, 5, 9, 9] } satisfies Thing,
      ];
      const spoil = (found: Detection[]): Detection[] =>
        found
          .filter(() => random() > 0.15)
          .map(({ label, score, box }) => ({
            label: random() < 0.1 ? "bowl" : label,
            score,
            box: box.map((value) => value + 3 * (random() - 0.5)) as PixelBox,
          }));
      const ids = things.map(() => new Set<string>());
      let leftDeg = 0;
      for (let frame = 0; frame < 40; frame++) {
        leftDeg = Math.max(-45, Math.min(45, leftDeg + 36 * (random() - 0.5)));
        for (const [i, id] of (await show(things, { mount, leftDeg, spoil })).entries())
          if (id) ids[i]?.add(id);
      }
      expect(ids.slice(0, 3).map(({ size }) => size)).toEqual([1, 1, 1]);
      const all = ids.flatMap((own) => [...own]);
      expect(new Set(all).size).toBe(ids.filter(({ size }) => size > 0).length);
    },
  );

  test("does not swap twins when it turns by the gap between them", async () => {
    const { show } = await startRoom();
    const twins = [cup(-4), cup(4)];
    const ids = await show(twins, { mount, blank: true });
    expect(ids).toEqual(["cup-1", "cup-2"]);
    expect(await show(twins, { mount, blank: true, leftDeg: 8 })).toEqual(ids);
  });

  test("knows what it turns back to, and takes a twin elsewhere for another", async () => {
    const { show, world } = await startRoom();
    const things = [cup(0), cup(-90)];
    for (const leftDeg of [0, 15, 30, 45, 60, 75]) await show(things, { mount, leftDeg });
    expect(await show(things, { mount, leftDeg: 90 })).toEqual([undefined, "cup-2"]);
    expect(world.get("cup-1")?.looks?.inView).toBe(false);
    for (const leftDeg of [75, 60, 45, 30, 15]) await show(things, { mount, leftDeg });
    expect(await show(things, { mount })).toEqual(["cup-1", undefined]);
  });
});

test("twins keep their ids behind something that passes", async () => {
  const { show } = await startRoom();
  const twins = [cup(-4), cup(4)];
  await show(twins);
  for (const right of [-20, -10, 0, 0, 0, 0, 0, 10]) await show([...twins, screen(right)]);
  expect(await show(twins)).toEqual(["cup-1", "cup-2"]);
});

test("a thing that is moved while hidden is the same thing, unless it looks different", async () => {
  const { show } = await startRoom();
  await show([cup(-20)]);
  await show([]);
  expect(await show([cup(20)])).toEqual(["cup-1"]);
  expect(await show([cup(-5, BLUE)])).toEqual(["cup-2"]);
});

test("a thing that the detector misses stays in view for as long as its pixels do", async () => {
  const { show } = await startRoom();
  await show([cup(0)], { mount: "person" });
  expect(await show([cup(0)], { mount: "person", leftDeg: 9, spoil: () => [] })).toEqual(["cup-1"]);
});

test("the World hears of nothing seen once and weakly, and drops what was false or is long gone", async () => {
  const { show, world, all } = await startRoom();
  const ghost = { ...book, score: 0.6 };
  await show([cup(0), ghost]);
  await show([cup(0)]);
  expect(world.all().map(({ id }) => id)).toEqual(["cup-1"]);
  for (let frame = 0; frame < 2; frame++) await show([cup(0), ghost]);
  for (let frame = 0; frame < 20; frame++) await show([]);
  expect(all("world.dropped")).toEqual([{ ids: ["book-1"] }]);
  expect(world.get("cup-1")?.looks?.inView).toBe(false);
  for (let frame = 0; frame < 290; frame++) await show([]);
  expect(world.all()).toEqual([]);
});

test("the robot's state is taken between its reports, but not across a rest", async () => {
  const { timeline } = await startRoom();
  for (const [at, panRad] of [
    [0, 0],
    [5000, 0.2],
    [5100, 0.4],
  ] as const) {
    timeline.publish(
      "robot.moved",
      { pose: { x: 0, y: 0, yawRad: 0 }, head: { panRad, tiltRad: 0 }, gripper: { x: 0, y: 0, z: 0 } },
      { at },
    );
  }
  expect(robotAt(timeline, 4000)?.head.panRad).toBe(0);
  expect(robotAt(timeline, 5025)?.head.panRad).toBeCloseTo(0.25);
});

describe("positions", () => {
  const lens: Lens = { ...LENS, distortion: [-0.3, 0.1] };
  const CUP = { x: 1, y: 0.3, z: 0.7 };
  const east: CameraPose = { x: 0, y: 0, z: 1.3, yawRad: 0, pitchRad: -0.5, rollRad: 0 };
  const west: CameraPose = { ...east, x: 2, yawRad: Math.PI };

  /** A frame that shows an upright cylinder, 8 cm across and 10 cm tall. */
  function showing(pose: CameraPose, foot = CUP) {
    const rim = Array.from({ length: 64 }, (_, i) => ({
      x: foot.x + 0.04 * Math.cos(i),
      y: foot.y + 0.04 * Math.sin(i),
      z: foot.z + 0.1 * (i % 2),
    }));
    const pixels = rim.map((point) => project(lens, vectorAt(bearingTo(pose, point))));
    const [xs, ys] = [pixels.map(([x]) => x), pixels.map(([, y]) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    const box: PixelBox = [x, y, Math.max(...xs) - x, Math.max(...ys) - y];
    return { lens, pose, planeM: 0.7, blank: true, spoil: () => [{ label: "cup", score: 0.95, box }] };
  }

  test("come from the plane, through the lens's distortion, with a size", async () => {
    const { show, world, all } = await startRoom();
    await show([], showing(east));
    expect(apartM(world.get("cup-1")?.position ?? east, CUP)).toBeLessThan(0.02);
    expect(all("objects.tracked")[0]?.objects[0]?.sizeM?.[0]).toBeCloseTo(0.09, 1);
  });

  test("come from depth, whose holes are ignored", async () => {
    const { show, world } = await startRoom();
    const metres = new Float32Array(48 * 36).map((_, i) => [1.5, 0, 1.5, Number.NaN, 1.5][i % 5] as number);
    const depth: Frame["depth"] = { width: 48, height: 36, metres };
    await show([{ ...cup(0), span: [17, -4, 6, 8] }], { depth });
    const { x, y, z } = world.get("cup-1")?.position ?? east;
    expect([x, y, z]).toEqual([
      expect.closeTo(1.5),
      expect.closeTo(-1.5 * Math.tan(Math.PI / 9)),
      expect.closeTo(1.2),
    ]);
  });

  test("give way to a line of sight, and to nothing for glasses", async () => {
    const { show, world } = await startRoom();
    await show([{ ...cup(0), span: [-3, -4, 6, 8] }], { mount: "head", leftDeg: 10 });
    const ahead = pointOn(rayAlong({ ...east, z: 1.2, pitchRad: 0 }, [0, 0, 1]), 2);
    expect(apartM(world.get("cup-1")?.towards ?? east, ahead)).toBeLessThan(0.01);
    await show([book], { camera: "glasses", mount: "person" });
    expect(world.get("book-1")).toMatchObject({ position: undefined, towards: undefined });
  });

  test("make one thing of what two cameras see in one place, and two of what they do not", async () => {
    const { show, world } = await startRoom();
    await show([], showing(east));
    await show([], { ...showing(west), camera: "west" });
    expect(world.all()).toHaveLength(1);
    await show([], { ...showing(west, { ...CUP, y: -0.3 }), camera: "third" });
    expect(world.all()).toHaveLength(2);
  });
});

test("without positions, two cameras share an id only where label and colour leave no doubt", async () => {
  const { show } = await startRoom();
  await show([cup(-20), cup(-10), cup(5, BLUE)]);
  expect(await show([cup(0), cup(-15, BLUE)], { camera: "glasses", mount: "person" })).toEqual([
    "cup-4",
    "cup-3",
  ]);
});
