import type { Feature } from "../feature.ts";
import { feature as memory } from "../memory/index.ts";
import { createLater } from "./later.ts";

/** Timers, reminders and requests for later. */
export const feature: Feature = {
  install({ clock, language, options, room, installed }) {
    const { date = Date.now, keepsTimers = clock.isReal || options.store !== undefined } = options;
    const originMs = date() - clock.now();
    return {
      parts: ({ yielding }) => [
        yielding(
          createLater({
            language,
            site: room ? "simulator" : "room",
            store: keepsTimers ? installed(memory).store : undefined,
            date: clock.isReal || options.date ? date : () => originMs + clock.now(),
          }),
        ),
      ],
    };
  },
};
