import * as fc from "fast-check";
import { expect, it } from "vitest";
import { z } from "zod";
import { defineTool } from "../../src/core/tool.ts";
import { PROVIDERS } from "../../src/models/realtime/providers.ts";
import { noise, speech } from "../support/room.ts";
import { calling, linesOf } from "./provider.ts";
import { startSpeechRig } from "./rig.ts";

const EVENTS = [
  "speak",
  "type",
  "cough",
  "stop",
  "tap",
  "touch",
  "finish",
  "drop",
  "warn",
  "outage",
] as const;
const steps = fc.array(
  fc.tuple(
    fc.constantFrom(...EVENTS, "speak", "type", "finish"),
    fc.constantFrom(0, 15, 60, 150, 400, 1100, 2500),
  ),
  { minLength: 10, maxLength: 18 },
);

it.each(PROVIDERS)(
  "%s: in any order of events, each call runs at most once and is answered",
  async (provider) => {
    let total = 0;
    const property = fc.asyncProperty(
      steps,
      fc.array(fc.nat(2), { minLength: 12, maxLength: 12 }),
      async (events, plan) => {
        const started: number[] = [];
        const pending: (() => void)[] = [];
        const work = defineTool({
          name: "work",
          description: "Works until it is released",
          claims: [],
          input: z.object({ job: z.number() }),
          run: ({ job }, { signal }) =>
            new Promise<void>((resolve) => {
              started.push(job);
              pending.push(resolve);
              signal.addEventListener("abort", () => resolve());
            }),
        });
        let [replies, jobs] = [0, 0];
        const mind = () =>
          calling(
            `Reply ${replies} is this.`,
            ...Array.from({ length: plan[replies++] ?? 0 }, () => ({ tool: "work", args: { job: jobs++ } })),
          );
        const rig = await startSpeechRig(provider, {
          server: { mind },
          parts: [{ name: "work", tools: [work] }],
        });
        const { session, server, room, clock } = rig;
        const happen: Record<(typeof EVENTS)[number], () => unknown> = {
          speak: () => room.make(speech("do some work")),
          type: () => session.tell("work again"),
          cough: () => room.make(noise(150)),
          stop: () => room.make(speech("stop")),
          tap: session.interrupt,
          touch: () => rig.timeline.publish("touch.felt", { where: "head" }),
          finish: () => pending.shift()?.(),
          drop: server.drop,
          warn: () => server.open()[0]?.warn(),
          outage: () => Object.assign(server, { isDown: !server.isDown }).drop(),
        };
        for (const [event, ms] of events) {
          void happen[event]();
          await clock.sleep(ms);
        }
        server.isDown = false;
        await clock.sleep(6000);
        await rig.until(() => {
          pending.shift()?.();
          return rig.timeline.latest("status.changed")?.data.status === "listening";
        });
        rig.leave();
        await clock.sleep(70_000);
        server.mind = () => ({ say: "Still here." });
        await rig.ask("anyone there");

        expect(rig.said().at(-1)).toBe("Still here.");
        expect(rig.timeline.latest("status.changed")?.data.status).toBe("listening");
        expect(new Set(started).size).toBe(started.length);
        expect(server.rejected).toEqual([]);
        expect(server.open().flatMap(({ openCalls }) => [...openCalls])).toEqual([]);
        const endings =
          linesOf(server.asked.at(-1))
            .join()
            .match(/"status":"(succeeded|cancelled)"/g) ?? [];
        expect(endings.length).toBeGreaterThanOrEqual(started.length);
        total += started.length;
        await session.stop();
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 20 });
    expect(total).toBeGreaterThan(25);
  },
  120_000,
);
