import { describe, expect, onTestFinished, test } from "vitest";
import { createRealClock } from "../../src/core/clock.ts";
import { createTimeline } from "../../src/core/timeline.ts";
import { createLocating } from "../../src/features/gaze/locating/locating.ts";
import { TRACKER } from "../../src/setup/senses.ts";
import { beside, lacksRos, startRos1 } from "./ros/master.ts";
import { startRosbridge } from "./ros/rosbridge.ts";
import { soon } from "./ros/stand-in.ts";

const offset = { x: 0.1, y: 0.05, z: -0.1, pitchDeg: -30 };
/** The scene camera of glasses that face north at (x, 2, 1.6). */
function sceneCamera(x: number) {
  const pose = { x: x - 0.05, y: 2.1, z: 1.5, yawRad: Math.PI / 2, pitchRad: -Math.PI / 6, rollRad: 0 };
  const near = Object.entries(pose).map(([key, value]) => [key, expect.closeTo(value)]);
  return { fix: { via: "mocap", pose: Object.fromEntries(near) } };
}

async function start(mocaps: Record<string, object>) {
  const clock = createRealClock();
  const timeline = createTimeline(clock);
  const ending = new AbortController();
  onTestFinished(() => ending.abort());
  const trackers = Object.entries(mocaps).map(([name, mocap]) =>
    TRACKER.parse({ name, kind: "recording", source: ".", mocap }),
  );
  await createLocating(trackers).start?.({
    clock,
    timeline,
    signal: ending.signal,
    call: undefined as never,
  });
  return {
    timeline,
    located: (name: string) =>
      timeline.between("camera.located", -Infinity, Infinity).findLast(({ data }) => data.camera === name)
        ?.data,
    faults: () => timeline.between("fault", -Infinity, Infinity).map(({ data }) => data.message),
  };
}

test("a module's poses get the offset, and its mistakes a remedy", async () => {
  const { timeline, located, faults } = await start({ glasses: { offset } });
  const rotation: [number, number, number, number] = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  timeline.publish("glasses.moved", { tracker: "glasses", position: [1000, 2000, 1600], rotation });
  timeline.publish("glasses.moved", { tracker: "specs", position: [1, 2, 1.6], rotation });
  expect(located("glasses")).toBeUndefined();
  expect(faults()).toEqual([expect.stringContaining("in metres"), expect.stringContaining("are glasses")]);
  timeline.publish("glasses.moved", { tracker: "glasses", position: [1, 2, 1.6], rotation });
  expect(located("glasses")).toMatchObject(sceneCamera(1));
});

describe.skipIf(lacksRos())("on ROS 1", () => {
  test("tf and a pose topic give the pose on the map, and a frame that tf does not join gives none", async () => {
    const master = await startRos1();
    onTestFinished(master.stop);
    master.python(beside("mocap.py"));
    const ros = master.link.address;
    const { located, faults } = await start({
      glasses: { ros, offset },
      byTopic: { ros, offset, body: "/vrpn/glasses/pose" },
      astray: { ros, body: "glasses", room: "hall" },
    });
    await soon(() => located("glasses")).toMatchObject(sceneCamera(11));
    await soon(() => located("byTopic")).toMatchObject(sceneCamera(11));
    await soon(faults).toContainEqual(
      expect.stringMatching(/^astray .*"world", which tf does not join to "hall"/),
    );
    expect(located("astray")).toBeUndefined();
  });
});

test("through rosbridge, a pose that is only repeated counts as lost", async () => {
  const topics = new Map([["/pose", { type: "geometry_msgs/msg/PoseStamped" }]]);
  const bridge = await startRosbridge({ topics, services: new Map(), actions: new Map() });
  onTestFinished(bridge.close);
  const { located } = await start({ glasses: { ros: bridge.address, body: "/pose", offset } });
  function report(x: number) {
    const header = { frame_id: "map", stamp: { sec: 0, nanosec: 0 } };
    const orientation = { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };
    bridge.publish("/pose", { header, pose: { position: { x, y: 2, z: 1.6 }, orientation } });
    return located("glasses");
  }
  let count = 0;
  await soon(() => report(1 + 1e-6 * count++)).toMatchObject(sceneCamera(1));
  await soon(() => report(1)).toEqual({ camera: "glasses", doubt: "mocapLost" });
});
