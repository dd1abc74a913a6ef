import type { Lessons } from "./briefings.ts";
import { replyOf } from "./observation.ts";

/** In the form that DPO trainers read, such as TRL's. */
export interface Preference {
  version: 1;
  /** A `plan` is in the words that a planner reads and writes. A `call` has the state, and two calls as JSON. */
  kind: "plan" | "call";
  prompt: string;
  chosen: string;
  rejected: string;
  utterance: string;
  picture?: string;
}

/** The prompt has the new goal, as the planner's has after a redirect. Going on with the old plan is what was refused. */
export function preferenceOf({
  briefing,
  state,
  words,
  rejected,
  chosen,
}: Lessons["redirects"][number]): Preference {
  if (!briefing?.steps.length || !briefing.replaced.length || `${briefing.steps}` === `${briefing.replaced}`)
    return {
      version: 1,
      kind: "call",
      prompt: state,
      chosen: JSON.stringify(chosen),
      rejected: JSON.stringify(rejected),
      utterance: words,
    };
  return {
    version: 1,
    kind: "plan",
    prompt: briefing.observation,
    chosen: replyOf("fine", briefing.steps),
    rejected: replyOf("fine", briefing.replaced),
    utterance: words,
    picture: briefing.picture,
  };
}
