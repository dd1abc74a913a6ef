// What a fine-tuned planner reads and writes. Its weights depend on every word, so this is in no language file.

import type { PlanRequest, Verdict } from "../../contracts/plan-writer.ts";
import type { Role } from "../../contracts/teamwork.ts";
import type { Facts } from "./facts.ts";
import { type Brief, lineOf, stepsAfter } from "./proposal.ts";

const UNSAID = /\.(at|home|holds|kind|reach|sizeM|colour)$/;

const ownerOf = (fact: string): string => fact.slice(0, fact.lastIndexOf("."));

function sceneOf(facts: Facts): string[] {
  const notable = Map.groupBy(
    [...facts].filter(([fact, value]) => value && !UNSAID.test(fact)),
    ([fact]) => ownerOf(fact),
  );
  const described = (id: string): string => {
    const home = facts.get(`${id}.home`);
    const traits = (notable.get(id) ?? []).map(([fact, value]) => {
      const name = fact.slice(id.length + 1);
      return value === true ? name : `${name}=${value}`;
    });
    notable.delete(id);
    return [id, ...traits.sort(), ...(home && home !== facts.get(`${id}.at`) ? ["from", home] : [])].join(
      " ",
    );
  };
  const placed = [...facts].filter(([fact, value]) => fact.endsWith(".at") && value);
  const places = [...Map.groupBy(placed, ([, place]) => place)].map(
    ([place, things]) => `at ${place}: ${things.map(([fact]) => described(ownerOf(fact))).join(", ")}`,
  );
  const limited = [...facts].flatMap(([fact, value]) =>
    fact.endsWith(".reach") ? `only ${value} reaches ${ownerOf(fact)}` : [],
  );
  return [...places, ...[...notable.keys()].map(described), ...limited];
}

export function observationOf({ problem, aim, barred, doubted }: Brief): string {
  const skills = (role: Role): string[] => {
    const verbs = new Set(problem.moves.flatMap(({ verb, who }) => (who.includes(role) ? verb : [])));
    return verbs.size > 0 ? [`${role} can ${[...verbs].sort().join(" ")}`] : [];
  };
  return [
    `goal: ${aim}`,
    ...(["robot", "human", "joint"] as const).flatMap(skills),
    ...sceneOf(problem.facts),
    ...barred.map((step) => `never ${step}`),
    ...(doubted ? [`robot is at ${lineOf(doubted)}`] : []),
  ].join("\n");
}

export function requestOf(brief: Brief): PlanRequest {
  return {
    observation: observationOf(brief),
    stepsAfter: (reply) => stepsAfter(reply, brief),
    feedback: brief.feedback,
    images: brief.images,
  };
}

/** A reply as a planner is taught to give it. */
export const replyOf = (verdict: Verdict, steps: readonly string[]): string =>
  [`arm ${verdict}`, ...steps].join("\n");
