import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { configOf } from "../../src/app/config.ts";
import { ALL_TOPICS } from "../../src/app/install.ts";
import { createVirtualClock } from "../../src/core/clock.ts";
import type { Event, Topic, Topics } from "../../src/core/timeline.ts";
import { feature as teamwork } from "../../src/features/teamwork/index.ts";
import { type RecordedOptions, startRecordedRobot } from "../../src/research/replay/capture.ts";
import type { Settings } from "../../src/setup/config.ts";
import type { Models } from "../../src/setup/models.ts";

export function scratchFile(name: string, text?: string): string {
  const folder = mkdtempSync(join(tmpdir(), "rapport-team-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  if (text !== undefined) writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** A whole robot on the virtual clock, as `rapport start` wires it, with no sound. */
export async function startTeam(models: Models, settings: Settings, options: Partial<RecordedOptions> = {}) {
  const clock = createVirtualClock();
  const config = configOf({ preset: "teammate", ...settings, team: { planMs: 0, ...settings.team } });
  const robot = await startRecordedRobot({
    config,
    models,
    clock,
    simulated: true,
    hears: false,
    speaks: false,
    ...options,
  });
  const { session } = robot;
  const events: Event[] = [];
  const over = new AbortController();
  session.timeline.on(Object.keys(ALL_TOPICS) as Topic[], (event) => events.push(event), over.signal);
  onTestFinished(() => session.stop().finally(() => over.abort()));

  const all = <T extends Topic>(topic: T) =>
    events.flatMap((event) => (event.topic === topic ? [event.data as Topics[T]] : []));
  const said = () => all("voice.ended").flatMap(({ heard }) => heard || []);
  async function until(condition: () => unknown) {
    for (let waited = 0; !condition(); waited += 100) {
      if (waited > 200_000) throw new Error(`The condition was never met. It said: ${said().join(" | ")}`);
      await clock.sleep(100);
    }
  }
  return {
    ...robot,
    clock,
    events,
    all,
    said,
    until,
    plan: () => all("plan.changed").at(-1),
    whereIs: (id: string) =>
      robot.features
        .of(teamwork)
        .body?.hands.see()
        .find((one) => one.id === id)?.at ?? robot.simulator.whereIs()[id],
    /** Tells it something, and gives all that it says in the next `ms`. */
    async ask(text: string, ms = 6000) {
      const before = said().length;
      session.tell(text);
      await clock.sleep(ms);
      return said().slice(before).join(" ");
    },
    /** The person's hand does one thing on the table. */
    async play(move: Topics["board.played"]) {
      session.timeline.publish("board.played", move);
      await clock.sleep(100);
      await until(() => !session.timeline.latest("partner.moved")?.data.active);
    },
  };
}
