import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { decodeArray, encode, ndArray } from "../src/models/openpi/codec.ts";
import { idealLens } from "../src/world/optics.ts";
import { HOME_DEG, lacksPython, PYTHON, startArm, TRAINING } from "./support/arm.ts";
import { scratchFile } from "./support/team.ts";

async function startServer() {
  const last = scratchFile("last.json");
  const script = fileURLToPath(new URL("support/policy.py", import.meta.url));
  const child = spawn(PYTHON, [script, last], {
    env: { ...process.env, PYTHONPATH: TRAINING },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const closed = once(child, "close");
  async function kill() {
    child.kill("SIGKILL");
    await closed;
  }
  onTestFinished(kill);
  const server = String(await once(child.stdout, "data")).trim();
  return { server, kill, received: () => JSON.parse(readFileSync(last, "utf8")) };
}

test("an array is the bytes that openpi's codec writes", () => {
  const bytes = encode([["a", ndArray(Float32Array.of(1, 2))]]);
  expect(bytes.toString("hex")).toBe(
    "81a16184c40b5f5f6e6461727261795f5fc3c40464617461c4080000803f00000040c4056474797065a33c6634c40573686170659102",
  );
  expect(decodeArray(bytes, "a")).toEqual({ shape: [2], data: [1, 2] });
});

describe.skipIf(lacksPython())("with openpi's own codec", () => {
  test("the state and the pictures arrive as arrays, and the actions move the arm", async () => {
    const { server, received } = await startServer();
    const cameras = {
      image: { camera: "top", size: [8, 8] },
      "images > wrist": { camera: "top", size: [8, 8], channelsFirst: true },
    };
    const skill = {
      server,
      cameras,
      prompt: "doubles",
      timeoutMs: 800,
      samples: 2,
      state: { state: ["joints", "grip"] },
      units: { joints: "degrees" },
    };
    const arm = await startArm(skill);
    expect(await arm.session.call("wipe").done).toMatchObject({
      reason: expect.stringContaining("no picture from the camera top"),
    });

    const picture = {
      width: 16,
      height: 8,
      rgb: Uint8Array.from({ length: 384 }, (_, at) => [200, 100, 50][at % 3]),
    };
    const pose = { x: 0, y: 0, z: 1, yawRad: 0, pitchRad: 0, rollRad: 0 };
    arm.session.timeline.publish("camera.framed", {
      camera: "top",
      picture,
      lens: idealLens(16, 8),
      mount: "room",
      pose,
    });
    expect(await arm.session.call("wipe").done).toMatchObject({ status: "succeeded" });
    const { image, images, state } = received();
    expect([image.dtype, image.values[0][0], image.values[4][0]]).toEqual([
      "uint8",
      [0, 0, 0],
      [200, 100, 50],
    ]);
    expect(images.wrist.values.map((plane) => [plane[0][0], plane[4][0]])).toEqual([
      [0, 200],
      [0, 100],
      [0, 50],
    ]);
    expect(state).toEqual({
      dtype: "float32",
      values: [...HOME_DEG, 1].map((value) => expect.closeTo(value, -1.2)),
    });
    const [first, last] = [arm.chunks()[0], arm.chunks().at(-1)];
    expect(last.path[0][0] - first.path[0][0]).toBeCloseTo(0.025, 3);
    expect(last.uncertainty?.by).toBe("overlap");
  });

  test("a stochastic policy is sampled, and a server that dies stops the arm", async () => {
    const { server, kill } = await startServer();
    const arm = await startArm({ server, prompt: "noisy", samples: 4 });
    const run = arm.session.call("wipe");
    await arm.clock.sleep(250);
    expect(arm.chunks()[0]?.uncertainty?.by).toBe("entropy");
    await arm.clock.hold(kill());
    expect(await run.done).toMatchObject({ status: "failed", reason: expect.stringContaining("my policy") });
    expect(arm.moves.length).toBeLessThan(7);
  });

  test.each([
    ["nan", /not numbers/],
    ["narrow", /sent 5 numbers for a step, and my arm needs 7/],
    ["cube", /shape \[2, 10, 7\]/],
    ["list", /no array "actions"/],
    ["unknown", /KeyError: 'unknown'/],
    ["nothing", /nothing for 2 s/],
  ])("the answer %s stops the arm with its reason", async (prompt, reason) => {
    const { server } = await startServer();
    const arm = await startArm({ server, prompt, answerMs: prompt === "nothing" ? 2000 : 30_000 });
    const outcome = await arm.session.call("wipe").done;
    expect(outcome).toMatchObject({ status: "failed", reason: expect.stringContaining("I stopped") });
    expect([outcome.reason, ...arm.all("fault").map(({ message }) => message)].join(" ")).toMatch(reason);
    expect(arm.moves).toEqual([]);
  });
});
