import type { World } from "../../contracts/world.ts";
import type { Part } from "../../core/part.ts";
import { type Call, isMotion } from "../../core/tool.ts";
import { factsOf } from "./facts.ts";
import { stateText } from "./proposal.ts";

/** A new request this soon after a stop is a change of mind, and not a fresh start. */
const WITHIN_MS = 15_000;

/** Logs a preference pair whenever one errand is cut short for another. A shared task logs its own. */
export function createRedirectLog(world: World): Part {
  return {
    name: "redirects",
    start({ timeline, signal }) {
      let cut: { call: Call; state: string; atMs: number } | undefined;
      timeline.on(
        ["run.requested", "run.ended"],
        (event) => {
          const { tool, args, parent, actor, claims } = event.data;
          if (parent !== undefined || actor !== "brain" || !isMotion(claims)) return;
          const call = { tool, args };
          if (event.topic === "run.ended") {
            const state = stateText(factsOf(world.all().filter(({ kind }) => kind === "thing")));
            cut = event.data.outcome.status === "cancelled" ? { call, state, atMs: event.at } : undefined;
            return;
          }
          const words = timeline.latest("turn.committed")?.data.text ?? "";
          if (cut && event.at - cut.atMs < WITHIN_MS && JSON.stringify(cut.call) !== JSON.stringify(call))
            timeline.publish("redirect.made", { state: cut.state, words, rejected: cut.call, chosen: call });
          cut = undefined;
        },
        signal,
      );
    },
  };
}
