// A robot that is written by hand as a `Body`, without the kit: a trolley on a rail.
import { type Body, standardTool, ToolFailure } from "rapport";

const STOPS_CM: Record<string, number> = { door: 0, oven: 200, window: 450 };
/** Stands for your motor driver. */
export const rail = { positionCm: 0, moving: false };

// A standard tool comes with its examples, announcements and limits. You write only how it runs.
const go = standardTool("go", async ({ target }, { clock, signal }) => {
  const goalCm = STOPS_CM[target];
  if (goalCm === undefined) throw new ToolFailure("My rail doesn't go there.");
  rail.moving = true;
  try {
    // Short, bounded steps: if this program dies, the trolley stands still.
    while (rail.positionCm !== goalCm) {
      await clock.sleep(50, signal);
      rail.positionCm += 2 * Math.sign(goalCm - rail.positionCm);
    }
  } finally {
    rail.moving = false;
  }
});

export default {
  name: "trolley",
  fullDuplex: true,
  tools: [go],
  start: ({ timeline }) =>
    timeline.publish("world.told", {
      entities: Object.keys(STOPS_CM).map((id) => ({ id, kind: "place", label: id })),
    }),
  halt() {
    rail.moving = false;
  },
} satisfies Body;
