import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { calibrate } from "../src/features/arm/calibration.ts";
import { readRollouts } from "../src/storage/rollouts.ts";
import { MAIN } from "./browser/rapport.ts";
import { HOME_DEG, skillFile } from "./support/arm.ts";
import { scratchFile } from "./support/team.ts";

function rapportIn(folder: string) {
  const env = { ...process.env, RAPPORT_HOME: folder, RAPPORT_CONFIG: "" };
  return (args: string, input = "") => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...args.split(" "), "--json"], {
      cwd: folder,
      env,
      input,
      encoding: "utf8",
    });
    return { status, stderr, lines: stdout.split("\n").flatMap((line) => (line ? JSON.parse(line) : [])) };
  };
}

test("rollouts on the workbench set a threshold, which the next run uses", async () => {
  const file = scratchFile("picks.jsonl");
  const rapport = rapportIn(dirname(file));
  expect(rapport("rollouts picks.jsonl --skill pick_up --episodes 5").lines).toHaveLength(5);
  expect(rapport("calibrate picks.jsonl")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("at least 19"),
  });
  rapport("rollouts picks.jsonl --skill pick_up --episodes 17");
  const [paper] = rapport("calibrate picks.jsonl --rule chunk").lines;
  const [own] = rapport("calibrate picks.jsonl").lines;
  expect(own).toMatchObject({ by: "entropy", falseAlarms: 0 });
  expect(paper.falseAlarms).toBeGreaterThan(0.1);
  expect(own.failing).toBeUndefined();
  rapport("rollouts picks.jsonl --skill pick_up --episodes 40 --disturb");
  const [both] = rapport("calibrate picks.jsonl").lines;
  expect(both.failing).toBeGreaterThan(both.threshold);
  expect(both.caught).toBeGreaterThan(0.7);
  rapport("rollouts picks.jsonl --skill pick_up --episodes 1");
  const rollouts = await readRollouts(file);
  expect(new Set(rollouts.map(({ chunks }) => `${chunks[2]?.path}`)).size).toBe(63);
  expect(rollouts.at(-1)?.chunks[0]?.uncertainty).toMatchObject({
    threshold: own.threshold,
    failing: both.failing,
  });
});

test("on a real arm, each episode waits for Enter and a key gives its verdict", async () => {
  const weights = fileURLToPath(new URL("../weights/policy.safetensors", import.meta.url));
  const skills = skillFile({ server: undefined, weights, samples: 2, success: "person", timeoutMs: 500 });
  const folder = dirname(skills);
  writeFileSync(
    join(folder, "arm.mjs"),
    `const state = { joints: [${HOME_DEG}].map((deg) => (deg * Math.PI) / 180), grip: 1, load: 0 };
     const main = { read: () => state, send: (posture) => Object.assign(state, posture) };
     const locate = () => ({ position: [0.6, 0, -0.3], shape: { widthM: 0.04, heightM: 0.08, tiltRad: 0 } });
     export default { name: "arm", fullDuplex: true, halt() {}, arms: { main }, locate };`,
  );
  writeFileSync(join(folder, "rapport.yaml"), "modules: [arm.mjs]\narm: { skills: skills.yaml }");
  const { lines, stderr } = rapportIn(folder)(
    "rollouts real.jsonl --object cup",
    "\n\nY\n\n\nd\n\n\nmaybe\nn\n\nq\n",
  );
  expect(lines).toEqual([
    { episode: 1, success: true },
    { episode: 2, success: false },
  ]);
  expect(stderr.match(/Reset the scene/g)).toHaveLength(4);
  expect((await readRollouts(join(folder, "real.jsonl"))).map(({ success }) => success)).toEqual([
    true,
    false,
  ]);
});

test("a policy that gave no uncertainty cannot be calibrated, and a bad file says where", async () => {
  const chunk = { skill: "wipe 1", arm: "main", progress: 0, path: [], ms: 0, noticed: [] };
  const line = JSON.stringify({ version: 1, success: true, chunks: [chunk] });
  const file = scratchFile("rollouts.jsonl", `\ufeff${`${line}\r\n\r\n`.repeat(20)}`);
  await expect(readRollouts(file).then((all) => calibrate(all, "episode"))).rejects.toThrow(
    /no uncertainty.*"every"/,
  );
  writeFileSync(file, `${readFileSync(file)}${line.slice(0, 30)}`);
  await expect(readRollouts(file)).rejects.toThrow(/rollouts.jsonl:41: /);
  writeFileSync(file, line.replace('"version":1', '"version":2'));
  await expect(readRollouts(file)).rejects.toThrow(/version 2.*Update/);
});
