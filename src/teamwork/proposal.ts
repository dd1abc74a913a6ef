import type { Words } from "../vocabulary/language.ts";
import type { LanguageModel } from "../vocabulary/language-model.ts";
import { type Phrases, phrase } from "../vocabulary/phrases.ts";
import type { Role } from "../vocabulary/teamwork.ts";
import type { Image } from "../vocabulary/topics.ts";
import type { Facts } from "./facts.ts";
import type { Move } from "./moves.ts";
import { type Problem, rehearse } from "./search.ts";

export interface Brief {
  problem: Problem;
  aim: string;
  /** What has been done, and what has just gone wrong. */
  progress: string[];
  confidence?: number;
  images: Image[];
}

export type Proposal = { steps: { move: Move; role: Role }[] } | { fault: string };

const LONGEST_REPLY = 4000;
const MOST_LISTED = 120;

const lineOf = ({ verb, object = "-", source = "-", target = "-" }: Move): string =>
  `${verb} ${object} ${source} ${target}`;

export const stateText = (facts: Facts): string =>
  [...facts]
    .flatMap(([fact, value]) => (value && !/\.(kind|reach|sizeM|home)$/.test(fact) ? `${fact}=${value}` : []))
    .join(", ");

function promptFor({ problem, aim, progress, confidence }: Brief, phrases: Phrases): string {
  const reachable = new Set(problem.moves.flatMap(({ object, target }) => `${object} ${target}`));
  const mayStart = ({ object, source }: Move): boolean =>
    !problem.facts.has(`${object}.at`) ||
    problem.facts.get(`${object}.at`) === source ||
    reachable.has(`${object} ${source}`);
  const listed = [...Map.groupBy(problem.moves.filter(mayStart), lineOf)].slice(0, MOST_LISTED);
  return phrase(phrases, "planner.request", {
    aim,
    state: stateText(problem.facts),
    steps: listed
      .map(([line, moves]) => `${[...new Set(moves.flatMap(({ who }) => who))].join("/")} ${line}`)
      .join("\n"),
    progress: progress.join("; ") || "-",
    confidence: confidence?.toFixed(2) ?? "-",
  });
}

/** Reads a model's plan, and checks it against the world and against what each partner can do. */
export function readProposal(reply: string, problem: Problem, phrases: Phrases): Proposal {
  const lines = [...reply.matchAll(/^\W*(?:\d+\W+)?(robot|human|joint)\b[:\s]+(.+?)[\s.`]*$/gim)];
  const fault = (key: string, step?: string): Proposal => ({
    fault: phrase(phrases, `planner.${key}`, { step }),
  });
  const steps: { move: Move; role: Role }[] = [];
  for (const [, who = "", rest = ""] of lines) {
    const role = who.toLowerCase() as Role;
    const said = rest
      .toLowerCase()
      .split(/[\s,]+/)
      .slice(0, 4)
      .join(" ");
    const twins = problem.moves.filter((move) => lineOf(move).toLowerCase() === said);
    const able = twins.filter((move) => move.who.includes(role));
    const before = steps.map(({ move }) => move);
    const move = able.find((one) => rehearse(problem, [...before, one]) !== before.length);
    if (!move)
      return fault(
        twins.length === 0 ? "unknown" : able.length === 0 ? "unable" : "tooSoon",
        `${role} ${rest.slice(0, 80)}`,
      );
    steps.push({ move, role });
  }
  if (steps.length === 0) return fault("empty");
  return typeof rehearse(
    problem,
    steps.map(({ move }) => move),
  ) === "number"
    ? fault("short")
    : { steps };
}

export async function propose(
  model: LanguageModel,
  brief: Brief,
  phrases: Phrases,
  words: Words,
  signal: AbortSignal,
): Promise<Proposal> {
  const briefing = {
    ...{ persona: phrase(phrases, "planner.persona"), toolRules: "", demonstrationHeading: "", words },
    ...{ tools: [], demonstrations: [], replies: [], verdicts: [] },
  };
  const request = {
    briefing,
    history: [],
    context: [],
    text: promptFor(brief, phrases),
    images: brief.images,
  };
  let reply = "";
  for await (const output of model.reply(request, signal)) {
    reply += output.type === "text" ? output.text : "";
    if (reply.length > LONGEST_REPLY) break;
  }
  return readProposal(reply, brief.problem, phrases);
}
