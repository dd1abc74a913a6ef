import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import type { Audio } from "../../src/contracts/audio.ts";
import { resample, writeWav } from "../../src/io/audio-file.ts";
import { cacheFolder } from "../../src/io/folders.ts";
import { createHub } from "../../src/models/hub.ts";
import { loadPiper } from "../../src/models/piper/voice.ts";
import { lacksChromium, launchChromium } from "./chromium.ts";
import { type Rapport, startRapport } from "./rapport.ts";
import { atRest, PATIENCE, pointAt, underWay, visit } from "./visitor.ts";

const LINES = ["Bring me that.", "Stop.", "No, the blue one."] as const;
type Line = (typeof LINES)[number];

const MICROPHONE_RATE = 48_000;

/** The person's lines, in a voice that is not the robot's, each after half a second of quiet. */
async function recordLines(): Promise<Map<Line, Audio>> {
  const life = new AbortController();
  const { signal } = life;
  const hub = createHub({ cache: cacheFolder(), signal });
  const recorded = new Map<Line, Audio>();
  try {
    const voice = await loadPiper("rhasspy/piper-voices", "en_US-john-medium", { hub, signal, threads: 1 });
    for (const line of LINES) {
      const speech = resample(await voice.synthesise(line, signal), MICROPHONE_RATE).samples;
      const samples = new Float32Array(speech.length + MICROPHONE_RATE);
      samples.set(speech, MICROPHONE_RATE / 2);
      recorded.set(line, { samples, rate: MICROPHONE_RATE });
    }
  } finally {
    life.abort();
  }
  return recorded;
}

/** Runs in the page. It listens to whatever reaches the loudspeaker, and keeps the loudest sample. */
function tapLoudspeaker(): void {
  const connect = AudioNode.prototype.connect as (this: AudioNode, to: AudioNode) => AudioNode;
  const heard = new Float32Array(32_768);
  let tap: AnalyserNode | undefined;
  let peak = 0;
  Reflect.set(AudioNode.prototype, "connect", function (this: AudioNode, to: AudioNode) {
    if (to instanceof AudioDestinationNode) {
      tap ??= new AnalyserNode(this.context, { fftSize: heard.length });
      connect.call(this, tap);
    }
    return connect.call(this, to);
  });
  setInterval(() => {
    tap?.getFloatTimeDomainData(heard);
    peak = heard.reduce((loudest, sample) => Math.max(loudest, sample), peak);
    Reflect.set(globalThis, "loudestPlayed", peak);
  }, 200);
}

describe.skipIf(lacksChromium())("speaking and pointing, with the real models", () => {
  let folder: string;
  let lines: Map<Line, Audio>;
  let browser: Browser;
  let rapport: Rapport;

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), "rapport-microphone-"));
    lines = await recordLines();
    browser = await launchChromium([
      "--use-fake-ui-for-media-stream",
      "--use-fake-device-for-media-stream",
      `--use-file-for-fake-audio-capture=${join(folder, "microphone.wav")}%noloop`,
    ]);
  });
  beforeEach(async () => {
    rapport = await startRapport();
  });
  afterEach(() => rapport?.stop());
  afterAll(async () => {
    await browser?.close();
    await rm(folder, { recursive: true, force: true });
  });

  /** Chromium plays the file from its start each time that the microphone is opened. */
  async function say(page: Page, line: Line): Promise<void> {
    const turns = rapport.all("turn.committed").length;
    await writeWav(join(folder, "microphone.wav"), lines.get(line) as Audio);
    await page.keyboard.press("Alt+M");
    await expect.poll(() => rapport.all("turn.committed").length, PATIENCE).toBeGreaterThan(turns);
    await page.keyboard.press("Alt+M");
    await page.getByRole("button", { name: "Microphone", pressed: false }).waitFor();
  }

  const trips = () =>
    rapport.all("run.ended").filter(({ parent, claims }) => parent === undefined && claims.includes("base"));

  test('"bring me that" is answered aloud, and brings the cup that was pointed at', async () => {
    const page = await visit(browser, rapport, { before: tapLoudspeaker });
    const loudest = () => page.evaluate(() => Number(Reflect.get(globalThis, "loudestPlayed") ?? 0));
    await pointAt(page, "red cup");
    expect(await loudest()).toBe(0);
    await say(page, "Bring me that.");

    const log = page.getByRole("log");
    await log.locator(".bubble.person", { hasText: /bring me that/i }).waitFor();
    await log
      .locator(".bubble.robot", { hasText: /red cup/i })
      .first()
      .waitFor();
    await expect.poll(loudest, PATIENCE).toBeGreaterThan(0.05);
    await log.getByText(/Answered in \d/).waitFor();

    await expect.poll(() => rapport.whereIs("red-cup"), PATIENCE).toBe("person");
    await log.getByRole("button", { name: /Bring the red cup Done/ }).waitFor();
    expect(rapport.whereIs("blue-cup")).toBe("shelf");
    expect(rapport.all("turn.committed")).toMatchObject([{ mode: "spoken" }]);
    expect(rapport.all("fault")).toEqual([]);
  });

  test('"stop" ends a trip, and "no, the blue one" redirects the next', async () => {
    const page = await visit(browser, rapport);
    await pointAt(page, "red cup");
    await say(page, "Bring me that.");
    await underWay(rapport);
    await say(page, "Stop.");
    await atRest(rapport);
    expect(trips()).toMatchObject([{ args: { object: "red-cup" }, outcome: { status: "cancelled" } }]);
    await page.getByRole("button", { name: /Bring the red cup Cancelled/ }).waitFor();

    await say(page, "Bring me that.");
    await underWay(rapport);
    await say(page, "No, the blue one.");
    await expect.poll(() => rapport.whereIs("blue-cup"), PATIENCE).toBe("person");
    expect(trips()[1]).toMatchObject({ args: { object: "red-cup" }, outcome: { status: "cancelled" } });
    expect(rapport.whereIs("red-cup")).toBe("table");
    expect(rapport.all("fault")).toEqual([]);
  });
});
