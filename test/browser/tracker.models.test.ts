import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { configOf } from "../../src/app/config.ts";
import { loadLanguage } from "../../src/app/language.ts";
import { wireSession } from "../../src/app/session.ts";
import { LISTENING } from "../../src/contracts/listening.ts";
import type { TrackedObject } from "../../src/contracts/sight-topics.ts";
import { createRealClock } from "../../src/core/clock.ts";
import { defineTool } from "../../src/core/tool.ts";
import { encodeJpeg } from "../../src/io/image-file.ts";
import { preparePages } from "../../src/io/pages.ts";
import { createLanguageSet } from "../../src/language/language-set.ts";
import type { Device } from "../../src/sensors/trackers/device.ts";
import { createTrackers } from "../../src/sensors/trackers/trackers.ts";
import { startServer } from "../../src/server/server.ts";
import { DEFAULT_POSE, idealLens } from "../../src/world/optics.ts";
import { expectAccessible } from "./accessible.ts";
import { lacksChromium, launchChromium } from "./chromium.ts";
import { PATIENCE, visit } from "./visitor.ts";

const [width, height] = [320, 180];
const picture = { width, height, rgb: new Uint8Array(3 * width * height).fill(140) };
const PHONE = { viewport: { width: 360, height: 720 }, isMobile: true, hasTouch: true };

/** Its wearer stares at the middle of a grey wall, and has no calibration card. */
const glasses: Device = {
  kind: "glasses3",
  async stream({ clock, signal }, feed) {
    feed.lens(idealLens(width, height, 90));
    for (let count = 0; ; count++) {
      const time = { at: clock.now(), deviceMs: clock.now() + 2000 };
      feed.gaze({ point: [0.5, 0.5] }, time);
      if (count % 10 === 0) feed.picture(picture, time);
      await clock.sleep(20, signal);
    }
  },
  calibrate: () => Promise.reject(new Error("No card was seen.")),
  recorder: {
    start: async () => "1",
    stop: async () => {},
    current: async () => undefined,
    mark: async () => {},
  },
};

function cup(id: string, colour: TrackedObject["colour"], x: number): TrackedObject {
  const box: TrackedObject["box"] = [x, 90, 40, 60];
  const mask = { box, columns: 2, rows: 1, cells: Float32Array.of(1, 0) };
  const traits = { size: "small", shape: "tall", place: "middle-centre" } as const;
  return { id, label: "cup", score: 1, colour, box, mask, relations: [], ...traits };
}

/** A session with no models, in which the test says what is seen. */
async function start() {
  const language = await loadLanguage();
  const input = z.strictObject({ name: z.string(), object: z.string() });
  const learn = defineTool({ name: "learn", description: "", input, claims: [], run: async () => {} });
  const session = await wireSession({
    clock: createRealClock(),
    languageSet: createLanguageSet(new Map([["en", language]])),
    listening: () => LISTENING.parse({}),
    limits: configOf({}).limits,
    body: { name: "body", tools: [learn, { ...learn, name: "enrol_person" }], halt() {}, fullDuplex: true },
    brain: () => ({ async *think() {} }),
    parts: () => [createTrackers(new Map([["glasses", glasses]]))],
  });
  const server = await startServer({
    session,
    phrases: language.console,
    port: 0,
    about: { brain: "", notices: [] },
  });
  onTestFinished(() => server.close().then(session.stop));
  const { timeline } = session;
  const objects = [cup("cup-1", "red", 40), cup("cup-2", "blue", 240)];
  timeline.publish("objects.tracked", { camera: "glasses", mount: "person", width, height, objects });
  await expect.poll(() => timeline.latest("cameras.changed"), PATIENCE).toBeDefined();
  return { timeline, url: server.url, story: () => "" };
}

async function spotIn(page: Page, across: number, down: number): Promise<[number, number]> {
  await page.locator(".gaze-point[data-via=glasses]").waitFor();
  const box = (await page.getByRole("figure").boundingBox()) ?? expect.unreachable();
  return [box.x + across * box.width, box.y + down * box.height];
}

