import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { configOf } from "../../src/app/config.ts";
import { ethicsOf } from "../../src/research/study/ethics.ts";
import { freeze } from "../../src/research/study/freeze.ts";
import { loadStudy } from "../../src/research/study/load.ts";
import { layOut, SMALL, shipped } from "./support.ts";

test("CRIE's file crosses three planners with three channels, and nothing falls back or learns", async () => {
  const { configs } = await loadStudy(shipped("crie.yaml"), configOf({ brain: { fallback: true } }));
  const all = [...configs.values()];
  expect(new Set(all.map(({ team }) => `${team.variant} ${team.intent} ${team.task}`)).size).toBe(18);
  expect(
    all.filter(({ brain, memory, models }) => brain.fallback || memory.plans || !models.recogniser),
  ).toEqual([]);
});

test("a study file reads the same as Windows saves it", async () => {
  const { write, load } = layOut();
  const text = readFileSync(shipped("corridor.yaml"), "utf8").replace("Following", "Föllowing");
  write("study.yaml", text);
  const plain = await load();
  const windows = text.replaceAll("\n", "\r\n");
  for (const saved of [
    `\ufeff${windows}`,
    Buffer.from(`\ufeff${windows}`, "utf16le"),
    Buffer.from(windows, "latin1"),
  ]) {
    write("study.yaml", saved);
    expect(await load()).toEqual(plain);
  }
});

test.each([
  ["script: polite.yaml", "scirpt: polite.yaml", /scirpt.*script/],
  ["script: polite.yaml", "maxSentences: none", /number/],
  ["keepUntil: 2999-01-01", "keepUntil: 1.1.2999", /year-month-day/],
])("%s written as %s is refused at its line", async (right, wrong, message) => {
  const { file, write, load } = layOut();
  const text = readFileSync(file, "utf8").replace(right, wrong);
  write("study.yaml", text);
  const line = text.split("\n").findIndex((one) => one.includes(wrong)) + 1;
  await expect(load()).rejects.toThrow(new RegExp(`study.yaml:${line}:.*${message.source}`));
});

const HOSTED = {
  ...SMALL,
  config: { cameras: [{ name: "ceiling", source: "rtsp://lab:hunter2@camera.example/live" }] },
  within: {
    manner: {
      wizard: { desk: { wizard: true } },
      hosted: {
        brain: { server: { url: "https://models.example/v1", model: "m", images: true } },
        privacy: { pictures: false },
      },
    },
  },
};

test("the ethics list follows each condition's configuration, and its privacy switches", async () => {
  const { captured, stored, sent, concealed } = ethicsOf(await layOut(HOSTED).load(), "data");
  expect(captured).toContain('Pictures from the camera "ceiling".');
  expect(stored).toContain("Video is not stored.");
  expect(sent.filter((line) => line.includes("example"))).toEqual([
    "The words of the conversation: to models.example (in hosted).",
    "A description of the scene, with what the participant looks at: to models.example (in hosted).",
  ]);
  expect(concealed[0]).toMatch(/speaks and acts for the robot.*\(in wizard\)/);
});

test("what is frozen holds no password", async () => {
  const frozen = JSON.stringify(freeze(await layOut(HOSTED).load()));
  expect(frozen).toContain("rtsp://camera.example/live");
  expect(frozen).not.toContain("hunter2");
});
