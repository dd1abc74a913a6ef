import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { call, startRig } from "../../../test/support/rig.ts";
import { configOf } from "../../app/config.ts";
import { loadLanguage } from "../../app/language.ts";
import { reportCamera } from "../../contracts/rosters.ts";
import type { Frame } from "../../contracts/vision.ts";
import { after } from "../../core/clock.ts";
import type { Part } from "../../core/part.ts";
import { drawDesk } from "../../models/owl/test-picture.ts";
import { createModels } from "../../setup/models.ts";
import { DEFAULT_POSE, idealLens } from "../../world/optics.ts";
import { createObjectSight } from "./stages.ts";

const stop = new AbortController();
afterAll(() => stop.abort());
const english = await loadLanguage();
const config = configOf({ profile: "two-cores", models: { visionLanguage: "none" } });
const models = createModels(config, { signal: stop.signal });
const picture = {
  width: 640,
  height: 480,
  rgb: await sharp(await drawDesk())
    .removeAlpha()
    .raw()
    .toBuffer(),
};
const frame: Frame = {
  camera: "desk",
  mount: "room",
  pose: DEFAULT_POSE,
  lens: idealLens(640, 480),
  picture,
};

const camera: Part = {
  name: "camera",
  start({ clock, timeline, signal }) {
    reportCamera(timeline, { camera: "desk", mount: "room", status: "live" });
    const next = () => {
      timeline.publish("camera.framed", frame);
      after(clock, 500, next, signal);
    };
    next();
  },
};

/** The default vision models. The language model is scripted to do as "find" says. */
async function start(preset?: "pan-camera") {
  const idleGate = { wait: async () => {} };
  const sight = createObjectSight({ language: () => english, config: () => config, models, idleGate });
  const rig = await startRig({
    preset,
    sight,
    parts: [camera, sight],
    model: ({ text }) => (text?.startsWith("find ") ? [call("find", { object: text.slice(5) })] : []),
  });
  return async (text: string) => {
    await rig.ask(text);
    return rig.said().at(-1);
  };
}

test("finds things that the detector has no name for, and says how sure it is", async () => {
  const ask = await start("pan-camera");
  expect(models.chosen).not.toHaveProperty("finder");
  expect(await ask("can you see my pencil?")).toMatch(/^Yes\. The .*pencil is on the right/);
  expect(await ask("can you see my wallet?")).toBe("I can't see the wallet.");
  for (const text of ["find my keys", "where are my keys?", "can you see my keys?"])
    expect(await ask(text)).toMatch(/^I'm not sure.*keys are on the left/);
  expect(models.chosen).toMatchObject({ segmenter: "facebook/sam2.1-hiera-tiny" });
}, 90_000);

test("a robot that drives searches through its camera too", async () => {
  const ask = await start();
  expect(await ask("find my pencil")).toMatch(/^The .*pencil is on the right/);
}, 90_000);
