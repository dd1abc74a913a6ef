// Moments in a task at which a planner is asked, each with the answer that the search gives.

import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { BARE_TABLE } from "../src/bodies/table/workbench/benchtop.ts";
import { isAlarm } from "../src/contracts/arm.ts";
import { FEEDBACK_CHUNKS, type Verdict } from "../src/contracts/plan-writer.ts";
import type { Role } from "../src/contracts/teamwork.ts";
import { PERSON, ROBOT } from "../src/contracts/world.ts";
import { carriedOver, shareOut } from "../src/features/teamwork/agenda.ts";
import { changesBy, factsOf } from "../src/features/teamwork/facts.ts";
import {
  type Choices,
  filled,
  goalOf,
  type Move,
  movesOf,
  named,
  signatureOf,
} from "../src/features/teamwork/moves.ts";
import type { Brief } from "../src/features/teamwork/proposal.ts";
import { ableNow, type Problem, search } from "../src/features/teamwork/search.ts";
import type { SharedTask } from "../src/features/teamwork/task-files.ts";
import { type Chance, createChance } from "../src/math/chance.ts";
import type { Rollout } from "../src/storage/rollouts.ts";
import { type Split, sceneOf } from "./layouts.ts";

export interface Scenario {
  brief: Brief;
  /** From whether the rollout behind the doubted step went on to fail. */
  verdict: Verdict;
  steps: { move: Move; role: Role }[];
  /** The workspace at that moment, as a JPEG data URL. */
  render(): Promise<string>;
}

/** Tests stop at 4 s, about when a good pick is over, so that a rollout's length does not give its outcome away. */
const LATER_MS = { from: 2500, train: 8000, test: 4000 };

const WORDINGS: Record<string, Record<Split, string[]> | undefined> = parse(
  readFileSync(new URL("./wordings.yaml", import.meta.url), "utf8"),
);

/** Ways to state the goal. Training has the task's own aim, and its examples that name every parameter. */
export function wordingsOf({ name, aim, examples, parameters }: SharedTask, split: Split): string[] {
  const whole = examples
    .map((text) => text.replace(/\[(the )?[^\]]+\]\((\w+)\)/g, "$1{$2}"))
    .filter((text) => Object.keys(parameters).every((key) => text.includes(`{${key}}`)));
  const own = aim.replace(/\{/g, "the {");
  const { train = [], test = [own] } = WORDINGS[name] ?? {};
  return split === "train" ? [own, own, ...whole, ...train] : test;
}

/** The planner is asked at the first alarm, or some time into the pick. */
function momentOf({ chunks }: Rollout, split: Split, chance: Chance): Rollout["chunks"] {
  const alarm = chunks.findIndex(isAlarm);
  const early = alarm >= 0 && chance.happens(0.5);
  const untilMs = LATER_MS.from + (LATER_MS[split] - LATER_MS.from) * chance.next() ** 2;
  const told = early ? chunks.slice(0, alarm + 1) : chunks.filter(({ ms }) => ms <= untilMs);
  return told.slice(-FEEDBACK_CHUNKS);
}

function tryScenario(
  task: SharedTask,
  split: Split,
  chance: Chance,
  rollout?: Rollout,
): Scenario | undefined {
  const { entities, render } = sceneOf(task, split, chance);
  const homes = new Map(entities.flatMap(({ id, at }) => (at ? [[id, at] as const] : [])));
  const start = factsOf(entities);
  const facts = new Map(start);
  const barred: string[] = [];
  function choose(before: Choices = {}): Choices {
    const choices = { ...before };
    for (const [key, kinds] of Object.entries(task.parameters))
      choices[key] ??=
        chance.pick(named(kinds, entities).filter(({ id }) => !Object.values(choices).includes(id)))?.id ??
        "";
    return choices;
  }
  function problemOf(choices: Choices): Problem {
    const setting = { task, choices, entities, homes, hasTool: () => true };
    const moves = movesOf(setting).map((move) => ({
      ...move,
      who: move.who.filter(
        (role) => move.source === ROBOT || !barred.includes(`${role} ${signatureOf(move)}`),
      ),
    }));
    return { facts, moves, goal: goalOf(setting, start) };
  }
  const ready = (problem: Problem, plan: Move[], role?: Role): Move | undefined =>
    chance.pick(
      plan.filter((_, index) => ableNow(problem, plan, index).some((able) => able === (role ?? able))),
    );

  let choices = choose();
  let problem = problemOf(choices);
  let plan = search(problem) ?? [];
  // A kitchen comes with its work under way.
  for (
    let done = task.kitchen || chance.happens(0.3) ? 0 : chance.between(0, plan.length - 1);
    done >= 1;
    done--
  ) {
    const move = ready(problem, plan) as Move;
    for (const [fact, value] of changesBy(move.gives, (name) => facts.get(name))) facts.set(fact, value);
    plan = plan.filter((other) => other !== move);
  }
  const underWay = task.table && ready(problem, plan, "robot");
  if (underWay?.target && !rollout && chance.happens(0.3)) {
    const hand = underWay.who.includes("human") && chance.happens(0.3) ? PERSON : ROBOT;
    facts.set(`${underWay.object}.at`, hand).set(`${hand}.holds`, underWay.object);
  } else if (underWay?.who.includes("human") && chance.happens(0.1))
    barred.push(`robot ${signatureOf(underWay)}`);
  else if (underWay?.target && chance.happens(0.15)) facts.set(`${underWay.object}.at`, BARE_TABLE);
  const check = ready(problem, plan, "human");
  if (check && !check.rule && chance.happens(0.3)) facts.set(`${check.object}.checked`, "no");
  if (task.table && chance.happens(0.25)) {
    const changed = chance.pick(Object.keys(choices));
    choices = choose(Object.fromEntries(Object.entries(choices).filter(([key]) => key !== changed)));
  }

  problem = problemOf(choices);
  const told = [...barred];
  const first = search(problem);
  const doubted = rollout && first && ready(problem, first, "robot");
  if (!first?.length || (rollout && !(doubted?.target && doubted.who.includes("human")))) return undefined;
  const feedback = rollout && momentOf(rollout, split, chance);
  for (const trait of feedback?.at(-1)?.noticed ?? []) facts.set(`${doubted?.object}.${trait}`, true);
  const verdict = rollout?.success === false ? "failing" : "fine";
  if (doubted && verdict === "failing") barred.push(`robot ${signatureOf(doubted)}`);
  const answered = verdict === "failing" ? problemOf(choices) : problem;
  const moves = verdict === "failing" ? search(answered) : first;
  const wish = (move: Move): Role | undefined => (move === doubted ? "robot" : undefined);
  const names = Object.fromEntries(
    Object.entries(choices).map(([key, id]) => [key, id.replaceAll("-", " ")]),
  );
  const aim = filled(chance.pick(wordingsOf(task, split)) ?? "", names);
  return (
    moves && {
      brief: { problem, aim, barred: told, progress: [], images: [], doubted, feedback },
      verdict,
      render: () => render(facts, rollout !== undefined),
      steps: shareOut(
        answered,
        carriedOver(moves, [], () => 0),
        wish,
      ),
    }
  );
}

/** With a rollout, the robot is at a step, and that rollout is how it goes. */
export function scenarioOf(
  task: SharedTask,
  split: Split,
  seed: number,
  rollout?: Rollout,
): Scenario | undefined {
  const chance = createChance(seed);
  for (let attempt = 0; attempt < 50; attempt++) {
    const scenario = tryScenario(task, split, chance, rollout);
    if (scenario) return scenario;
  }
  return undefined;
}
