import type { Part } from "../../../core/part.ts";
import type { Scope } from "../../../core/tool.ts";
import { createAsking } from "./asking.ts";
import { pictureSkills } from "./pictures.ts";
import { questionSkills } from "./questions.ts";
import { searchSkills } from "./search.ts";
import type { LookingSetup } from "./setup.ts";
import { teachingSkills } from "./teaching.ts";

/** The tools for looking on request, less any that the body has itself. */
export function createLooking(setup: LookingSetup): Part {
  let scope: Scope;
  const asking = setup.mayHaveCamera ? createAsking(setup) : undefined;
  const tools = [
    ...(asking?.tools ?? []),
    ...pictureSkills(setup),
    ...searchSkills(setup),
    ...questionSkills(setup, () => ({ timeline: scope.timeline, nowMs: scope.clock.now() })),
    ...teachingSkills(setup),
  ];
  return {
    name: "looking",
    tools: tools.filter(({ name }) => !setup.has(name)),
    start(given) {
      scope = given;
      return asking?.start(given);
    },
    recognise: asking?.recognise,
  };
}
