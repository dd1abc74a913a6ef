import { expect, onTestFinished } from "vitest";
import type { Lead, TakePart } from "../../src/research/study/actions.ts";
import { readStudyData } from "../../src/research/study/folder.ts";
import { openRegister } from "../../src/research/study/register.ts";
import { createStudyRunner } from "../../src/research/study/runner.ts";
import { layOut } from "./support.ts";

export type Unplaced<T> = T extends unknown ? Omit<T, "at"> : never;

/** A study with no pages. Its `lead` and `takePart` act wherever it stands. */
export async function startStudy(lab = layOut(), { folder = lab.folder, acceptsChanges = false } = {}) {
  const loaded = await lab.load();
  const register = await openRegister(loaded, { folder, simulated: false, acceptsChanges });
  const runner = createStudyRunner({
    loaded,
    register,
    modelsFor: lab.modelsFor,
    hears: false,
    speaks: false,
    onChange() {},
    host: async () => ({ url: "", close: async () => {} }),
  });
  onTestFinished(runner.close);
  const lead = (action: Unplaced<Lead>) => runner.lead({ ...action, at: runner.place() });
  const takePart = (action: Unplaced<TakePart>) => runner.takePart({ ...action, at: runner.place() });
  return {
    ...lab,
    runner,
    lead,
    takePart,
    stage: () => runner.current()?.stage,
    trials: () => readStudyData(folder).participants.at(-1)?.trials ?? [],
    async admit(name?: string) {
      await lead({ type: "enrol", name });
      await takePart({
        type: "consent",
        audio: true,
        video: true,
      });
    },
    async begin() {
      await lead({ type: "prepare" });
      await lead({ type: "begin" });
      return runner.live?.trialRun.robot.session;
    },
    async finish() {
      await lead({ type: "stepDone", step: 0 });
      await expect.poll(() => runner.live, { timeout: 20_000 }).toBeUndefined();
    },
  };
}