describe.skipIf(lacksChromium())("the console's view through an eye tracker", () => {
  let browser: Browser;
  beforeAll(async () => {
    await preparePages();
    browser = await launchChromium(["--use-fake-device-for-media-stream=device-count=2"]);
  });
  afterAll(() => browser?.close());

  test("no face is said to be absent until a picture has been searched for faces", async () => {
    const rapport = await start();
    const { timeline } = rapport;
    const page = await visit(browser, rapport);
    await spotIn(page, 0, 0);
    const cameras = timeline.latest("cameras.changed")?.data.cameras ?? [];
    timeline.publish("cameras.changed", { cameras: cameras.map((one) => ({ ...one, mount: "head" })) });
    await page.getByText("No face model is loaded").waitFor();
    timeline.publish("people.seen", { camera: "glasses", width, height, people: [] });
    await page.getByText("No face is in view.").waitFor();
  });

  test("the pointer rests on a thing and stays, its card names it, and the keyboard does as much", async () => {
    const rapport = await start();
    const { timeline } = rapport;
    const pointed = () => timeline.latest("gaze.pointed")?.data.point;
    const page = await visit(browser, rapport);
    const spot = await spotIn(page, 0.15, 0.7);
    await page.mouse.move(...spot);
    await expect.poll(pointed, PATIENCE).toEqual([expect.closeTo(0.15), expect.closeTo(0.7)]);
    await page.getByRole("textbox").click();
    timeline.publish("gaze.rested", { target: "cup-1", rivals: ["cup-2"], via: "pointer" });
    await page.getByText("Looking at the red cup, or perhaps the blue cup").waitFor();
    expect(pointed()?.[0]).toBeCloseTo(0.15);
    const opacityAt = (x: number) =>
      page
        .locator(".marks canvas")
        .evaluate((it: HTMLCanvasElement, x) => it.getContext("2d")?.getImageData(x, 120, 1, 1).data[3], x);
    expect([Boolean(await opacityAt(45)), Boolean(await opacityAt(78))]).toEqual([true, false]);
    await page.getByRole("button", { name: "Show masks and boxes" }).click();
    await page.locator(".marks").waitFor({ state: "detached" });
    await page.getByRole("button", { name: "Show masks and boxes" }).click();
    await page.locator(".marks").waitFor();
    timeline.publish("gaze.rested", { target: "cup-2", via: "pointer" });
    await expect.poll(() => opacityAt(45), PATIENCE).toBe(0);
    await expectAccessible(page, "marks");
    timeline.publish("gaze.rested", { target: "cup-1", via: "pointer" });

    await page.mouse.click(...spot);
    // The form follows the card, and both stay on a thing once its name is begun.
    async function lookAt(target: string): Promise<void> {
      timeline.publish("gaze.rested", { target, via: "pointer" });
      await page
        .getByRole("textbox", { name: `A name for the ${target === "cup-1" ? "red" : "blue"} cup` })
        .waitFor();
    }
    await page.getByRole("textbox", { name: "A name for the red cup" }).waitFor();
    await lookAt("cup-2");
    await lookAt("cup-1");
    await page.getByRole("textbox", { name: "A name for the red cup" }).fill("my mug");
    timeline.publish("gaze.rested", { target: "cup-2", via: "pointer" });
    await page.getByText("You are naming: red cup").waitFor();
    await expectAccessible(page, "teach");
    await page.keyboard.press("Enter");
    await page.getByText("knows it as “my mug”").waitFor();
    expect(timeline.latest("run.ended")?.data.args).toEqual({ name: "my mug", object: "cup-1" });

    await page.getByRole("button", { name: "Red cup" }).focus();
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await expect.poll(() => pointed()?.[0], PATIENCE).toBeCloseTo(250 / width);
    await page.getByRole("textbox", { name: "A name for the blue cup" }).waitFor();
    await page.keyboard.press("Escape");
    await expect.poll(pointed, PATIENCE).toBeNull();
  });

  test("the operator calibrates, checks against a spot, and records", async () => {
    const rapport = await start();
    const page = await visit(browser, rapport);
    const panel = page.getByRole("region", { name: "Eye tracker: glasses" });
    const press = (name: string) => panel.getByRole("button", { name, exact: true }).click();
    await panel.getByText("Not located in the room.").waitFor();
    const fix = { via: "markers", pose: DEFAULT_POSE, errorM: 0.025 } as const;
    rapport.timeline.publish("camera.located", { camera: "glasses", fix }, { at: Number.MAX_SAFE_INTEGER });
    await panel.getByText("Located in the room by markers, to about 3 cm.").waitFor();
    await press("Calibrate");
    await panel.getByText("No card was seen.").waitFor();
    await press("Check…");
    // A twentieth of a 90° view from its middle is atan(0.1).
    await page.mouse.click(...(await spotIn(page, 0.55, 0.5)));
    await panel.getByText(/^5\.[5-9]\d°$/).waitFor();
    await press("Record");
    await panel.getByRole("button", { name: "Stop recording" }).waitFor();
    await press("Stop recording");
    await panel.getByText("The recording has ended.").waitFor();
    expect([rapport.timeline.latest("gaze.pointed"), await page.locator(".run").count()]).toEqual([
      undefined,
      0,
    ]);
    await expectAccessible(page, "cameras");
  });

  test("a webcam joins it, and choosing another device releases the first", async () => {
    const rapport = await start();
    const page = await visit(browser, rapport, { permissions: ["camera"] });
    const streams = await page.evaluateHandle(() => {
      const opened: MediaStream[] = [];
      const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
      navigator.mediaDevices.getUserMedia = async (wish) =>
        opened[opened.push(await open(wish)) - 1] as MediaStream;
      return opened;
    });
    const tracks = () =>
      streams.evaluate((all) =>
        all.flatMap((it) => it.getTracks()).map((it) => `${it.label} ${it.readyState}`),
      );
    await page.getByRole("button", { name: "Open the webcam" }).click();
    await page.getByRole("figure", { name: "webcam" }).waitFor();
    await page.getByRole("combobox", { name: "Which webcam" }).selectOption({ index: 1 });
    await expect.poll(tracks, PATIENCE).toEqual(["fake_device_0 ended", "fake_device_1 live"]);
    await page.getByRole("button", { name: /^Webcam on/ }).waitFor();
    await expect.poll(() => page.getByRole("figure").count(), PATIENCE).toBe(2);
  });

  test("on a phone, a turn opens to what the brain was told, as text and pictures", async () => {
    const rapport = await start();
    const text = `<b>Two</b>\n  cups ${"x".repeat(200)}`;
    const images = [`data:image/jpeg;base64,${(await encodeJpeg(picture, width)).toString("base64")}`];
    const page = await visit(browser, rapport, PHONE);
    rapport.timeline.publish("brain.told", {
      turnId: "1",
      round: 0,
      told: [{ part: "context", text }],
      images,
    });
    rapport.timeline.publish("turn.committed", {
      id: "1",
      text: "stop",
      confidence: 1,
      mode: "typed",
      startMs: 0,
      endMs: 0,
    });
    await page.getByRole("button", { name: "What the brain was told" }).tap();
    expect(await page.locator(".told dd").first().innerText()).toBe(text);
    const shown = page.getByRole("img", { name: "A picture that the brain was shown" });
    await expect.poll(() => shown.evaluate((it: HTMLImageElement) => it.naturalWidth), PATIENCE).toBe(width);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});
