import type { Part } from "../core/part.ts";
import type { Sounds } from "./sounds.ts";

const GAP_MS = 150;

/** Synthesises likely replies while the robot has nothing else to do, and gives way the moment it has. */
export function createForesight(sounds: Sounds, likely: () => string[]): Part {
  return {
    name: "foresight",
    start({ clock, timeline, signal }) {
      let work: AbortController | undefined;
      // Vision gives way to every other process, so it is left gaps to work in.
      const rest = async (): Promise<void> => {
        if (timeline.latest("cameras.changed")?.data.cameras.some(({ status }) => status === "live"))
          await clock.sleep(GAP_MS, signal);
      };
      const refresh = (): void => {
        const free =
          timeline.latest("status.changed")?.data.status === "listening" &&
          !timeline.latest("speech.changed")?.data.speaking;
        if (free === (work !== undefined)) return;
        work?.abort();
        work = free ? new AbortController() : undefined;
        // A failure here loses nothing: the reply is synthesised when it is needed, and reports its own.
        if (work) sounds.foresee(likely(), AbortSignal.any([signal, work.signal]), rest).catch(() => {});
      };
      timeline.on(["status.changed", "speech.changed"], refresh, signal);
      refresh();
    },
  };
}
