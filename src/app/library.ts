import type { Brain } from "../contracts/brain.ts";
import type { TurnJudge } from "../contracts/turn-judge.ts";
import { type Clock, createRealClock } from "../core/clock.ts";
import type { Body, Part } from "../core/part.ts";
import type { Tool } from "../core/tool.ts";
import type { Settings } from "../setup/config.ts";
import { createModels } from "../setup/models.ts";
import type { Session } from "../setup/session.ts";
import { configOf, loadConfig } from "./config.ts";
import { withPersona } from "./persona.ts";
import { startRobot } from "./robot.ts";

export interface SessionOptions {
  /** The simulator, if left out. */
  body?: Body;
  /** The configured text brain with recall, if left out. */
  brain?: Brain;
  /** Judges whether the person has finished, in place of the built-in judge. */
  turnJudge?: TurnJudge;
  tools?: readonly Tool[];
  parts?: readonly Part[];
  /** A file's path or its settings. If left out, it is found as the commands find it. */
  config?: string | Settings;
  clock?: Clock;
  /** Loads the recogniser, and makes turns of what is published on `audio.heard`. */
  hears?: boolean;
  /** Loads the voice, and publishes its sound on `audio.play`. Without it, speech is text that takes its time. */
  speaks?: boolean;
}

/** Starts a robot with its own models, which are downloaded on first use. `stop` ends their processes too. */
export async function startSession(options: SessionOptions = {}): Promise<Session> {
  const {
    body,
    brain,
    turnJudge,
    tools = [],
    parts = [],
    clock = createRealClock(),
    hears = false,
    speaks = false,
  } = options;
  const config = await withPersona(
    typeof options.config === "object" ? configOf(options.config) : await loadConfig(options.config),
  );
  const ending = new AbortController();
  const models = createModels(config, {
    signal: ending.signal,
    onNotice: (notice) => process.emitWarning(notice),
  });
  const additions = [...(body ? [body] : []), ...tools, ...parts];
  const end = (): void => ending.abort("the session ended");
  try {
    const { session } = await startRobot({
      config,
      models,
      clock,
      brain,
      turnJudge,
      additions,
      hears,
      speaks,
    });
    return { ...session, stop: () => session.stop().finally(end) };
  } catch (error) {
    end();
    throw error;
  }
}
