import type { Role } from "../../contracts/teamwork.ts";
import { PERSON, ROBOT } from "../../contracts/world.ts";
import { AGENTS, holds } from "./facts.ts";
import { type Move, signatureOf } from "./moves.ts";
import { ableNow, type Problem, rehearse } from "./search.ts";

/** A step of the plan under way. */
export interface Item {
  id: number;
  move: Move;
  role: Role;
  isRunning: boolean;
  /** A step of the robot's is running from when it is announced, and has begun once the robot moves. */
  hasBegun?: boolean;
  /** Its role has been told to the person, or chosen by a model, so it stays unless it must change. */
  isSettled: boolean;
}

const movesIn = (items: readonly Item[]): Move[] => items.map(({ move }) => move);

export const isValid = (problem: Problem, items: readonly Item[]): boolean =>
  typeof rehearse(problem, movesIn(items)) !== "number";

export function isReady(problem: Problem, items: readonly Item[], item: Item): boolean {
  return ableNow(problem, movesIn(items), items.indexOf(item)).includes(item.role);
}

/**
 * Points each step at this world's moves, and at where its thing is now. What somebody has picked up makes
 * a step theirs. Gives nothing if a step no longer exists.
 */
export function followed({ facts, moves }: Problem, items: readonly Item[]): Item[] | undefined {
  const sources = new Map<Item, string>();
  for (const [role, agent] of Object.entries(AGENTS)) {
    const held = facts.get(`${agent}.holds`);
    // Of one thing's several steps, only the next can be meant.
    const fitting = items.filter(
      ({ move }) =>
        move.object === held &&
        move.target &&
        facts.get(`${move.source}.holds`) !== (move.source === agent ? "" : held),
    );
    const possible = facts.has(`${held}.at`) ? fitting.slice(0, 1) : fitting;
    const rank = (item: Item): number =>
      item.move.source === agent
        ? 0
        : item.role === role
          ? 2 - Number(item.isRunning)
          : 3 + Number(item.isRunning);
    const [meant] = possible.filter((item) => !sources.has(item)).sort((a, b) => rank(a) - rank(b));
    if (meant) sources.set(meant, agent);
  }

  const next = items.map((item, index) => {
    const { move } = item;
    const isFirst = items.findIndex((other) => other.move.object === move.object) === index;
    const at = isFirst && move.target ? facts.get(`${move.object}.at`) : undefined;
    const source = sources.get(item) ?? at ?? move.source;
    const actor = source === ROBOT || source === PERSON ? source : move.actor;
    const twin = moves.find(
      (one) =>
        one.rule === move.rule &&
        one.source === source &&
        signatureOf(one) === signatureOf(move) &&
        (one.actor ?? actor) === actor,
    );
    return twin && { ...item, move: twin };
  });
  return next.every((item) => item !== undefined) ? next : undefined;
}

/** New steps in place of old ones. Those that do the same job keep their id, role and state. */
export function carriedOver(moves: readonly Move[], old: readonly Item[], newId: () => number): Item[] {
  const left = old.toSorted((a, b) => Number(b.isRunning) - Number(a.isRunning));
  const take = (fits: (item: Item) => boolean): Item | undefined =>
    left.some(fits) ? left.splice(left.findIndex(fits), 1)[0] : undefined;
  const alike = (move: Move, item: Item): boolean => signatureOf(item.move) === signatureOf(move);
  const exact = moves.map((move) =>
    take((item) => alike(move, item) && item.move.source === move.source && move.who.includes(item.role)),
  );
  return moves.map((move, index) => {
    const before = exact[index] ?? take((item) => alike(move, item) && !item.isRunning);
    return { id: newId(), role: "robot", isRunning: false, isSettled: false, ...before, move };
  });
}

/** Gives each step to whoever would finish it first, so that the two work side by side. `wish` comes before that. */
export function shareOut(
  problem: Problem,
  items: readonly Item[],
  wish: (move: Move) => Role | undefined,
): Item[] {
  const able = rehearse(problem, movesIn(items));
  if (typeof able === "number") return [...items];
  const freeAt = { robot: 0, human: 0 };
  const knownAt = new Map<string, number>();
  const lanesOf = (role: Role): ("robot" | "human")[] => (role === "joint" ? ["robot", "human"] : [role]);
  const isFixed = (item: Item, index: number): boolean =>
    (item.isRunning || item.isSettled) && able[index]?.includes(item.role) === true;
  const isFirst = (item: Item, index: number): boolean =>
    isFixed(item, index) && ableNow(problem, movesIn(items), index).length > 0;
  for (const [index, item] of items.entries())
    for (const lane of isFirst(item, index) ? lanesOf(item.role) : []) freeAt[lane] += item.move.seconds;

  const shared = items.map((item, index) => {
    const { move } = item;
    const unmet = move.needs.filter((condition) => !holds(condition, (fact) => problem.facts.get(fact)));
    const readyAt = Math.max(0, ...unmet.flat().map(({ fact }) => knownAt.get(fact) ?? 0));
    const endOf = (role: Role): number =>
      Math.max(readyAt, ...lanesOf(role).map((lane) => freeAt[lane])) + move.seconds;
    const options = able[index] ?? [];
    const wished = options.find((role) => role === wish(move));
    const [soonest = item.role] = options.toSorted(
      (a, b) => endOf(a) - endOf(b) || Number(b === "robot") - Number(a === "robot"),
    );
    const role = isFixed(item, index) ? item.role : (wished ?? soonest);
    const endAt = isFirst(item, index) ? move.seconds : endOf(role);
    for (const lane of lanesOf(role)) freeAt[lane] = Math.max(freeAt[lane], endAt);
    for (const { fact } of move.gives) knownAt.set(fact, Math.max(endAt, knownAt.get(fact) ?? 0));
    return role === item.role ? item : { ...item, role, isRunning: false, isSettled: false };
  });
  return occupied(problem, occupied(problem, shared, "robot", wish), "human", wish);
}

/** A partner with nothing to do now takes a step that the other has not come to, and has not been asked for. */
function occupied(
  problem: Problem,
  items: Item[],
  lane: "robot" | "human",
  wish: (move: Move) => Role | undefined,
): Item[] {
  const able = items.map((_, index) => ableNow(problem, movesIn(items), index));
  const atHand = items.filter((item, index) => item.isRunning || able[index]?.includes(item.role));
  if (atHand.some(({ role }) => role === lane || role === "joint")) return items;
  const isFree = (item: Item): boolean => !item.isSettled && !item.isRunning && !wish(item.move);
  // The robot gives away only what it could not begin at once itself.
  const kept = lane === "human" ? (atHand.find((item) => !isFree(item)) ?? atHand[0]) : undefined;
  const spare = items.find((item, index) => item !== kept && isFree(item) && able[index]?.includes(lane));
  return items.map((item) => (item === spare ? { ...item, role: lane } : item));
}
