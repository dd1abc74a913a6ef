// A shared task with no file. A model plans from the goal's words and from what each partner can do.

import type { Rule, TaskFile } from "../../contracts/task-file.ts";
import { type Entity, PERSON, ROBOT } from "../../contracts/world.ts";
import { phrase } from "../../language/phrases.ts";
import { factsOf } from "./facts.ts";
import { type Move, movesOf } from "./moves.ts";
import type { Brief } from "./proposal.ts";
import type { TeamWords } from "./wording.ts";

export const IMPROVISED = "work_together";

/** By the action of `operate`. */
const OPERATIONS = {
  on: { verb: "switch_on", from: "off", to: "on" },
  off: { verb: "switch_off", from: "on", to: "off" },
  open: { verb: "open", from: "closed", to: "open" },
  close: { verb: "close", from: "open", to: "closed" },
};
const PLAIN: Omit<Rule, "verb" | "say"> = {
  by: ["robot", "human"],
  needs: [],
  gives: [],
  undoes: false,
  seconds: 5,
};

function taskOf(aim: string, steps: Rule[], goal: string[]): TaskFile {
  const text = aim.replace(/[{}]/g, "");
  return {
    name: IMPROVISED,
    description: text,
    aim: text,
    examples: [],
    parameters: {},
    constraints: {},
    tidy: false,
    steps,
    goal,
  };
}

/** What has a switch or a door may be worked, and anything else may go anywhere. The robot may do what it has the tools for. */
export function openBrief(
  aim: string,
  { world, phrases }: TeamWords,
  hasTool: (name: string) => boolean,
): Brief {
  const entities = world.all();
  const ids = (fits: (entity: Entity) => boolean): string[] => entities.filter(fits).map(({ id }) => id);
  const move: Rule = {
    ...PLAIN,
    verb: "move",
    object: ids(({ kind, at, state }) => kind === "thing" && at !== undefined && state === undefined),
    target: ids(({ kind, form }) => kind === "place" && form !== "room"),
    say: phrase(phrases, "put", { object: "{object}", target: "{target}" }),
  };
  const operations = Object.entries(OPERATIONS).map(
    ([action, { verb, from, to }]): Rule => ({
      ...PLAIN,
      verb,
      target: ids(({ state }) => state === from),
      needs: [`{target}.state = ${from}`],
      gives: [`{target}.state = ${to}`],
      run: { tool: "operate", args: { action, object: "{target}" } },
      say: phrase(phrases, `improvised.${action}`, { target: "{target}" }),
    }),
  );
  const task = taskOf(aim, [move, ...operations], []);
  const facts = factsOf(entities.map((one) => (one.kind === "thing" ? one : { ...one, at: undefined })));
  // Each thing is moved once, from where it is.
  const moves = movesOf({ task, choices: {}, entities, homes: new Map(), hasTool }).filter(
    ({ object, source }) => object === undefined || facts.get(`${object}.at`) === source,
  );
  for (const agent of [PERSON, ROBOT]) facts.delete(`${agent}.at`);
  return { problem: { facts, moves, goal: [] }, aim: task.aim, progress: [], images: [], barred: [] };
}

/** The task of doing just these steps. Its goal is what they bring about, so it is followed and mended like any other. */
export function taskFrom(aim: string, moves: readonly Move[]): TaskFile {
  const steps = moves.map(({ rule, object, target = "" }) => ({
    ...(rule as Rule),
    object: object === undefined ? undefined : [object],
    target: [target],
  }));
  const ends = moves.flatMap(({ gives }) => gives).filter(({ fact }) => !fact.endsWith(".holds"));
  const last = new Map(
    ends.map(({ fact, operand }) => [fact, "value" in operand ? operand.value : operand.fact]),
  );
  return taskOf(
    aim,
    steps,
    [...last].map(([fact, value]) => `${fact} = ${value}`),
  );
}
