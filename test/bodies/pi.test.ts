import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { calibrate } from "../../src/bodies/pi/calibrate.ts";
import { diagnose } from "../../src/bodies/pi/doctor.ts";
import { PI } from "../../src/bodies/pi/settings.ts";
import { createVirtualClock } from "../../src/core/clock.ts";
import { shoot } from "../../src/features/vision/tools/viewfinder.ts";
import { expectConformant, expectScenarioPasses, startBody } from "../support/bodies.ts";
import { guideWho, typeInto } from "../support/guide.ts";
import { isRunning, lacksUtilLinux, startBoard } from "./pi/board.ts";

type Started = Awaited<ReturnType<typeof startBody>>;

const RUNTIME = fileURLToPath(new URL("pi/runtime.ts", import.meta.url));
const BLIND = { camera: false } as const;
const CENTRED = { periodNs: 20_000_000, pulseNs: 1_500_000, enabled: 1 };

const soon = <T>(read: () => T) => expect.poll(read, { timeout: 15_000, interval: 25 });
const succeeded = { status: "succeeded" };
const cameraOf = ({ timeline }: Started) => timeline.latest("cameras.changed")?.data.cameras[0];
const linkOf = ({ timeline }: Started) => timeline.latest("bodies.changed")?.data.bodies[0];
const takePicture = ({ clock, timeline, session }: Started) =>
  shoot(
    { phrases: {}, pansInPicture: false },
    { clock, timeline, call: session.call, signal: new AbortController().signal },
    {},
  );

async function findings(settings: object): Promise<Record<string, string>> {
  const all = await Array.fromAsync(diagnose(PI.parse(settings)));
  return Object.fromEntries(
    all.map(({ check, status, detail, remedy = "" }) => [check, `${status}: ${detail} ${remedy}`]),
  );
}

