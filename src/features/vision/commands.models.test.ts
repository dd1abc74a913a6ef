import { spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { drawStreet } from "../../models/detr/test-picture.ts";
import { TEST_FACE_MODELS, testPhoto } from "../../models/faces/test-weights.ts";

const folder = await mkdtemp(join(tmpdir(), "look-"));
afterAll(() => rm(folder, { recursive: true }));
const file = join(folder, "street.png");
await writeFile(file, await drawStreet());

const config = join(folder, "rapport.yaml");
await writeFile(
  config,
  JSON.stringify({
    models: { faces: TEST_FACE_MODELS, finder: "none", segmenter: "none", visionLanguage: "none" },
  }),
);

const look = (...args: string[]) =>
  spawnSync(process.execPath, [join(import.meta.dirname, "../../cli/main.ts"), "look", ...args], {
    encoding: "utf8",
    env: { ...process.env, RAPPORT_HOME: folder, RAPPORT_CONFIG: config },
  });

test("prints a line for each picture, and a bad file costs only itself", () => {
  const missing = join(folder, "missing.jpg");
  const { stdout, stderr, status } = look(
    missing,
    file,
    "--at",
    "180,240",
    "--find",
    "wall clock,fork",
    "--json",
  );
  expect(stderr).toContain("missing.jpg does not exist");
  expect(status).toBe(2);
  const seen = JSON.parse(stdout);
  expect(seen).toMatchObject({
    file,
    caption: expect.stringContaining("white clock"),
    found: [
      { name: "wall clock", objects: [{ label: "clock" }] },
      { name: "fork", objects: [] },
    ],
    faces: [],
    ms: expect.any(Number),
  });
  expect(seen.attended[0]).toMatchObject({ label: "clock", tied: false });
  expect(seen.objects[seen.attended[0].object]).toMatchObject({ colour: "white", shape: "round" });
});

test("sees the people in a photo, and their faces", () => {
  const { caption, faces } = JSON.parse(look(testPhoto(1), "--json").stdout);
  expect(caption).toMatch(/people/);
  expect(faces).toMatchObject([{ name: null }, { name: null }, { name: null }]);
});

test("prints for people without --json", () => {
  const { stdout, status } = look(file, "--at", "485,190", "--detail", "live");
  expect(stdout).toMatch(/looking at: \d+ traffic light/);
  expect(status).toBe(0);
});

test.each([
  ["--at", "12", /is not a point/],
  ["--at", "12,", /is not a point/],
  ["--at", "900,20", /outside .* 640 by 480/],
  ["--find", " , ", /--find takes/],
])("refuses %s %s", (flag, value, message) => {
  expect(look(file, flag, value)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});
