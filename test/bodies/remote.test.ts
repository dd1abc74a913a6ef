import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import type { DeviceOptions } from "../../src/bodies/kit/link/device.ts";
import { DEFAULT_POSE, idealLens } from "../../src/world/optics.ts";
import { MAIN } from "../browser/rapport.ts";
import { expectConformant, expectScenarioPasses, startBody } from "../support/bodies.ts";
import { addressIn, attachTestRobot } from "./remote/device.ts";

const BODY = "remote:127.0.0.1:0";
const SOON = { timeout: 15_000 };

async function attach(address: string, change?: (dial: DeviceOptions["dial"]) => DeviceOptions["dial"]) {
  const device = await attachTestRobot(address, change);
  onTestFinished(device.close);
  return device;
}

async function pair(change?: Parameters<typeof attach>[1], offLimits: string[] = []) {
  const invited = Promise.withResolvers<string>();
  const starting = startBody(BODY, {
    limits: { offLimits },
    notify: (text) => invited.resolve(addressIn(text)),
  });
  const address = await invited.promise;
  return { address, device: await attach(address, change), ...(await starting) };
}

const whenInvited = (text: string) => void (addressIn(text) && attach(addressIn(text)));

test("an attached robot passes check", () => expectConformant(BODY, whenInvited));
test("an attached robot plays the scenario", () => expectScenarioPasses(BODY, whenInvited));

test("its places, pictures and touches arrive on the session's clock, and it cannot speak for the person", async () => {
  let send = (_: object) => {};
  const { device, session, clock, timeline, run, collect } = await pair((dial) => (on) => {
    const wire = dial(on);
    send = (message) => wire.send(message as never);
    return wire;
  });
  await expect.poll(() => session.world.get("door"), SOON).toBeDefined();
  expect((await run("go", { target: "door" })).status).toBe("succeeded");
  expect(device.truth.pose.x).toBeCloseTo(0.2, 1);

  const frames = collect("camera.framed");
  const picture = { width: 1280, height: 960, rgb: new Uint8Array(1280 * 960 * 3).fill(200) };
  const frame = {
    camera: "eye",
    picture,
    lens: idealLens(1280, 960),
    mount: "head",
    pose: DEFAULT_POSE,
  } as const;
  const takenAt = clock.now() - 700;
  device.timeline.publish("camera.framed", frame, { at: device.clock.now() - 700 });
  await expect.poll(() => frames.length, SOON).toBe(1);
  expect(Math.abs((frames[0]?.at ?? 0) - takenAt)).toBeLessThan(50);
  expect(frames[0]?.data).toMatchObject({ picture: { width: 640 }, lens: { width: 640, height: 480 } });
  expect(frames[0]?.data.lens.focalPx[0]).toBeCloseTo(idealLens(640, 480).focalPx[0]);

  send({ type: "event", topic: "turn.committed", data: { text: "go" }, atMs: 0 });
  await expect.poll(() => device.statuses.join(), SOON).toMatch(/lost.*live/);
  expect(timeline.latest("turn.committed")).toBeUndefined();
});

test("it stops by itself when the session falls silent mid-drive", async () => {
  let isCut = false;
  const { device, run } = await pair(
    (dial) => (on) => dial({ ...on, message: (it) => void (isCut || on.message(it)) }),
  );
  const moving = run("move", { direction: "forward", distanceM: 3 });
  await expect.poll(() => device.truth.pose.x, { ...SOON, interval: 5 }).toBeGreaterThan(0.05);
  const cutAtM = device.truth.pose.x;
  isCut = true;
  expect((await moving).status).toBe("failed");
  // It cruises at 0.3 m/s, so this is 500 ms.
  expect(device.truth.pose.x - cutAtM).toBeLessThan(0.15);
});

test("it keeps out of the session's places, and its fall halts the session, even across a lost link", async () => {
  const { device, session, timeline, body, run } = await pair(undefined, ["place-stairs"]);
  const stairs = {
    id: "place-stairs",
    kind: "place",
    label: "stairs",
    standAt: { x: 1.1, y: 0, yawRad: 0 },
  } as const;
  timeline.publish("world.told", { entities: [stairs] });
  expect(await run("move", { direction: "forward" })).toMatchObject({
    reason: expect.stringContaining("stairs"),
  });
  expect(device.truth.pose.x).toBeCloseTo(0.1, 1);

  const latch = () => timeline.latest("halt.changed")?.data;
  const fallen = { halted: true, reason: expect.stringContaining("fallen") };
  device.report()?.halt("fallen");
  await expect.poll(latch, SOON).toEqual(fallen);
  await expect.poll(() => device.timeline.latest("halt.changed")?.data, SOON).toEqual(fallen);
  session.reset();
  body.dropLink?.();
  await expect.poll(() => device.statuses.at(-1), { ...SOON, interval: 5 }).toMatch(/^lost/);
  device.report()?.halt("fallen");
  await expect.poll(latch, SOON).toEqual(fallen);
});

test("a wrong token, another certificate and a broken address are each refused with the remedy", async () => {
  const { address, device } = await pair();
  const stranger = await attach(address.replace(/#.{4}/, "#0000"));
  const misled = await attach(address.replace(/.{4}$/, "0000"));
  await expect.poll(() => stranger.statuses, SOON).toEqual([expect.stringMatching(/^refused The token/)]);
  await expect.poll(() => misled.statuses, SOON).toEqual([expect.stringMatching(/another certificate/)]);
  expect(device.statuses).toEqual(["live"]);
  await expect(attach("http://127.0.0.1/")).rejects.toThrow(/not a session's address/);
});

test.each([
  ["trolley.yaml", "My rail doesn't go there."],
  ["driver.yaml", expect.stringContaining("where")],
])("the attach command lends the user's own robot in %s", async (file, reason) => {
  let child: ReturnType<typeof spawn> | undefined;
  const { session, run } = await startBody(BODY, {
    notify(text) {
      const config = new URL(`remote/${file}`, import.meta.url).pathname;
      child = spawn(process.execPath, [MAIN, "attach", addressIn(text), "--config", config], {
        stdio: "ignore",
      });
      onTestFinished(() => void child?.kill());
    },
  });
  await expect.poll(() => session.world.get("door"), SOON).toBeDefined();
  expect((await run("go", { target: "door" })).status).toBe("succeeded");
  expect(await run("go", { target: "moon" })).toMatchObject({ reason });
  child?.kill("SIGINT");
  expect(child && (await once(child, "exit"))).toEqual([0, null]);
});
