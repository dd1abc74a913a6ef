import type { ChunkReport } from "../../contracts/arm.ts";
import type { LanguageModel } from "../../contracts/language-model.ts";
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

const LONGEST_REPLY = 4000;
const MOST_LISTED = 120;

export const lineOf = ({ verb, object = "-", source = "-", target = "-" }: Command): string =>
  `${verb} ${object} ${source} ${target}`;

export const stateText = (facts: Facts): string =>
  [...facts]
    .flatMap(([fact, value]) => (value && !/\.(kind|reach|sizeM|home)$/.test(fact) ? `${fact}=${value}` : []))
    .join(", ");

function promptFor({ problem, aim, progress, confidence, doubted }: Brief, phrases: Phrases): string {
  const reachable = new Set(problem.moves.flatMap(({ object, target }) => `${object} ${target}`));
  const mayStart = ({ object, source }: Move): boolean =>
    !problem.facts.has(`${object}.at`) ||
    problem.facts.get(`${object}.at`) === source ||
    reachable.has(`${object} ${source}`);
  const listed = [...Map.groupBy(problem.moves.filter(mayStart), lineOf)].slice(0, MOST_LISTED);
  const request = phrase(phrases, "planner.request", {
    aim,
    state: stateText(problem.facts),
    steps: listed
      .map(([line, moves]) => `${[...new Set(moves.flatMap(({ who }) => who))].join("/")} ${line}`)
      .join("\n"),
    progress: progress.join("; ") || "-",
    confidence: confidence?.toFixed(2) ?? "-",
  });
  return doubted ? `${request}\n${phrase(phrases, "planner.doubted", { step: lineOf(doubted) })}` : request;
}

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
  const possible = possibleAfter(problem, taken).map(({ role, move }) => stepLine(role, move));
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

/** A model's whole reply to one request, with none of the conversation. */
export async function replyTo(
  model: LanguageModel,
  asked: { persona: string; text: string; images: Image[] },
  signal: AbortSignal,
): Promise<string> {
  const { persona, text, images } = asked;
  const briefing = { persona, toolRules: "", tools: [] };
  const request = { briefing, history: [], context: [], text, images };
  let reply = "";
  for await (const output of model.reply(request, signal)) {
    reply += output.type === "text" ? output.text : "";
    if (reply.length > LONGEST_REPLY) break;
  }
  return reply;
}

/** V1: the session's own model, told in words what a plan is. */
export function prompt(
  model: LanguageModel,
  brief: Brief,
  phrases: Phrases,
  signal: AbortSignal,
): Promise<string> {
  const asked = { persona: phrase(phrases, "planner.persona"), text: promptFor(brief, phrases) };
  return replyTo(model, { ...asked, images: brief.images }, signal);
}
