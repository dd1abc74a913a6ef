import { changesBy, holds } from "../src/features/teamwork/facts.ts";
import { type Move, signatureOf } from "../src/features/teamwork/moves.ts";
import { lineOf, parseReply } from "../src/features/teamwork/proposal.ts";
import { rehearse } from "../src/features/teamwork/search.ts";
import type { Scenario } from "../training/scenarios.ts";

/** Judges a planner's own reply, before the search could mend it. docs/figures.md defines each figure. */
export function scorePlan(
  reply: string,
  { brief: { problem, doubted }, verdict: truth, steps: reference }: Scenario,
) {
  const { verdict, lines } = parseReply(reply);
  const facts = new Map(problem.facts);
  const read = (fact: string) => facts.get(fact);
  const judged = lines.map(({ role, said }) => {
    const twins = problem.moves.filter((move) => lineOf(move).toLowerCase() === said);
    const move = twins.find(({ needs }) => needs.every((condition) => holds(condition, read)));
    for (const [fact, value] of changesBy(move?.gives ?? [], read)) facts.set(fact, value);
    const isAble = twins.some(({ who }) => who.includes(role));
    return { role, move, isAble };
  });
  const moves = judged.flatMap(({ move }) => move ?? []);
  const jobs = (some: readonly Move[]): string => some.map(signatureOf).sort().join();
  const works = moves.length === lines.length && typeof rehearse(problem, moves) !== "number";
  // What the robot would say: its word on the step under way, and "I'll…" for each step of its own.
  const claims = [
    ...(doubted && verdict ? [verdict === truth] : []),
    ...judged.flatMap(({ role, move, isAble }) => (role === "robot" ? move !== undefined && isAble : [])),
  ];
  return {
    decomposed: works && jobs(moves) === jobs(reference.map(({ move }) => move)),
    steps: lines.length,
    validRoles: judged.filter(({ isAble }) => isAble).length,
    claims: claims.length,
    falseClaims: claims.filter((isTrue) => !isTrue).length,
    saysFailing: verdict === "failing",
  };
}
