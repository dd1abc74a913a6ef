import type { BodyState } from "../../contracts/body.ts";
import { after } from "../../core/clock.ts";
import type { Part } from "../../core/part.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import { HALTS } from "./driver.ts";

const LOW_PERCENT = 15;
/** A reading that wavers about a threshold is not news each time. */
const REPEAT_MS = 300_000;

/** The keys in body.yaml of what is wrong with a body. */
function troublesOf({ status, hotJoints = [], batteryPercent = 100, charging }: BodyState): string[] {
  if (status === "lost") return ["linkLost"];
  return [
    hotJoints.length > 0 && "hotJoints",
    batteryPercent <= LOW_PERCENT && !charging && "batteryLow",
  ].filter((key) => typeof key === "string");
}

/** The keys of the notes for the brain on what has changed. */
function newsOf(before: BodyState | undefined, { charging = false, flapOpen = false }: BodyState): string[] {
  return [
    charging !== (before?.charging ?? false) && (charging ? "note.charging" : "note.unplugged"),
    flapOpen !== (before?.flapOpen ?? false) && (flapOpen ? "note.flapOpen" : "note.flapClosed"),
  ].filter((key) => typeof key === "string");
}

/** Says when a body halts itself, loses its link, runs hot or runs low. The operator gets the detail, and the brain a note. */
export function createWarnings(phrases: Phrases, readsAll = () => true): Part {
  const states = new Map<string, BodyState>();
  return {
    name: "warnings",
    describe() {
      const percent = states
        .values()
        .find(({ batteryPercent }) => batteryPercent !== undefined)?.batteryPercent;
      return percent === undefined || !readsAll()
        ? undefined
        : phrase(phrases, "note.battery", { percent: Math.round(percent) });
    },
    start({ timeline, clock, signal, call }) {
      const note = (text: string): void => timeline.publish("note.given", { text }, { source: "warnings" });
      const saidAt = new Map<string, number>();
      function review(state: BodyState): void {
        const last = states.get(state.body);
        const [before, now] = [last ? troublesOf(last) : [], troublesOf(state)];
        states.set(state.body, state);
        for (const key of newsOf(last, state)) note(phrase(phrases, key));
        if (before.includes("linkLost") && state.status === "live")
          call("say", { text: phrase(phrases, "linkBack") });
        for (const key of now.filter((one) => !before.includes(one))) {
          if (key !== "linkLost" && clock.now() - (saidAt.get(key) ?? -Infinity) < REPEAT_MS) continue;
          saidAt.set(key, clock.now());
          const text = phrase(phrases, key, { percent: Math.round(state.batteryPercent ?? 0) });
          const detail = key === "hotJoints" ? `${text} (${state.hotJoints?.join(", ")})` : text;
          timeline.publish("fault", { part: state.body, message: state.reason ?? detail });
          note(phrase(phrases, "note.trouble", { text: detail }));
          call("say", { text });
        }
      }
      timeline.latest("bodies.changed")?.data.bodies.forEach(review);
      timeline.on("bodies.changed", ({ data }) => data.bodies.forEach(review), signal);
      timeline.on(
        "halt.requested",
        ({ data: { reason } }) => {
          if (!HALTS.some((key) => phrase(phrases, key) === reason)) return;
          note(phrase(phrases, "note.trouble", { text: reason }));
          // The halt ends all speech, so this comes after it.
          after(clock, 0, () => call("say", { text: reason }), signal);
        },
        signal,
      );
    },
  };
}
