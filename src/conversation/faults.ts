import type { Clock } from "../core/clock.ts";
import type { Runner } from "../core/runner.ts";
import type { Timeline } from "../core/timeline.ts";
import { isMotion, type Run } from "../core/tool.ts";
import { type Phrases, phrase } from "../language/phrases.ts";
import { FAULTED } from "./unfinished.ts";

export interface FaultsSetup {
  clock: Clock;
  timeline: Timeline;
  runner: Runner;
  phrases: Phrases;
  signal: AbortSignal;
}

/** In the words of the system and of SQLite, which reach here from whichever part was writing. */
const FULL_DISK = /\b(ENOSPC|EDQUOT)\b|database or disk is full/;
/** Without one of these, somebody may be unable to stop the robot. */
const STOPS = ["model", "microphone", "console", "words", "control"];
/** The person misses these only if the robot stops for them, and their lines say that it has. */
const QUIET = ["model", "console", "control"];
/** These last, and are reported again and again. */
const REPEAT_MS: Record<string, number> = { disk: 1_800_000, microphone: 60_000, date: 60_000 };

/** Brings the robot to rest for a fault that calls for it, and says what was lost. */
export function watchFaults({ clock, timeline, runner, phrases, signal }: FaultsSetup): void {
  const last = new Map<string, { run: Run; atMs: number }>();

  function stop(reason: string): boolean {
    const moving = runner.active().filter(({ claims, actor }) => isMotion(claims) && actor !== "idle");
    // From the top, since a parent would take a cancelled child for a failure, and try again.
    const rootOf = (run: Run): Run => {
      const parent = runner.active().find(({ id }) => id === run.parent);
      return parent ? rootOf(parent) : run;
    };
    for (const run of moving.map(rootOf).reverse()) run.cancel(reason);
    if (moving.length > 0) timeline.publish("work.stopped", {});
    return moving.length > 0;
  }

  timeline.on(
    "fault",
    ({ data }) => {
      const lost = data.lost ?? (FULL_DISK.test(data.message) ? "disk" : undefined);
      if (!lost) return;
      const hasStopped = STOPS.includes(lost) && stop(`${FAULTED}: ${lost}`);
      const before = last.get(lost);
      const isRecent = before && clock.now() - before.atMs < (REPEAT_MS[lost] ?? 0);
      if (!hasStopped && (QUIET.includes(lost) || isRecent)) return;
      if (hasStopped && !QUIET.includes(lost))
        runner.call("say", { text: phrase(phrases, "stopped") }, "part");
      // A voice that is still broken would fail on the apology too, and apologise for that.
      if (runner.active().some(({ id }) => id === before?.run.id)) return;
      const run = runner.call("say", { text: phrase(phrases, `lost.${lost}`) }, "part");
      last.set(lost, { run, atMs: clock.now() });
    },
    signal,
  );
}
