import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Config } from "../src/setup/config.ts";
import type { Benchmark } from "./benchmark.ts";
import { soakLive } from "./soak/live.ts";
import { soakVirtual } from "./soak/virtual.ts";

export const soak: Benchmark = {
  about: "10,000 turns with random faults, then --minutes of speech in noise, then halts under load",
  async run(scope) {
    const { minutes = 30, turns = 10_000 } = scope;
    const home = await mkdtemp(join(tmpdir(), "rapport-soak-"));
    const config: Config = {
      ...scope.config,
      preset: "social",
      cameras: [],
      trackers: [],
      // The preset would take a paid service whose key it finds.
      brain: { ...scope.config.brain, kind: "text", server: undefined },
      memory: { ...scope.config.memory, on: true, talk: true, person: "visitor" },
    };
    try {
      process.env.RAPPORT_HOME = join(home, "virtual");
      const virtual = await soakVirtual({ ...scope, config }, turns);
      process.env.RAPPORT_HOME = join(home, "live");
      const { halts, ...live } = await soakLive({ ...scope, config }, minutes);
      return {
        hangs: virtual.hangs + live.hangs,
        unanswered: virtual.unanswered + live.unanswered,
        memoryGrowth: Math.max(virtual.memoryGrowth, live.memoryGrowth),
        latencyGrowth: Math.max(virtual.latencyGrowth, live.latencyGrowth),
        haltP99Ms: halts.p99Ms,
        virtual,
        live,
        halts,
      };
    } finally {
      await rm(home, { recursive: true, force: true });
    }
  },
};
