import type { ChunkReport } from "../../contracts/arm.ts";
import type { Verdict } from "../../contracts/plan-writer.ts";
import type { Command, Role } from "../../contracts/teamwork.ts";
import type { Image } from "../../contracts/topics.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import type { Facts } from "./facts.ts";
import type { Move } from "./moves.ts";
import { type Problem, possibleAfter, rehearse } from "./search.ts";

export interface Brief {
  problem: Problem;
  aim: string;
  /** What has been done, and what has just gone wrong. */
  progress: string[];
  confidence?: number;
  images: Image[];
  /** Steps that a partner has proved unable to do, each after the partner. */
  barred: string[];
  /** The robot's step that has just failed or been doubted, and its last chunks. */
  doubted?: Command;
  feedback?: ChunkReport[];
}

export type Proposal = ({ steps: { move: Move; role: Role }[] } | { fault: string }) & { verdict?: Verdict };

export const lineOf = ({ verb, object = "-", source = "-", target = "-" }: Command): string =>
  `${verb} ${object} ${source} ${target}`;

export const stateText = (facts: Facts): string =>
  [...facts]
    .flatMap(([fact, value]) => (value && !/\.(kind|reach|sizeM|home)$/.test(fact) ? `${fact}=${value}` : []))
    .join(", ");

/** What a reply says, right or wrong. Each step is as `lineOf` writes one, in lower case. */
export function parseReply(reply: string): { verdict?: Verdict; lines: { role: Role; said: string }[] } {
  const lines = [...reply.matchAll(/^\W*(?:\d+\W+)?(robot|human|joint)\b[:\s]+(.+?)[\s.`]*$/gim)];
  return {
    verdict: /^\W*arm\W+(fine|failing)\b/im.exec(reply)?.[1]?.toLowerCase() as Verdict | undefined,
    lines: lines.map(([, who = "", rest = ""]) => ({
      role: who.toLowerCase() as Role,
      said: rest
        .toLowerCase()
        .split(/[\s,]+/)
        .slice(0, 4)
        .join(" "),
    })),
  };
}

export const stepLine = (role: Role, command: Command): string => `${role} ${lineOf(command)}`;

/** The steps that are possible after a reply so far. Whether they lead to the goal is for the planner to know. */
export function stepsAfter(reply: string, { problem, doubted }: Brief): string[] {
  const { verdict, lines } = parseReply(reply);
  const taken: Move[] = [];
  for (const { role, said } of lines) {
    const step = possibleAfter(problem, taken).find(
      (one) => one.role === role && lineOf(one.move).toLowerCase() === said,
    );
    if (!step) return [];
    taken.push(step.move);
  }
  const givenUp = verdict === "failing" && doubted && stepLine("robot", doubted);
  // A plan that takes back a thing that it has itself moved goes in circles.
  const isCircle = ({ rule, object }: Move): boolean | undefined =>
    rule?.undoes && problem.facts.has(`${object}.at`) && taken.some((one) => one.object === object);
  const possible = possibleAfter(problem, taken)
    .filter(({ move }) => !isCircle(move))
    .map(({ role, move }) => stepLine(role, move));
  return [...new Set(possible)].filter((line) => line !== givenUp);
}

/** Reads a model's plan, and checks it against the world and against what each partner can do. */
export function readProposal(reply: string, problem: Problem, phrases: Phrases): Proposal {
  const { verdict, lines } = parseReply(reply);
  const fault = (key: string, step?: string): Proposal => ({
    verdict,
    fault: phrase(phrases, `planner.${key}`, { step }),
  });
  const steps: { move: Move; role: Role }[] = [];
  for (const { role, said } of lines) {
    const twins = problem.moves.filter((move) => lineOf(move).toLowerCase() === said);
    const able = twins.filter((move) => move.who.includes(role));
    const before = steps.map(({ move }) => move);
    const move = able.find((one) => rehearse(problem, [...before, one]) !== before.length);
    if (!move)
      return fault(
        twins.length === 0 ? "unknown" : able.length === 0 ? "unable" : "tooSoon",
        `${role} ${said.slice(0, 80)}`,
      );
    steps.push({ move, role });
  }
  if (steps.length === 0) return fault("empty");
  return typeof rehearse(
    problem,
    steps.map(({ move }) => move),
  ) === "number"
    ? fault("short")
    : { steps, verdict };
}
