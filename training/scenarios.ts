// Moments in a table's task at which a planner is asked, each with the answer that the search gives.

import type { TableSpec } from "../src/bodies/table/spec.ts";
import { Tabletop } from "../src/bodies/table/tabletop.ts";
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

export interface Scenario {
  brief: Brief;
  /** From whether the rollout behind the doubted step went on to fail. */
  verdict: Verdict;
  /** It is asked at the first alarm, when little may have gone wrong yet. */
  early: boolean;
  steps: { move: Move; role: Role }[];
}

export type Split = "train" | "test";

/** Tests stop at 4 s, about when a good pick is over, so that a rollout's length does not give its outcome away. */
const LATER_MS = { from: 2500, train: 8000, test: 4000 };
const SYLLABLES =
  "a al am an ce co da di do fe fen in lo lol ma me mi ne ol pa pre pro ra ri sol ta te to tri va xi zo".split(
    " ",
  );

const shuffled = <T>(items: readonly T[], chance: Chance): T[] =>
  items
    .map((item) => ({ item, rank: chance.next() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);

/** One layout in five is for tests alone. */
function splitOf({ things }: TableSpec): Split {
  const text = things
    .map(({ id, at }) => `${id} ${at}`)
    .sort()
    .join();
  return createChance(
    [...text].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), 0),
  ).happens(0.2)
    ? "test"
    : "train";
}

/** The task's own aim and its examples that name every parameter. The last third of those are for tests alone. */
export function wordingsOf({ aim, examples, parameters }: SharedTask, split: Split): string[] {
  const whole = examples
    .map((text) => text.replace(/\[(the )?[^\]]+\]\((\w+)\)/g, "$1{$2}"))
    .filter((text) => Object.keys(parameters).every((key) => text.includes(`{${key}}`)));
  const kept = whole.length - Math.ceil(whole.length / 3);
  const own = aim.replace(/\{/g, "the {");
  return split === "train" ? [own, ...whole.slice(0, kept)] : whole.length > 0 ? whole.slice(kept) : [own];
}

/** Some of the things that may be chosen, moved among their places. In training, some have made-up names. */
export function layoutOf(task: SharedTask, split: Split, chance: Chance): TableSpec {
  const table = task.table as TableSpec;
  const kinds = Object.values(task.parameters).flat();
  const [stock, fixed] = [true, false].map((is) =>
    table.things.filter(({ kind = "" }) => kinds.includes(kind) === is),
  );
  const homes = [...new Set(stock?.map(({ at }) => at))];
  const madeUp = (): string =>
    Array.from({ length: chance.pick([2, 3, 4]) ?? 2 }, () => chance.pick(SYLLABLES)).join("");
  for (;;) {
    const renames = split === "train" && chance.happens(0.4);
    const things = shuffled(stock ?? [], chance)
      .slice(0, Math.ceil(chance.between(Object.keys(task.parameters).length, (stock?.length ?? 0) + 2)))
      .map(({ id, kind, at }) => ({ id: renames ? madeUp() : id, kind, at: chance.pick(homes) ?? at }));
    const reachOf = () => (chance.happens(0.2) ? chance.pick(["human", "robot"] as const) : undefined);
    const places = table.places.map((place) =>
      homes.includes(place.id) ? { ...place, reach: reachOf() ?? place.reach } : place,
    );
    const layout = {
      ...table,
      places,
      things: [...things.sort((a, b) => a.at.localeCompare(b.at)), ...(fixed ?? [])],
    };
    const ids = [...layout.things, ...places].map(({ id }) => id);
    if (new Set(ids).size === ids.length && splitOf(layout) === split) return layout;
  }
}

/** The planner is asked at the first chunk above the threshold, or later if the person has let the arm go on. */
function momentOf(
  { chunks }: Rollout,
  split: Split,
  chance: Chance,
): { early: boolean; feedback: Rollout["chunks"] } {
  const alarm = chunks.findIndex(isAlarm);
  const early = alarm >= 0 && chance.happens(0.5);
  const untilMs = LATER_MS.from + (LATER_MS[split] - LATER_MS.from) * chance.next() ** 2;
  const told = early ? chunks.slice(0, alarm + 1) : chunks.filter(({ ms }) => ms <= untilMs);
  return { early, feedback: told.slice(-FEEDBACK_CHUNKS) };
}

function tryScenario(
  task: SharedTask,
  split: Split,
  chance: Chance,
  rollout?: Rollout,
): Scenario | undefined {
  const layout = layoutOf(task, split, chance);
  const bare = { id: BARE_TABLE, x: 0, y: 0, widthM: 1, depthM: 1 };
  const entities = new Tabletop({ ...layout, places: [...layout.places, bare] }).entities(true);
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
  for (let done = chance.happens(0.3) ? 0 : chance.between(0, plan.length - 1); done >= 1; done--) {
    const move = ready(problem, plan) as Move;
    for (const [fact, value] of changesBy(move.gives, (name) => facts.get(name))) facts.set(fact, value);
    plan = plan.filter((other) => other !== move);
  }
  const underWay = ready(problem, plan, "robot");
  if (underWay?.target && !rollout && chance.happens(0.3)) {
    const hand = underWay.who.includes("human") && chance.happens(0.3) ? PERSON : ROBOT;
    facts.set(`${underWay.object}.at`, hand).set(`${hand}.holds`, underWay.object);
  } else if (underWay?.who.includes("human") && chance.happens(0.1))
    barred.push(`robot ${signatureOf(underWay)}`);
  else if (underWay?.target && chance.happens(0.15)) facts.set(`${underWay.object}.at`, BARE_TABLE);
  const check = ready(problem, plan, "human");
  if (check && !check.rule && chance.happens(0.3)) facts.set(`${check.object}.checked`, "no");
  if (chance.happens(0.25)) {
    const changed = chance.pick(Object.keys(choices));
    choices = choose(Object.fromEntries(Object.entries(choices).filter(([key]) => key !== changed)));
  }

  problem = problemOf(choices);
  const told = [...barred];
  const first = search(problem);
  const doubted = rollout && first && ready(problem, first, "robot");
  if (!first?.length || (rollout && !(doubted?.target && doubted.who.includes("human")))) return undefined;
  const { early = false, feedback } = rollout ? momentOf(rollout, split, chance) : {};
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
      early,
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
