// V1: the session's own model, told in words what a plan is.

import type { LanguageModel, ModelRequest } from "../../contracts/language-model.ts";
import { type Phrases, phrase, tableOf } from "../../language/phrases.ts";
import { chooseLines } from "../../language/plan-lines.ts";
import { holdersOf } from "../../world/holders.ts";
import { type Condition, holds } from "./facts.ts";
import type { Move } from "./moves.ts";
import { observationOf } from "./observation.ts";
import { type Brief, lineOf, stateText, stepLine, stepsAfter } from "./proposal.ts";
import type { TeamWords } from "./wording.ts";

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

const samplesOf = (phrases: Phrases, prefix: string) =>
  Object.entries(tableOf(phrases)).flatMap(([key, text]) => {
    const [asked = "", answer = ""] = text.split("\n\n");
    return key.startsWith(prefix) ? [[asked, answer] as const] : [];
  });

/** The embedded model would take a minute over that list, so it chooses among the steps as it writes. It sees no pictures. */
export function promptEmbedded(
  model: LanguageModel,
  brief: Brief,
  phrases: Phrases,
  signal: AbortSignal,
): Promise<string> {
  const samples = samplesOf(phrases, "planner.sample.");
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

/**
 * For a goal that is only in words. The embedded model cannot tell when such a plan is finished, and goes on with the
 * rest of the house. So it is asked of each thing in turn what becomes of it, and the partners take turns at that.
 */
export async function promptByThing(
  model: LanguageModel,
  { aim, problem: { moves, facts } }: Brief,
  { world, references, phrases }: TeamWords,
  signal: AbortSignal,
): Promise<string> {
  const places = new Set(moves.flatMap(({ object, target }) => (object && target ? target : [])));
  const asked = {
    persona: phrase(phrases, "improvised.persona"),
    samples: samplesOf(phrases, "improvised.sample."),
    text: `places: ${[...places].join(", ")}\ngoal: ${aim}`,
  };
  const named = references.mentioned(aim);
  const isWithinAim = ({ object, target }: Move): boolean =>
    named.length === 0 ||
    [object, target].some((id) => id && [id, ...holdersOf(world, id)].some((one) => named.includes(one)));
  const steps: string[] = [];
  let begun = "";
  for (const [thing, own] of Map.groupBy(moves, ({ object, target }) => object ?? target)) {
    const source = own[0]?.source;
    begun += source ? `${thing} at ${source}:` : `${thing} is ${facts.get(`${thing}.state`)}:`;
    const choices = ["leave", ...own.map(({ verb, target }) => (source ? `${verb} to ${target}` : verb))].map(
      (choice) => ` ${choice}\n`,
    );
    const chosen = await replyTo(model, { ...asked, begun, choices }, signal);
    // Offered only such steps, it would take one in place of the step that it wanted.
    const move = own.find((one, at) => chosen === choices[at + 1] && isWithinAim(one));
    begun += move ? chosen : choices[0];
    const role = move?.who[steps.length % move.who.length];
    if (move && role) steps.push(stepLine(role, move));
  }
  return steps.join("\n");
}
