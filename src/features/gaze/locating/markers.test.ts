import { spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import {
  drawMarkers,
  type Hung,
  isWhite,
  type Stance,
  sceneLens,
} from "../../../../test/support/drawn-room.ts";
import { poseFrom, TRACKER } from "../../../setup/senses.ts";
import { locateBy } from "./markers.ts";
import { loadMarkers } from "./opencv.ts";

const markers = await loadMarkers();
const LENS = sceneLens(1280);
const HUNG: Hung[] = [
  { id: 0, sizeM: 0.16, x: 2, y: -0.7, z: 1.5, yawDeg: 180 },
  { id: 1, sizeM: 0.16, x: 2, y: 0.6, z: 1.1, yawDeg: 180, rollDeg: 90 },
  { id: 2, sizeM: 0.16, x: 1.2, y: 0.2, z: 0.75, yawDeg: 150, pitchDeg: 90 },
  { id: 3, sizeM: 0.2, x: 1.6, y: -1, z: 1, yawDeg: 90 },
];
const EYE = { x: 0.1, y: 0.2, z: 1.6, yawDeg: -12, pitchDeg: -15, rollDeg: 8 };
const posed = (stance: Stance) => poseFrom({ yawDeg: 0, pitchDeg: 0, rollDeg: 0, ...stance });

function locate(hung: Hung[], eye: Stance, listed = hung) {
  const placed = listed.map((marker) => ({ ...marker, pose: posed(marker) }));
  return locateBy(markers.find(drawMarkers(hung, eye, LENS)), placed, LENS);
}

/** To 5 cm and 1°. */
function near(eye: Stance) {
  const entries = Object.entries(posed(eye));
  const pose = entries.map(([key, value]) => [key, expect.closeTo(value, key.endsWith("Rad") ? 1.45 : 1)]);
  return { fix: { via: "markers", pose: Object.fromEntries(pose) } };
}

test("markers on walls and a table, any way up, give the pose through a bent lens", () => {
  expect(locate(HUNG, EYE)).toMatchObject(near(EYE));
  const bent = { x: 0.7, y: 0, z: 1.3, yawDeg: 20, pitchDeg: -50, rollDeg: -20 };
  expect(locate(HUNG.slice(2, 3), bent)).toMatchObject(near(bent));
});

test("one that has been moved is outvoted by three, and with one other gives no pose", () => {
  const listed = HUNG.map((marker) => (marker.id === 1 ? { ...marker, z: 1.5 } : marker));
  expect(locate(HUNG, EYE, listed)).toMatchObject(near(EYE));
  expect(locate(HUNG.slice(0, 2), EYE, listed)).toEqual({ doubt: "markersDisagree" });
});

test("a far marker alone, one that is not listed, and one that hangs twice give no pose", () => {
  const [first, second] = HUNG as [Hung, Hung];
  expect(locate([first], { x: -1, y: -0.6, z: 1.5 })).toEqual({ doubt: "fewMarkers" });
  expect(locate([first], EYE, [second])).toEqual({ doubt: "noMarkers" });
  expect(locate([first, { ...second, id: 0 }], EYE, [first])).toEqual({ doubt: "noMarkers" });
});

test.each([
  [{ markers: [{ id: 600, x: 0, y: 0, z: 1 }] }, "0 to 586"],
  [{ markers: [{ id: 0, sizeM: 16, x: 0, y: 0, z: 1 }] }, "in metres"],
  [{ markers: [HUNG[0], HUNG[0]] }, "an id of its own"],
  [{ mocap: { ros: "localhost" } }, "ws://HOST:9090"],
  [{ mocap: { body: "/pose" } }, "where ROS is"],
  [{ mocap: { offset: { x: 40 } } }, "in metres"],
])("the settings %j are refused with a remedy", (settings, remedy) => {
  const { error } = TRACKER.safeParse({ name: "glasses", kind: "neon", source: "neon.local", ...settings });
  expect(error?.message).toContain(remedy);
});

test("`rapport markers` prints them at their size, the way up that AprilTag's makers do", async () => {
  const folder = await mkdtemp(join(tmpdir(), "markers-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, "rapport.yaml");
  const tracker = { name: "glasses", kind: "recording", source: ".", markers: HUNG.slice(3) };
  await writeFile(file, JSON.stringify({ trackers: [tracker] }));
  const main = join(import.meta.dirname, "../../../cli/main.ts");
  const { stdout } = spawnSync(process.execPath, [main, "markers", "--config", file], { encoding: "utf8" });
  expect(stdout).toContain("width:200mm");
  const svg = stdout.match(/<svg.*<\/svg>/)?.[0].replace(/style=".*?"/, "") ?? "";
  const cells = await sharp(Buffer.from(svg)).flatten({ background: "white" }).greyscale().raw().toBuffer();
  expect(Array.from(cells, Boolean)).toEqual(
    Array.from({ length: 64 }, (_, at) => isWhite(3, at % 8, at >> 3)),
  );
});
