import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { configOf } from "../src/app/config.ts";
import { renderSvg } from "../src/io/image-file.ts";
import { drawStreet } from "../src/models/detr/test-picture.ts";
import { TEST_VLM } from "../src/models/vlm/test-weights.ts";
import { createModels } from "../src/setup/models.ts";
import { modelsWith, record, replayed } from "./recordings/rig.ts";
import { scratchFolder } from "./support/wired.ts";

const stop = new AbortController();
const { signal } = stop;
const real = createModels(configOf({ models: { visionLanguage: TEST_VLM } }), { signal });
afterAll(() => stop.abort());

async function streetScene() {
  vi.stubEnv("RAPPORT_HOME", scratchFolder());
  const source = join(scratchFolder(), "street.png");
  await writeFile(source, await drawStreet());
  const models = modelsWith({
    objects: real.objects,
    segmenter: async () => undefined,
    visionLanguage: real.visionLanguage,
    language: async () => ({ async *reply() {} }),
  });
  return { models, cameras: [{ name: "front", source }] };
}

test("questions about a camera's view are answered with no language model, and replay alike", async () => {
  const { cameras, models } = await streetScene();
  const said: string[] = [];
  const file = await record(
    { preset: "pan-camera", cameras },
    async ({ session: { timeline, clock }, ask }) => {
      timeline.on("voice.ended", ({ data }) => void said.push(data.heard), signal);
      await clock.sleep(1000);
      await ask("Can you see a person?");
      await ask("Is the clock to the left of the traffic light?");
      await ask("What do you see?");
      timeline.publish("gaze.pointed", { camera: "front", point: [0.28, 0.45] });
      await ask("What is that and what colour is it?");
    },
    { models },
  );
  expect(said).toEqual([
    expect.stringMatching(/^No, .* a person/),
    "Yes. The clock is to the left of the traffic light.",
    expect.stringMatching(/(?=.*clock).*traffic/),
    expect.stringMatching(/clock.*\. .*(white|black|brown)\.$/),
  ]);
  expect((await replayed(file)).differences).toEqual([]);
});

test("the social robot names what blocks a move, and guesses a drawing", async () => {
  const { cameras, models } = await streetScene();
  const url = await renderSvg(`<svg xmlns="http://www.w3.org/2000/svg" width="384" height="384">
    <rect width="384" height="384" fill="#fff"/>
    <path d="M90 190V320H290V190L190 80Z M90 190H290 M165 320V245H215V320" fill="none" stroke="#000" stroke-width="6"/></svg>`);
  const said: string[] = [];
  await record(
    { preset: "social", cameras, memory: { on: false } },
    async ({ session: { timeline, clock, call, idle }, ask }) => {
      timeline.on("voice.ended", ({ data }) => void said.push(data.heard), signal);
      timeline.on("reply.cued", ({ data }) => void said.push(data.line ?? ""), signal);
      const move = call("move", { direction: "forward", distanceM: 0.1 });
      timeline.publish("base.blocked", { runId: move.id });
      await move.done;
      await clock.sleep(1000);
      await idle();
      await ask("play a drawing game");
      timeline.publish("display.drawn", { display: "game-1", picture: url });
      await ask("guess what I drew");
    },
    { models },
  );
  expect(said).toEqual([
    expect.stringMatching(/^I had a look.* in the way.$/),
    expect.any(String),
    expect.stringMatching(/^Is it a .*house\?$/),
  ]);
});

test("a model that cannot be had is reported, and done without", async () => {
  const notices: string[] = [];
  const config = configOf({ models: { visionLanguage: scratchFolder() } });
  const models = createModels(config, { signal, onNotice: (notice) => notices.push(notice) });
  expect(await models.visionLanguage()).toBeUndefined();
  expect(notices).toEqual([expect.stringMatching(/does not exist.*models.visionLanguage.*detector alone/)]);
});
