import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { startRobot } from "../../src/app/robot.ts";
import type { ModelOutput, ModelRequest } from "../../src/contracts/language-model.ts";
import { type Clock, createVirtualClock } from "../../src/core/clock.ts";
import type { Config } from "../../src/setup/config.ts";
import { createModels } from "../../src/setup/models.ts";
import type { Addition } from "../../src/setup/modules.ts";

export interface WiredOptions {
  model?(request: ModelRequest): ModelOutput[];
  additions?: Addition[];
  clock?: Clock;
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "rapport-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The robot that a configuration describes, with only the models scripted. */
export async function startWired(given: Config, { model, additions, clock }: WiredOptions = {}) {
  vi.stubEnv("RAPPORT_HOME", scratchFolder());
  const config: Config = { ...given, brain: { ...given.brain, kind: "text", fallback: false } };
  const over = new AbortController();
  const [requests, notices]: [ModelRequest[], string[]] = [[], []];
  const robot = await startRobot({
    config,
    additions,
    clock: clock ?? createVirtualClock(),
    hears: false,
    speaks: false,
    models: {
      ...createModels(config, { signal: over.signal, onNotice: (notice) => notices.push(notice) }),
      embedder: async () => ({ embed: async (texts) => texts.map(() => Float32Array.of(0)) }),
      language: async () => ({
        async *reply(request) {
          requests.push(request);
          yield* model?.(request) ?? [{ type: "text", text: "Hello there." }];
        },
      }),
    },
  });
  const { session } = robot;
  onTestFinished(async () => {
    await session.stop();
    over.abort();
    vi.unstubAllEnvs();
  });
  return {
    ...robot,
    requests,
    notices,
    async ask(text: string) {
      session.tell(text);
      await session.idle();
      return session.timeline.latest("voice.ended")?.data.heard;
    },
  };
}
