import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";
import { configOf } from "../../src/app/config.ts";
import { ALL_TOPICS } from "../../src/app/install.ts";
import type { ArmBody, Policy, Posture } from "../../src/contracts/arm.ts";
import { createVirtualClock } from "../../src/core/clock.ts";
import type { Event, Topic, Topics } from "../../src/core/timeline.ts";
import { radians, type Vec3 } from "../../src/math/space.ts";
import { startRecordedRobot } from "../../src/research/replay/capture.ts";
import type { Settings } from "../../src/setup/config.ts";
import { createModels } from "../../src/setup/models.ts";
import { lacks } from "./senses.ts";
import { scratchFile } from "./team.ts";

export const URDF = fileURLToPath(new URL("../../arms/workbench.urdf", import.meta.url));
export const HOME_DEG = [0, -60, 120, 30, 0, 0];
export const TRAINING = fileURLToPath(new URL("../../training", import.meta.url));
export const PYTHON = process.env.TRAINING_PYTHON ?? `${TRAINING}/.venv/bin/python`;

export const lacksPython = (): boolean =>
  lacks(
    PYTHON,
    ["-c", "import openpi_client, websockets"],
    "These tests need the Python set up as in training/README.md.",
  );

export function skillFile(skill: object, limits: object = {}): string {
  const arms = { main: { urdf: URDF, tip: "tool", homeDeg: HOME_DEG } };
  const own = {
    name: "wipe",
    server: "ws://localhost:1",
    actions: "poses",
    success: "timeout",
    timeoutMs: 2000,
    ...skill,
  };
  return scratchFile("skills.yaml", stringify({ arms, limits, skills: [own] }));
}

/** A session with no brain and no object detector, on the virtual clock. */
export async function startBare(settings: Settings, options: object = {}) {
  const clock = createVirtualClock();
  const over = new AbortController();
  const config = configOf({ offline: true, ...settings });
  const models = {
    ...createModels(config, { signal: over.signal }),
    objects: async () => ({ detect: async () => [] }),
  };
  const brain = { async *think() {} };
  const robot = await startRecordedRobot({
    config,
    models,
    clock,
    brain,
    hears: false,
    speaks: false,
    ...options,
  });
  const events: Event[] = [];
  robot.session.timeline.on(Object.keys(ALL_TOPICS) as Topic[], (event) => events.push(event), over.signal);
  onTestFinished(() => robot.session.stop().finally(() => over.abort()));
  const all = <T extends Topic>(topic: T) =>
    events.flatMap((event) => (event.topic === topic ? [event.data as Topics[T]] : []));
  const chunks = () => all("run.progressed").flatMap(({ chunk }) => chunk ?? []);
  async function until(condition: () => unknown) {
    for (let waited = 0; !condition(); waited += 50) {
      if (waited > 120_000) throw new Error(`Still waiting for ${condition}`);
      await clock.sleep(50);
    }
  }
  return { ...robot, clock, all, chunks, until, said: () => all("voice.ended").map(({ text }) => text) };
}

/** An arm whose motors do at once what they are told, in place of hardware. `thing` is the width between its fingers. */
export async function startArm(
  skill: object,
  policy?: Policy,
  more: { limits?: object; settings?: Settings } = {},
) {
  const state = {
    joints: HOME_DEG.map(radians),
    grip: 1,
    load: 0,
    thing: 0,
    isJammed: false,
    hands: [] as Vec3[],
  };
  const moves: (Posture & { ms: number })[] = [];
  const main = {
    read: () => ({ ...state, grip: Math.max(state.grip, state.thing) }),
    send(posture: Posture, ms: number) {
      Object.assign(state, posture, state.isJammed && { joints: state.joints });
      if (ms > 0) moves.push({ ...posture, ms });
    },
  };
  const body: ArmBody = {
    name: "arm",
    fullDuplex: true,
    halt() {},
    arms: { main },
    humanHands: () => state.hands,
  };
  const settings = {
    ...more.settings,
    arm: { skills: skillFile(skill, more.limits), ...more.settings?.arm },
  };
  return { state, moves, ...(await startBare(settings, { additions: [body], adaptSkills: { policy } })) };
}
