import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadLanguage } from "../src/app/language.ts";
import { reportCamera } from "../src/contracts/rosters.ts";
import type { Detection, Picture } from "../src/contracts/vision.ts";
import { after } from "../src/core/clock.ts";
import type { Part } from "../src/core/part.ts";
import { createLocating } from "../src/features/gaze/locating/locating.ts";
import { robotAt } from "../src/features/vision/sight/bearings.ts";
import { createSight } from "../src/features/vision/sight/sight.ts";
import { bearing, distance, wrapAngle } from "../src/math/geometry.ts";
import { createSenses, TRACKER } from "../src/setup/senses.ts";
import { DEFAULT_POSE, idealLens } from "../src/world/optics.ts";
import { passing } from "../src/world/sight-lines.ts";
import { drawMarkers, drawThings, lookingAt, type Standing, viewFrom } from "./support/drawn-room.ts";
import { startRig } from "./support/rig.ts";
import { lacksFfmpeg } from "./support/senses.ts";

const { vision: words } = await loadLanguage();
const DEGREE = Math.PI / 180;
const vase = (x: number, y: number, z: number): Standing => {
  return { label: "vase", paint: [200, 30, 30], x, y, z, widthM: 0.12, heightM: 0.2 };
};

/** Whatever is red is one vase. */
async function detect({ width, rgb }: Picture): Promise<Detection[]> {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (let at = 0; at < rgb.length / 3; at++) {
    if ((rgb[3 * at] ?? 0) - (rgb[3 * at + 1] ?? 0) < 90) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
  }
  return right > 0 ? [{ label: "vase", score: 0.95, box: [left, top, right - left, bottom - top] }] : [];
}

const seeing = () =>
  createSight({
    vision: async () => ({
      detector: { labels: [], detect },
      captioner: { caption: async () => "" },
      finder: async () => ({ find: async () => [] }),
    }),
    appearance: () => Promise.reject(new Error("no appearance model")),
    words: () => words,
    store: {
      add: async () => {},
      names: async () => [],
      viewsFor: async () => [],
      forget: async () => false,
    },
    idleGate: { wait: async () => {} },
  });

describe("a head that only turns", () => {
  const lens = idealLens(160, 120);
  /** It sees a vase `leftDeg` to the robot's left. Each picture is 150 ms older than its stamp says. */
  const camera = (leftDeg: number): Part => ({
    name: "camera",
    start({ timeline, clock, signal }) {
      reportCamera(timeline, { camera: "head", mount: "head", status: "live" });
      const thing = vase(1.5 * Math.cos(leftDeg * DEGREE), 1.5 * Math.sin(leftDeg * DEGREE), 1.1);
      function next(): void {
        const yawDeg = (robotAt(timeline, clock.now() - 150)?.head.panRad ?? 0) / DEGREE;
        const { picture } = drawThings([thing], { x: 0, y: 0, z: 1.2, yawDeg }, lens);
        timeline.publish("camera.framed", {
          camera: "head",
          picture,
          lens,
          mount: "head",
          pose: DEFAULT_POSE,
        });
        after(clock, 200, next, signal);
      }
      next();
    },
  });

  async function turnedAway(languages?: string[]) {
    const sight = seeing();
    const rig = await startRig({ preset: "pan-camera", languages, sight, parts: [sight, camera(60)] });
    for (const direction of ["left", "right"]) {
      await rig.session.call("turn_head", { direction }).done;
      await rig.clock.sleep(2000);
    }
    return rig;
  }

  test("says which way a thing was and how long ago, and looks back to it", async () => {
    const rig = await turnedAway();
    await rig.clock.sleep(30_000);
    await rig.ask("where is the vase?");
    await rig.clock.sleep(80_000);
    await rig.ask("look at the vase");
    expect(rig.said()).toEqual([
      "I last saw the red vase to my left, 30 seconds ago.",
      "I last saw the red vase to my left, 2 minutes ago. Looking at the red vase.",
    ]);
    expect(Math.abs((rig.all("robot.moved").at(-1)?.head.panRad ?? 0) / DEGREE - 60)).toBeLessThan(2);
    await rig.clock.sleep(1000);
    await rig.ask("where is the vase?");
    expect(rig.said().at(-1)).toBe("The red vase is in the middle of the view.");
  });

  test("says so in German", async () => {
    const rig = await turnedAway(["de"]);
    await rig.clock.sleep(60_000);
    await rig.ask("wo ist die Vase?");
    expect(rig.said()).toEqual(["Ich habe die rote Vase zuletzt vor einer Minute links von mir gesehen."]);
  });
});

