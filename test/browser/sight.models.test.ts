import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Browser, Locator, Page } from "playwright-core";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { testPhoto } from "../../src/models/faces/test-weights.ts";
import { lacksChromium, launchChromium } from "./chromium.ts";
import { MAIN, type Rapport, startRapport } from "./rapport.ts";
import { PATIENCE, visit } from "./visitor.ts";

const ALLOWED = { permissions: ["camera"] };
const NAME = "<b>Visitor</b>";

const button = (page: Page | Locator, name: string | RegExp): Locator => page.getByRole("button", { name });
const card = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });

async function openWebcam(page: Page): Promise<void> {
  await button(page, "Open the webcam").last().click();
  await button(page, /^Webcam on/).waitFor();
}

describe.skipIf(lacksChromium())("the console's webcam, showing a photo of three people", () => {
  let browser: Browser;
  let rapport: Rapport;
  let folder: string;
  const live = () =>
    (rapport.all("cameras.changed").at(-1)?.cameras ?? []).flatMap((it) =>
      it.status === "live" ? it.camera : [],
    );

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), "rapport-webcam-"));
    const film = join(folder, "film.mjpeg");
    await sharp(testPhoto(1)).resize(640, 426).jpeg({ quality: 95 }).toFile(film);
    rapport = await startRapport(0, ["--camera", "browser"]);
    browser = await launchChromium([
      "--use-fake-device-for-media-stream",
      `--use-file-for-fake-video-capture=${film}`,
      "--deny-permission-prompts",
    ]);
  });
  afterAll(() => Promise.all([browser?.close(), rapport?.stop(), rm(folder, { recursive: true })]));

  test("a refusal is explained", async () => {
    const page = await visit(browser, rapport);
    await button(card(page, "The cameras"), "Open the webcam").click();
    await page.getByRole("alert").getByText("The webcam was refused").waitFor();
    expect(live()).toEqual([]);
  });

  test("each page is a camera of its own, until it is turned off or unplugged", async () => {
    const [first, second] = [await visit(browser, rapport, ALLOWED), await visit(browser, rapport, ALLOWED)];
    await second.evaluate(() => {
      const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
      navigator.mediaDevices.getUserMedia = async (wish) => {
        const stream = await open(wish);
        addEventListener("unplug", () => stream.getTracks()[0]?.dispatchEvent(new Event("ended")));
        return stream;
      };
    });
    await openWebcam(first);
    await openWebcam(second);
    await expect.poll(() => first.getByRole("figure").count(), PATIENCE).toBe(2);
    await second.evaluate(() => dispatchEvent(new Event("unplug")));
    await second.getByRole("alert").getByText("The webcam was unplugged").waitFor();
    await expect.poll(live, PATIENCE).toHaveLength(1);
    await button(first, /^Webcam on/).click();
    await expect.poll(live, PATIENCE).toEqual([]);
  });

  test("a person is enrolled with consent, named, and forgotten from the page or from a terminal", async () => {
    const page = await visit(browser, rapport, ALLOWED);
    const people = card(page, "People");
    const markup = () => page.content();
    async function enrol(): Promise<void> {
      await button(people, /^Enrol face/)
        .first()
        .click();
      await people.getByRole("textbox").fill(NAME);
      expect(await button(people, /^Enrol$/).isDisabled()).toBe(true);
      await people.getByRole("checkbox").check();
      await button(people, /^Enrol$/).click();
      await people.getByRole("list", { name: "In view" }).getByText(NAME).waitFor();
    }

    await openWebcam(page);
    await expect.poll(() => page.locator(".radar-person").count(), PATIENCE).toBe(3);
    await enrol();
    expect(await page.locator(".run").count()).toBe(0);
    await page.getByRole("textbox", { name: "Message" }).fill("who is here");
    await page.keyboard.press("Enter");
    await page
      .getByRole("log")
      .getByText(/I see .*Visitor/)
      .waitFor();
    await button(people, `Forget ${NAME}`).click();
    await button(people, "Forget for good").click();
    await people.getByText("Forgotten.").waitFor();
    await expect.poll(markup, PATIENCE).not.toContain("Visitor");

    await enrol();
    const env = { ...process.env, RAPPORT_HOME: rapport.home };
    await promisify(execFile)(process.execPath, [MAIN, "people", "forget", NAME], { env });
    await expect.poll(markup, PATIENCE).not.toContain("Visitor");
    await page.reload();
    await card(page, "The cameras").waitFor();
    expect(await markup()).not.toContain("Visitor");
  }, 300_000);
});