async function holdCamera() {
  const child = spawn(process.execPath, [RUNTIME], { stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  const crash = () => child.kill("SIGKILL") && closed;
  onTestFinished(async () => void (await crash()));
  await once(child.stdout, "data");
  return crash;
}

/** The stand-in's exports take real time, so they are made before a virtual clock starts. */
async function exported(body: object): Promise<void> {
  await (await startBody({ ...body, ...BLIND } as never)).session.stop();
}

describe.skipIf(lacksUtilLinux())("a Raspberry Pi", () => {
  test("it passes check", async () => {
    const board = await startBoard("pi5");
    await expectConformant({ ...board.body, tilt: { gpio: 19 }, speedDps: 180 });
    expect(board.cameraPids()).toHaveLength(1);
  });

  test("it plays the scenario for any robot", async () => {
    const board = await startBoard("pca9685");
    await expectScenarioPasses({ ...board.body, ...BLIND, pan: { pca9685: 3 }, speedDps: 180 });
  });

  test.for([
    { chips: ["pi4"], pan: { gpio: 18 }, tilt: { gpio: 13 }, at: [0, 0, 1] },
    { chips: ["fan", "pca9685", "pi5"], pan: { gpio: 18 }, tilt: { gpio: 12 }, at: [2, 2, 0] },
    { chips: ["pi5", "pca9685"], pan: { pca9685: 15 }, tilt: { pca9685: 4 }, at: [1, 15, 4] },
  ] as const)(
    "named positions reach the right channels among $chips",
    async ({ chips, pan, tilt, at: [chip, panAt, tiltAt] }) => {
      const board = await startBoard(...chips);
      const body = { ...board.body, ...BLIND, pan, tilt };
      await exported(body);
      const positions = { door: { panDeg: 45, tiltDeg: -9 }, right: { panDeg: -180 } };
      const { run, session } = await startBody({ ...body, positions }, { clock: createVirtualClock() });
      const pulses = () => [panAt, tiltAt].map((index) => board.channel(chip, index).pulseNs);
      expect(await run("look_at", { target: "door" })).toMatchObject(succeeded);
      expect(pulses()).toEqual([2_000_000, 1_400_000]);
      expect(await run("turn_head", { direction: "right" })).toMatchObject(succeeded);
      expect(pulses()).toEqual([800_000, 1_500_000]);

      await session.stop();
      expect(board.channel(chip, panAt).enabled).toBe(0);
      await startBody(body);
      await soon(() => board.channel(chip, panAt)).toEqual({ ...CENTRED, pulseNs: 800_000 });
    },
  );

  test("failure 19: a held servo keeps one hardware pulse under load, and software PWM is warned of", async () => {
    const board = await startBoard("pi4", "software");
    const notices: string[] = [];
    const notify = (text: string) => notices.push(text);
    const { clock, session } = await startBody({ ...board.body, ...BLIND }, { notify });
    await soon(() => board.channel(0, 0)).toEqual(CENTRED);
    const writtenAt = board.writtenAt(0, 0);
    for (let round = 0; round < 4; round++) {
      for (const endAt = clock.now() + 60; clock.now() < endAt; );
      await clock.sleep(30);
    }
    session.halt();
    await clock.sleep(50);
    expect([board.channel(0, 0), board.writtenAt(0, 0), notices]).toEqual([CENTRED, writtenAt, []]);

    await startBody({ ...board.body, ...BLIND, pan: { chip: 1, channel: 0 } }, { notify });
    expect(notices).toEqual([expect.stringContaining("software PWM")]);
    expect(() => PI.parse({ kind: "pi", pan: { gpio: 17 } })).toThrow("hardware PWM");
  });

  test("a board that comes loose fails the move, and nothing resumes when it is back", async () => {
    const board = await startBoard("pca9685");
    const started = await startBody({ ...board.body, ...BLIND, pan: { pca9685: 0 }, speedDps: 10 });
    const turning = started.run("turn_head", { direction: "left" });
    await soon(() => board.channel(0, 0).pulseNs).toBeGreaterThan(1_505_000);
    const plugIn = board.unplug(0);
    expect(await turning).toMatchObject({ status: "failed", reason: expect.stringContaining("connection") });
    plugIn();
    await soon(() => linkOf(started)?.status).toBe("live");
    const { pulseNs } = board.channel(0, 0);
    await started.clock.sleep(200);
    expect(board.channel(0, 0).pulseNs).toBe(pulseNs);
  });

  test("failure 18: after a crash, two pictures at once both succeed, and no process is left", async () => {
    const board = await startBoard("pi4");
    await (await holdCamera())();
    const started = await startBody({ ...board.body, camera: { upsideDown: true } });
    const askedAt = started.clock.now();
    for (const { frame, atMs } of await Promise.all([takePicture(started), takePicture(started)])) {
      expect(frame).toMatchObject({ camera: "pi-camera", mount: "head", picture: { width: 64 } });
      expect(atMs).toBeGreaterThanOrEqual(askedAt);
    }
    expect(board.get("arguments")).toMatch(/--rotation 180 --timeout 0 --codec mjpeg/);
    expect(board.cameraPids().filter(isRunning)).toHaveLength(1);
    await started.session.stop();
    expect([board.cameraPids().filter(isRunning), board.isCameraFree()]).toEqual([[], true]);
  });

  test("a camera that another program holds is left to it, and taken up once free or when its process dies", async () => {
    const board = await startBoard();
    const release = await holdCamera();
    const body = { ...board.body, pan: false } as const;
    expect((await findings(body)).camera).toMatch(/^failed: Another program has the camera.*fuser/);
    const starting = startBody(body);
    await soon(() => board.cameraPids().length).toBeGreaterThan(3);
    expect(isRunning(board.cameraPids()[0] as number)).toBe(true);
    await release();
    const started = await starting;
    await soon(() => cameraOf(started)?.status).toBe("live");

    process.kill(board.cameraPids().at(-1) as number, "SIGKILL");
    await soon(() => cameraOf(started)?.status).toBe("lost");
    await soon(() => cameraOf(started)?.status).toBe("live");
    expect((await takePicture(started)).frame).toBeDefined();
  });

  test("the doctor names each common fault, and sends no pulse", async () => {
    const board = await startBoard("fan", "pi5");
    expect(await findings(board.body)).toEqual({
      "pan servo": expect.stringMatching(/^ok: .*GPIO 18/),
      calibration: expect.stringMatching(/^warning: .*calibrate servos pi/),
      power: expect.stringMatching(/^ok/),
      camera: expect.stringMatching(/^ok: .*64 by 64/),
    });
    expect([board.get("class/pwm/pwmchip1/export"), board.isCameraFree()]).toEqual(["", true]);

    board.put("module/snd_bcm2835/parameters/enable_headphones", "Y\n");
    expect((await findings({ ...board.body, ...BLIND }))["pan servo"]).toMatch(/^warning: .*audio=off/);
    board.program("pinctrl", 'echo "12: no pd | -- // GPIO12 = none"');
    board.program("vcgencmd", "echo throttled=0x50000");
    board.put("unplugged", "");
    board.put("pi-servos.json", '{ "version": 2 }');
    expect(await findings({ ...board.body, pan: { gpio: 12 } })).toEqual({
      "pan servo": expect.stringMatching(/^failed: .*pin=12,func=4/),
      calibration: expect.stringMatching(/^failed: .*pi-servos.json:1:14/),
      power: expect.stringMatching(/^warning: .*supply of their own/),
      camera: expect.stringMatching(/^failed: .*ribbon/),
    });
    expect((await findings({ ...board.body, ...BLIND, pan: { pca9685: 0 } })).servos).toMatch(
      "i2c-pwm-pca9685a",
    );
    expect((await findings({ ...board.body, ...BLIND, tilt: { gpio: 18 } })).servos).toMatch(
      "the same pulses",
    );

    board.unplug(1);
    rmSync(join(board.here, "bin/rpicam-vid"));
    vi.stubEnv("PATH", join(board.here, "bin"));
    expect(await findings(board.body)).toMatchObject({
      servos: expect.stringContaining("dtoverlay=pwm-2chan"),
      camera: expect.stringContaining("apt install"),
    });
  });

  test("calibrate finds an off-centre, reversed servo's limits, and the head then keeps to them", async () => {
    const board = await startBoard("pi4");
    await exported(board.body);
    // Its camera looks ahead at 1560 µs, turns right by a degree for each 10 more, and has a bracket at 40° left and 30° right.
    const leftDeg = () => (1560 - (board.channel(0, 0).pulseNs ?? 0) / 1000) / 10;
    const { guide } = guideWho((question, said) => {
      if (question.includes("did it turn")) return leftDeg() > 0 ? "l" : "r";
      if (question.includes("degrees")) return said.at(-1)?.includes("No servo") ? "70" : "7";
      if (!question.includes("+ or -")) return "";
      if (said.at(-1)?.includes("centre")) return leftDeg() > 0 ? "++" : "";
      return leftDeg() < 40 && leftDeg() > -30 ? "+" : "";
    });
    const { calibration } = await calibrate(PI.parse(board.body), guide, createVirtualClock());
    expect(calibration.pan).toEqual({
      centreUs: 1560,
      minUs: 1160,
      maxUs: 1860,
      usPerDeg: 10,
      reversed: true,
    });
    expect(board.channel(0, 0).enabled).toBe(0);

    const { run } = await startBody({ ...board.body, ...BLIND }, { clock: createVirtualClock() });
    await run("turn_head", { direction: "left" });
    expect(leftDeg()).toBe(40);
    await run("turn_head", { direction: "right" });
    expect(leftDeg()).toBe(-30);
  });

  test("the command stores what is typed, and nothing if the person gives up", async () => {
    const board = await startBoard("pi4");
    const args = ["calibrate", "servos", `pi:${board.body.address}`, "--json"];
    expect(await typeInto(args, ["", "+", "q"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Given up"),
    });
    expect([board.get("pi-servos.json"), board.channel(0, 0).enabled]).toEqual(["", 0]);
    const { stdout } = await typeInto(args, ["", "-", "", "", "what", "Left", "+++", "", "++-", "", ""]);
    const pan = { centreUs: 1490, minUs: 1440, maxUs: 1640, reversed: false, usPerDeg: 11.11 };
    expect(JSON.parse(board.get("pi-servos.json"))).toEqual({ version: 1, pan });
    expect(JSON.parse(stdout).file).toBe(join(board.here, "pi-servos.json"));
  });
});
