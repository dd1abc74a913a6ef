import { execFile } from "node:child_process";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Robot } from "../../src/app/robot.ts";
import { clamp, median, quantile, sum } from "../../src/math/numbers.ts";
import { loadWhisper } from "../../src/models/whisper/recogniser.ts";
import type { BenchScope } from "../benchmark.ts";
import type { Spoken } from "../live-turns.ts";
import type { OpenConsole } from "./console.ts";
import { stolenMs } from "./machine.ts";

const SENDER = fileURLToPath(new URL("halt-sender.ts", import.meta.url));

function ticks(): { idle: number; all: number } {
  const times = cpus().map((cpu) => cpu.times);
  return { idle: sum(times.map(({ idle }) => idle)), all: sum(times.flatMap(Object.values)) };
}

/** Times each from a console's socket in another process until the body's `halt` has returned and every run is cancelled. */
export async function sendHalts(
  { session }: Robot,
  { origin }: OpenConsole,
  count: number,
  onDelay: (ms: number) => void,
) {
  const reached: number[] = [];
  const over = new AbortController();
  const note = (): number => reached.push(Number(process.hrtime.bigint()) / 1e6);
  session.timeline.on("halt.changed", ({ data }) => data.halted && note(), over.signal);
  const { stdout } = await promisify(execFile)(process.execPath, [SENDER, origin, `${count}`]);
  await session.clock.sleep(1000);
  over.abort();

  const sent: number[] = JSON.parse(stdout);
  // Each halt has an arrival of its own, so one that is lost makes all the later ones late.
  const delays = reached.slice(0, count).map((at, index) => at - (sent[index] as number));
  delays.forEach(onDelay);
  return {
    count,
    missed: Math.abs(count - reached.length),
    medianMs: median(delays),
    p99Ms: quantile(delays, 0.99),
    longestMs: Math.max(...delays),
  };
}

/** A halt ends the session's own inference, so two more recognisers, each with all the threads, never rest. */
export async function timeHalts(
  { models, record }: BenchScope,
  robot: Robot,
  page: OpenConsole,
  { audio }: Spoken,
  minutes: number,
) {
  const over = new AbortController();
  const { signal } = over;
  const load = () => loadWhisper(models.chosen.recogniser ?? "", { ...models.setup, signal });
  const work = (await Promise.all([load(), load()])).map(async (recogniser) => {
    try {
      for (;;) await recogniser.transcribe(audio.samples, [], signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  });

  const [before, stolenBefore] = [ticks(), stolenMs()];
  const count = Math.round(clamp(100 * minutes, 100, 1000));
  const sending = sendHalts(robot, page, count, (ms) => record({ part: "halt", ms }));
  const [figures] = await Promise.all([sending.finally(() => over.abort()), ...work]);
  const [after, stolenAfter] = [ticks(), stolenMs()];
  return {
    ...figures,
    coresBusy: 1 - (after.idle - before.idle) / (after.all - before.all),
    stolenMs: stolenAfter - stolenBefore,
  };
}
