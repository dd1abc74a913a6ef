import type { Role } from "../../contracts/teamwork.ts";
import { type Condition, changesBy, type Facts, holds, same, type Value } from "./facts.ts";
import { ableFor, type Move } from "./moves.ts";

export interface Problem {
  facts: Facts;
  moves: readonly Move[];
  goal: readonly Condition[];
}

/** What differs from the problem's own facts. */
type Changes = ReadonlyMap<string, Value>;

/** A task that needs more states than this is too large to plan between two of a person's actions. */
const MOST_STATES = 20_000;

const reader = (facts: Facts, changes: Changes) => (fact: string) =>
  changes.has(fact) ? changes.get(fact) : facts.get(fact);

function after(move: Move, facts: Facts, changes: Changes): Changes {
  const next = new Map(changes);
  for (const [fact, value] of changesBy(move.gives, reader(facts, changes))) {
    if (same(value, facts.get(fact))) next.delete(fact);
    else next.set(fact, value);
  }
  return next;
}

/** The order of steps that takes the least work, if there is one. `extra` makes some steps dearer. */
export function search(
  { facts, moves, goal }: Problem,
  extra: (move: Move) => number = () => 0,
): Move[] | undefined {
  const priced = moves.map((move) => ({ move, cost: move.seconds + extra(move) }));
  const seen = new Set<string>();
  // Costs are whole numbers, so a list for each does the work of a heap.
  const byCost: ({ changes: Changes; path: Move[] }[] | undefined)[] = [[{ changes: new Map(), path: [] }]];
  for (const [cost, nodes = []] of byCost.entries()) {
    for (const { changes, path } of nodes) {
      const key = [...changes]
        .map(([fact, value]) => `${fact}=${value || ""}`)
        .sort()
        .join();
      if (seen.has(key)) continue;
      if (seen.add(key).size > MOST_STATES) return undefined;
      const read = reader(facts, changes);
      if (goal.every((condition) => holds(condition, read))) return path;
      for (const { move, cost: own } of priced) {
        if (ableFor(move, read).length === 0) continue;
        byCost[cost + own] ??= [];
        byCost[cost + own]?.push({ changes: after(move, facts, changes), path: [...path, move] });
      }
    }
  }
  return undefined;
}

/**
 * Plays steps in order. It gives who could take each, or else the index of the first that nobody could,
 * which is their number if they all work and miss the goal.
 */
export function rehearse({ facts, goal }: Problem, steps: readonly Move[]): Role[][] | number {
  const able: Role[][] = [];
  let changes: Changes = new Map();
  for (const move of steps) {
    able.push(ableFor(move, reader(facts, changes)));
    if (able.at(-1)?.length === 0) return able.length - 1;
    changes = after(move, facts, changes);
  }
  return goal.every((condition) => holds(condition, reader(facts, changes))) ? able : steps.length;
}

/** Who could take which step once these have been taken. */
export function possibleAfter(
  { facts, moves }: Problem,
  steps: readonly Move[],
): { move: Move; role: Role }[] {
  const read = reader(
    facts,
    steps.reduce<Changes>((changes, move) => after(move, facts, changes), new Map()),
  );
  return moves.flatMap((move) => ableFor(move, read).map((role) => ({ move, role })));
}

/** Who could begin this step of a plan now, with the rest still working after it. */
export function ableNow(problem: Problem, steps: readonly Move[], index: number): Role[] {
  const able = rehearse(problem, [...steps.slice(index, index + 1), ...steps.toSpliced(index, 1)]);
  return typeof able === "number" ? [] : (able[0] ?? []);
}

/** Whether the world has changed just as this step would change it. */
export function hasHappened(move: Move, before: Facts, now: Facts): boolean {
  const read = (fact: string): Value => before.get(fact);
  const changes = [...changesBy(move.gives, read)];
  return (
    move.needs.every((condition) => holds(condition, read)) &&
    changes.every(([fact, value]) => same(value, now.get(fact))) &&
    changes.some(([fact, value]) => !same(value, before.get(fact)))
  );
}
