import { cpus } from "node:os";

/**
 * Chooses how many threads the next step may use. llama.cpp's threads spin while they wait for each other,
 * so with one more thread than free cores a step takes ten to thirty times as long as with one fewer.
 */
export interface Governor {
  threads(): number;
  /** Runs one step, and learns from the share of the cores that it really got. */
  watch<T>(step: () => Promise<T>): Promise<T>;
}

/** Milliseconds of wall time, and of core time left idle on the machine and used by this process. */
export interface Usage {
  wallMs: number;
  idleMs: number;
  ownMs: number;
}

export function readUsage(): Usage {
  const { user, system } = process.cpuUsage();
  const idleMs = cpus().reduce((sum, { times }) => sum + times.idle, 0);
  return { wallMs: performance.now(), idleMs, ownMs: (user + system) / 1000 };
}

/** A core counts as free when others leave this much of it. */
const FREE_SHARE = 0.55;
/** The machine's counters tick every 10 ms, so a shorter span says little. */
const SHORTEST_SPAN_MS = 120;
/** Long enough that the recogniser's burst before each turn does not count as a busy machine. */
const WINDOW_MS = 2500;

export function createGovernor(most: number, read: () => Usage = readUsage): Governor & { sample(): void } {
  const samples = [read()];
  let threads = most;
  let stepped: Usage | undefined;

  function fit(from: Usage, to: Usage): void {
    if (to.wallMs - from.wallMs < SHORTEST_SPAN_MS) return;
    const free = (to.idleMs - from.idleMs + to.ownMs - from.ownMs) / (to.wallMs - from.wallMs);
    threads = Math.max(1, Math.min(most, Math.floor(free + 1 - FREE_SHARE)));
    stepped = undefined;
  }

  return {
    threads: () => threads,
    /** Call it a few times a second, so that the first step of a request starts right. */
    sample() {
      const now = read();
      samples.push(now);
      while (now.wallMs - (samples[0] as Usage).wallMs > WINDOW_MS && samples.length > 2) samples.shift();
      if ((samples.at(-2) as Usage).ownMs > now.ownMs - SHORTEST_SPAN_MS / 4) fit(samples[0] as Usage, now);
    },
    async watch(step) {
      const from = stepped ?? read();
      stepped = from;
      const result = await step();
      fit(from, read());
      return result;
    },
  };
}
