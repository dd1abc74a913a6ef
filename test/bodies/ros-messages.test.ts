import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { MessageReader } from "@foxglove/rosmsg-serialization";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { BATTERY, GRID, plain, RAW_IMAGE } from "../../src/bodies/ros/messages.ts";
import { floorMapOf } from "../../src/bodies/ros/news.ts";
import { cameraPoseOf, depthOf, pictureOf } from "../../src/bodies/ros/pictures.ts";
import { createDefinitions, layoutOf } from "../../src/bodies/ros1/definitions.ts";
import { encoderOf } from "../../src/bodies/ros1/encode.ts";
import { masterUrl, ROS1 } from "../../src/bodies/ros1/settings.ts";
import { encodeHeader, framed, readerOf } from "../../src/bodies/ros1/tcpros.ts";
import { bridgeUrl, ROS2 } from "../../src/bodies/ros2/settings.ts";
import { rotated, rotationOf, type Vec3 } from "../../src/math/space.ts";
import { turnToRoom } from "../../src/world/optics.ts";

const SEEDED = { seed: 8, numRuns: 200 };
const header = { stamp: { sec: 1, nanosec: 0 }, frame_id: "" };
const place = (x: number, y: number) => ({
  position: { x, y, z: 0 },
  orientation: { x: 0, y: 0, z: 0, w: 1 },
});
const image = (encoding: string, step: number, data: Uint8Array, is_bigendian = 0) =>
  RAW_IMAGE.parse({ header, width: 2, height: 1, encoding, step, data, is_bigendian });

test("an address may leave out its scheme and its port, and may not hold a password", () => {
  expect(["robot.local", "10.0.0.7:91", "wss://lab.example/ros"].map((one) => bridgeUrl(one)?.href)).toEqual([
    "ws://robot.local:9090/",
    "ws://10.0.0.7:91/",
    "wss://lab.example/ros",
  ]);
  expect(masterUrl("robot")?.href).toBe("http://robot:11311/");
  for (const address of ["http://robot", "ws://me:secret@robot", "two words", ""])
    expect(ROS2.safeParse({ kind: "ros2", address }).error?.message).toContain("where rosbridge listens");
});

test.each([
  [{ topic: "/cmd_vel" }, "pass by the limits"],
  [{ topic: "/{name}", args: { name: { type: "text" } } }, "whole ROS name"],
  [{ topic: "/a", service: "/b" }, "one of topic, service and action"],
  [{ topic: "/a", with: { data: "{hz}" } }, "{hz} is not an argument"],
  [{ topic: "/a", args: { hz: { type: "number" } } }, "needs a min and a max"],
  [{ action: "/a", stop: {} }, "ends by itself"],
])("the tool %j is refused", (tool, why) => {
  const tools = [{ name: "beep", description: "Beep", ...tool }];
  expect(ROS1.safeParse({ kind: "ros1", tools }).error?.message).toContain(why);
});