describe.skipIf(lacksFfmpeg())("a recording of glasses in a room with markers", () => {
  const VASE = vase(3.2, 2.4, 0.75);
  const EYE = lookingAt({ x: 2, y: 2.1, z: 1.5 }, { ...VASE, z: 1.1 });
  const MARKERS = [
    { id: 0, sizeM: 0.16, x: 3.8, y: 1.8, z: 1.5, yawDeg: 180 },
    { id: 1, sizeM: 0.16, x: 3.8, y: 3.3, z: 1.2, yawDeg: 180 },
    { id: 2, sizeM: 0.16, x: 3, y: 1.9, z: 0.75, yawDeg: 180, pitchDeg: 90 },
  ];
  /** Known to the robot, and not to the detector. */
  const KEYS = { x: 3.2, y: 2.9, z: 0.76 };

  /** The wearer looks at the vase for four seconds, and then at the keys. */
  function record(): string {
    const folder = mkdtempSync(join(tmpdir(), "rapport-room-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const lens = idealLens(1280, 720, 92.6);
    const [{ rgb }, things] = [drawMarkers(MARKERS, EYE, lens), drawThings([VASE], EYE, lens).picture.rgb];
    for (let at = 0; at < rgb.length; at += 3) if (things[at + 1] !== 200) rgb.set(VASE.paint, at);
    const video = "-v error -f rawvideo -pix_fmt rgb24 -s 1280x720 -r 2 -i - -vf loop=15:1 -preset ultrafast";
    execFileSync("ffmpeg", [...video.split(" "), join(folder, "scenevideo.mp4")], { input: rgb });
    const lines = Array.from({ length: 400 }, (_, index) => {
      const { x, y, z } = index < 200 ? { ...VASE, z: 0.85 } : KEYS;
      const [u, v] = viewFrom(EYE, lens)([x, y, z]);
      const data = { gaze2d: [u / 1280, v / 720], gaze3d: [640 - u, 360 - v, lens.focalPx[0]] };
      return JSON.stringify({ type: "gaze", timestamp: index / 50, data });
    });
    writeFileSync(join(folder, "gazedata.gz"), gzipSync(lines.join("\n")));
    return folder;
  }

  test('"that one" is a thing in the room, which the robot points at and goes to', async () => {
    const settings = { name: "glasses", kind: "recording", source: record(), fps: 2, planeM: 0.75 };
    const trackers = [TRACKER.parse({ ...settings, markers: MARKERS })];
    const sight = seeing();
    const parts = [sight, createLocating(trackers), ...createSenses({ cameras: [], trackers })];
    const rig = await startRig({ sight, parts });
    const { timeline, clock, session } = rig;
    timeline.publish("world.told", {
      entities: [{ id: "spare", kind: "thing", label: "key", position: KEYS }],
    });
    await clock.sleep(2500);
    const [state] = timeline.latest("trackers.changed")?.data.trackers ?? [];
    expect(state?.located?.via).toBe("markers");
    const ray = timeline.latest("gaze.cast")?.data.ray ?? expect.unreachable();
    expect(passing(ray, { ...VASE, z: 0.85 }).missM).toBeLessThan(0.02);
    expect(distance(session.world.get("vase-1")?.position ?? EYE, VASE)).toBeLessThan(0.05);

    await rig.ask("point at that one");
    await rig.ask("go to the vase");
    await clock.sleep(6000);
    expect(rig.said()[0]).toBe("Pointing at the red vase.");
    expect(rig.ran()).toEqual(["point:succeeded", "go:succeeded"]);
    const robot = session.world.pose() ?? expect.unreachable();
    expect(distance(robot, VASE)).toBeLessThan(1.2);
    expect(Math.abs(wrapAngle(bearing(robot, VASE) - robot.yawRad))).toBeLessThan(0.4);
    expect(rig.all("gaze.rested").flatMap(({ target }) => target ?? [])).toEqual(["vase-1", "spare"]);
    expect(rig.all("fault")).toEqual([]);
  });
});
