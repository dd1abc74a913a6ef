import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "../src/math/numbers.ts";
import type { Benchmark } from "./benchmark.ts";
import { type Crowd, playCrowd } from "./load/crowd.ts";

const USUAL: Crowd = { objects: 100, people: 2, gazeHz: 200 };
const TENFOLD: Crowd = { objects: 1000, people: 20, gazeHz: 2000 };
const ROUNDS = 3;

export const load: Benchmark = {
  about: "the CPU time of ten times the usual objects, people and gaze samples",
  async run(scope) {
    const home = await mkdtemp(join(tmpdir(), "rapport-load-"));
    const rounds: { usual: number; tenfold: number }[] = [];
    try {
      // The first round is left out, since it pays for the compiler.
      for (let round = 0; round <= ROUNDS; round++) {
        const cost = { usual: 0, tenfold: 0 };
        for (const [name, crowd] of [
          ["usual", USUAL],
          ["tenfold", TENFOLD],
        ] as const) {
          process.env.RAPPORT_HOME = join(home, `${name}-${round}`);
          const played = await playCrowd(scope, crowd);
          scope.record({ round, ...crowd, ...played });
          cost[name] = played.cpuMsPerS;
        }
        if (round > 0) rounds.push(cost);
      }
    } finally {
      await rm(home, { recursive: true, force: true });
    }
    return {
      costRatio: median(rounds.map(({ usual, tenfold }) => tenfold / usual)),
      usualCpuMsPerS: median(rounds.map(({ usual }) => usual)),
      tenfoldCpuMsPerS: median(rounds.map(({ tenfold }) => tenfold)),
    };
  },
};
