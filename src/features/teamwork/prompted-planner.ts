// V1: the session's own model, told in words what a plan is.

import type { LanguageModel, ModelRequest } from "../../contracts/language-model.ts";
import { type Phrases, phrase, tableOf } from "../../language/phrases.ts";
import { chooseLines } from "../../language/plan-lines.ts";
import { type Condition, holds } from "./facts.ts";
import type { Move } from "./moves.ts";
import { observationOf } from "./observation.ts";
import { type Brief, lineOf, stateText, stepsAfter } from "./proposal.ts";

const LONGEST_REPLY = 4000;
const MOST_LISTED = 120;

/** A model's whole reply to one request, with none of the conversation. */
export async function replyTo(
  model: LanguageModel,
  {
    persona,
    samples,
    ...asked
  }: Pick<ModelRequest, "text" | "images" | "begun" | "choices"> &
    Pick<ModelRequest["briefing"], "persona" | "samples">,
  signal: AbortSignal,
): Promise<string> {
  const briefing = { persona, samples, toolRules: "", tools: [] };
  let reply = "";
  for await (const output of model.reply({ ...asked, briefing, history: [], context: [] }, signal)) {
    reply += output.type === "text" ? output.text : "";
    if (reply.length > LONGEST_REPLY) break;
  }
  return reply;
}

const conditionText = (condition: Condition): string =>
  condition
    .map(
      ({ fact, sign, operand }) =>
        `${fact}${sign}${"fact" in operand ? operand.fact : (operand.value ?? false)}`,
    )
    .join(" or ");

/** What the plan has yet to bring about. A goal that is only in words has nothing here. */
function wantedIn({ problem: { goal, facts } }: Brief, phrases: Phrases): string[] {
  const unmet = goal.filter((condition) => !holds(condition, (fact) => facts.get(fact)));
  return unmet.length > 0
    ? [phrase(phrases, "planner.wanted", { facts: unmet.map(conditionText).join(", ") })]
    : [];
}

/** A model on a server reads the possible steps, and writes freely. */
export function prompt(
  model: LanguageModel,
  brief: Brief,
  phrases: Phrases,
  signal: AbortSignal,
): Promise<string> {
  const { problem, aim, progress, confidence, doubted, images } = brief;
  const reachable = new Set(problem.moves.map(({ object, target }) => `${object} ${target}`));
  const isAtHand = ({ object, source }: Move): boolean =>
    !problem.facts.has(`${object}.at`) || problem.facts.get(`${object}.at`) === source;
  const possible = problem.moves.filter(
    (move) => isAtHand(move) || reachable.has(`${move.object} ${move.source}`),
  );
  const listed = [
    ...Map.groupBy(possible.length > MOST_LISTED ? possible.filter(isAtHand) : possible, lineOf),
  ];
  const request = phrase(phrases, "planner.request", {
    aim,
    state: stateText(problem.facts),
    steps: listed
      .slice(0, 3 * MOST_LISTED)
      .map(([line, moves]) => `${[...new Set(moves.flatMap(({ who }) => who))].join("/")} ${line}`)
      .join("\n"),
    progress: progress.join("; ") || "-",
    confidence: confidence?.toFixed(2) ?? "-",
  });
  const doubt = doubted ? [phrase(phrases, "planner.doubted", { step: lineOf(doubted) })] : [];
  const text = [request, ...wantedIn(brief, phrases), ...doubt].join("\n");
  return replyTo(model, { persona: phrase(phrases, "planner.persona"), text, images }, signal);
}

/** The embedded model would take a minute over that list, so it chooses among the steps as it writes. It sees no pictures. */
export function promptEmbedded(
  model: LanguageModel,
  brief: Brief,
  phrases: Phrases,
  signal: AbortSignal,
): Promise<string> {
  const samples = Object.entries(tableOf(phrases)).flatMap(([key, text]) => {
    const [asked = "", answer = ""] = text.split("\n\n");
    return key.startsWith("planner.sample.") ? [[asked, answer] as const] : [];
  });
  const persona = phrase(phrases, "planner.persona");
  const text = [observationOf(brief), ...wantedIn(brief, phrases)].join("\n");
  return chooseLines(
    async (begun, choices) =>
      begun || brief.doubted
        ? replyTo(model, { persona, samples, text, begun, choices }, signal)
        : (choices[0] ?? ""),
    (reply) => stepsAfter(reply, brief),
  );
}