test("a type is found in the settings, on the package path or among ours", async () => {
  const folder = mkdtempSync(join(tmpdir(), "rapport-types-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "lab", "action"), { recursive: true });
  writeFileSync(
    join(folder, "lab", "action", "Lift.action"),
    "# How high.\r\nHeight[2] to\r\n---\r\nbool done\r\n---\r\n",
  );
  const { message } = createDefinitions(
    { "lab/Height": "int8 cm\nduration within", "lab/Loop": "Loop again" },
    folder,
  );
  const definition = await message("lab/LiftActionGoal");
  const encode = encoderOf(definition);
  const bytes = encode({ goal: { to: [{ cm: -3, within: { secs: 2 } }, {}] } });
  expect(plain(new MessageReader(definition.layout).readMessage(bytes))).toMatchObject({
    goal: { to: [{ cm: -3, within: { sec: 2, nsec: 0 } }, { cm: 0 }] },
  });
  expect(() => encode({ goal: { to: [{ cm: 200 }, {}] } })).toThrow(
    "goal.to.cm of lab/LiftActionGoal must be of the type int8",
  );
  expect(() => encode({ goal: { to: [{}] } })).toThrow("a list of 2");
  expect(() => encode({ goal: { to: [{ within: 2 }, {}] } })).toThrow("sec and nanosec");
  await expect(message("lab/Loop")).rejects.toThrow("made of itself");
  // As the code that ROS generates from control_msgs has it.
  expect((await message("control_msgs/FollowJointTrajectoryActionGoal")).md5).toBe(
    "cff5c1d533bf2f82dd0138d57f4304bb",
  );
});

test("a publisher's definition may name nothing but words", () => {
  expect(() => layoutOf(`int8 a\n${"=".repeat(80)}\nMSG: lab/A;B\nint8 b`)).toThrow("not a word");
});

test("a TCPROS stream is read however it is cut, and noise ends in a header or a plain error", async () => {
  const stream = Buffer.concat([encodeHeader({ topic: "/a", text: "b=c\nü" }), framed(Buffer.of(1, 2, 3))]);
  await fc.assert(
    fc.asyncProperty(fc.nat(stream.length), fc.uint8Array({ max: 62 }), async (cut, noise) => {
      const reader = readerOf(Readable.from([stream.subarray(0, cut), stream.subarray(cut)]));
      expect([await reader.header(), await reader.frame()]).toEqual([
        { topic: "/a", text: "b=c\nü" },
        Buffer.of(1, 2, 3),
      ]);
      for (const bytes of [framed(noise), Buffer.from(noise)])
        await readerOf(Readable.from([bytes]))
          .header()
          .catch(({ message }) =>
            expect(message).toMatch(/^(its header is not|it closed|it sent a message of)/),
          );
    }),
    SEEDED,
  );
});

test("a camera's pose turns its view as tf does", async () => {
  const angle = fc.double({ min: -1.5, max: 1.5, noNaN: true });
  await fc.assert(
    fc.property(angle, angle, angle, (roll, pitch, yaw) => {
      const rotation = rotationOf([roll, pitch, yaw]);
      const { x, y, z } = turnToRoom(
        cameraPoseOf({ position: [0, 0, 0], rotation }, "camera_link"),
        [1, 2, 3],
      );
      expect([x, y, z]).toEqual(
        rotated(rotation, [3, -1, -2] as Vec3).map((part) => expect.closeTo(part, 6)),
      );
    }),
    SEEDED,
  );
});

test("pictures and depth are read in each encoding, and a short one is refused", async () => {
  expect((await pictureOf(image("mono8", 2, Uint8Array.of(7, 9)))).rgb).toEqual(
    Uint8Array.of(7, 7, 7, 9, 9, 9),
  );
  expect([...depthOf(image("16UC1", 4, Uint8Array.of(1, 244, 0, 0), 1)).metres]).toEqual([0.5, 0]);
  expect([
    ...depthOf(image("32FC1", 8, new Uint8Array(Float32Array.of(1.5, Number.NaN).buffer))).metres,
  ]).toEqual([1.5, 0]);
  await expect(pictureOf(image("rgb8", 6, Uint8Array.of(1)))).rejects.toThrow("1 bytes for 2 by 1");
  await expect(pictureOf(image("yuv422", 4, new Uint8Array(4)))).rejects.toThrow("/compressed");
});

test("a large map is made coarser, and keeps a wall one cell thick", () => {
  const data = new Int8Array(1024 * 2).fill(100, 701, 702);
  const map = floorMapOf(
    "/map",
    GRID.parse({ info: { width: 1024, height: 2, resolution: 0.05, origin: place(1, 2) }, data }),
  );
  expect(map).toMatchObject({ width: 512, height: 1, metresPerCell: 0.1 });
  expect(map?.cells.flatMap((cell, index) => (cell ? index : []))).toEqual([350]);
});

test("a battery that is not measured has no level, and an event holds only what JSON can", () => {
  for (const percentage of [null, Number.NaN])
    expect(BATTERY.parse({ percentage, power_supply_status: 0 }).percentage).toBeUndefined();
  expect(plain({ a: 2n, b: Float32Array.of(Number.NaN), c: new Uint8Array(9000) })).toEqual({
    a: 2,
    b: [null],
    c: { length: 9000 },
  });
});
