import type { TaskFile } from "../../contracts/task-file.ts";
import type { Hands } from "../../contracts/teamwork.ts";
import { factsOf, type Value } from "./facts.ts";
import { ableFor, type Choices, goalOf, type Move, movesOf } from "./moves.ts";
import { ableNow, search } from "./search.ts";

export interface Options {
  /** The steps of their own plan that they could begin now. */
  open: Move[];
  /** Every step that they could begin now, useful or not. */
  all: Move[];
}

/** What a simulated person makes of the workspace by themselves. They never see the robot's plan. */
export interface PartnerMind {
  options(choices: Choices): Options;
  noteChecked(id: string): void;
}

export function createPartnerMind(task: TaskFile, hands: Hands): PartnerMind {
  const things = hands.see().filter(({ kind }) => kind === "thing");
  const homes = new Map(things.flatMap(({ id, at }) => (at ? [[id, at] as const] : [])));
  const start = factsOf(hands.see());
  const checked = new Map<string, Value>();
  let last: { key: string; options: Options } | undefined;

  return {
    noteChecked: (id) => void checked.set(`${id}.checked`, "yes"),
    options(choices) {
      const setting = { task, choices, homes, entities: hands.see(), hasTool: () => true };
      const seen = factsOf(setting.entities);
      for (const [id, home] of homes) if (seen.get(`${id}.at`) === home) checked.delete(`${id}.checked`);
      const facts = new Map([...checked, ...seen]);
      const key = JSON.stringify([choices, [...facts]]);
      if (last?.key === key) return last.options;

      const problem = { facts, moves: movesOf(setting), goal: goalOf(setting, start) };
      // They plan for their own hands wherever either partner would do.
      const plan = search(problem, ({ who }) => (who.includes("human") ? 0 : 1)) ?? [];
      const open = plan.filter((_, index) => ableNow(problem, plan, index).includes("human"));
      const all = problem.moves.filter((move) => ableFor(move, (fact) => facts.get(fact)).includes("human"));
      last = { key, options: { open, all } };
      return last.options;
    },
  };
}
