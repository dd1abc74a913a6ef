import { z } from "zod";
import { reference } from "../../contracts/standard-tools.ts";
import type { TaskFile } from "../../contracts/task-file.ts";
import { PLAN, type Role } from "../../contracts/teamwork.ts";
import { defineTool, type Tool, ToolFailure, type ToolScope } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { wordsOf } from "../../language/text.ts";
import type { Checks } from "./checks.ts";
import { explain } from "./explain.ts";
import { IMPROVISED } from "./improvised.ts";
import type { Job } from "./job.ts";
import { CHECK, type Choices, named } from "./moves.ts";
import type { TeamWords } from "./wording.ts";

export interface Team {
  /** The job under way. */
  readonly job: Job | undefined;
  readonly checks: Checks;
  /** Who is to do the steps with this verb or this object. */
  readonly wishes: Map<string, Role>;
  /** The person's latest words, even if their turn is not over yet. */
  lastWords(): string;
  /** Starts a task, or resumes it, or redirects it to other choices. `agreed` is its first plan, if it has one. */
  begin(task: TaskFile, choices: Choices, agreed?: string): void;
  /** Has a model plan for a goal that has no task file, and begins once the person has agreed to the plan. */
  improvise(aim: string, scope: ToolScope): Promise<void>;
}

const MOST_WORDS = 40;

/** One tool for each task, and those by which a person steers the job. */
export function teamTools(team: Team, words: TeamWords & { tasks: readonly TaskFile[] }): Tool[] {
  const { world, references, phrases, tasks } = words;
  const failure = (key: string, values?: Record<string, string>): ToolFailure =>
    new ToolFailure(phrase(phrases, key, values));
  const fitting = (kinds: readonly string[]): string[] => named(kinds, world.all()).map(({ id }) => id);

  function current(): Job {
    if (!team.job) throw failure("noJob");
    return team.job;
  }

  /** A small model drops arguments. They are taken from the turn if it names just as many things as the task needs. */
  function spoken({ parameters }: TaskFile, given: Record<string, string | undefined>): Choices {
    const said = wordsOf(team.lastWords()).slice(0, MOST_WORDS);
    const inOrder = said.flatMap((_, index) => references.mentioned(said.slice(0, index + 1).join(" ")));
    const unused = fitting(Object.values(parameters).flat()).filter(
      (id) => !Object.values(given).includes(id),
    );
    const whole = references.mentioned(said.join(" "));
    const ids = [...new Set(inOrder)].filter((id) => unused.includes(id) && whole.includes(id));
    const keys = Object.keys(parameters).filter((key) => given[key] === undefined);
    return ids.length === keys.length
      ? Object.fromEntries(keys.map((key, index) => [key, ids[index] ?? ""]))
      : {};
  }

  /** A parameter that is left out keeps its value, or takes the only one that there is. */
  function choicesOf(task: TaskFile, given: Record<string, string | undefined>): Choices | ToolFailure {
    const before = team.job?.planner.task === task ? team.job.planner.choices : spoken(task, given);
    const choices: Record<string, string> = {};
    for (const [key, kinds] of Object.entries(task.parameters)) {
      const options = fitting(kinds);
      const id = given[key] ?? before[key] ?? (options.length === 1 ? options[0] : undefined);
      if (id === undefined)
        return failure("choose", { options: options.slice(0, 8).map(references.name).join(", ") });
      if (!options.includes(id)) return failure("unfit", { object: references.name(id) });
      if (Object.values(choices).includes(id)) return failure("twice", { object: references.name(id) });
      choices[key] = id;
    }
    return choices;
  }

  const taskTool = (task: TaskFile): Tool =>
    defineTool({
      name: task.name,
      description: task.description,
      input: z.strictObject(
        Object.fromEntries(
          Object.entries(task.parameters).map(([key, kinds]) => [
            key,
            reference("anything", kinds.join(" or ")).optional(),
          ]),
        ),
      ),
      claims: [PLAN],
      examples: task.examples,
      async run(args) {
        const choices = choicesOf(task, args);
        if (choices instanceof ToolFailure) throw choices;
        team.begin(task, choices);
      },
    });

  /** With no `old`, it replaces what the robot was last at work on, or else what is least far along. */
  function switched({ object, old }: { object: string; old?: string }): Choices | ToolFailure {
    const planner = team.job?.planner;
    // With no job under way, asking for a thing is asking for the task.
    if (!planner) return tasks[0] ? choicesOf(tasks[0], {}) : failure("noJob");
    const { task, choices, items } = planner;
    const keys = Object.keys(choices).filter((key) => fitting(task.parameters[key] ?? []).includes(object));
    const isOf = (key: string, wanted: (item: (typeof items)[number]) => boolean): boolean =>
      items.some((item) => item.move.object === choices[key] && wanted(item));
    const key = old
      ? keys.find((one) => choices[one] === old)
      : (keys.find((one) => isOf(one, ({ role, isSettled }) => role === "robot" && isSettled)) ??
        keys.findLast((one) => isOf(one, () => true)) ??
        keys[0]);
    return key
      ? choicesOf(task, { [key]: object })
      : failure("unfit", { object: references.name(old && keys.length > 0 ? old : object) });
  }

  const change = defineTool({
    name: "switch_to",
    description: "Change the shared task under way to another thing",
    input: z.strictObject({
      object: reference("anything", "What is wanted now"),
      old: reference("anything", "What it replaces").optional(),
    }),
    claims: [PLAN],
    intent: (args, name) =>
      !team.job || switched(args) instanceof ToolFailure
        ? undefined
        : phrase(phrases, "switching", { object: name(args.object) }),
    async run(args) {
      const choices = switched(args);
      if (choices instanceof ToolFailure) throw choices;
      team.begin(team.job?.planner.task ?? (tasks[0] as TaskFile), choices);
    },
  });

  const answer = defineTool({
    name: "step_done",
    description: "The person says that their step is done, or gives the result of a check",
    input: z.strictObject({ ok: z.boolean(), object: reference("anything", "What was checked").optional() }),
    claims: [],
    // It lets the job go on to the robot's next step.
    sensitive: true,
    report: () => "",
    async run({ ok, object }, scope) {
      const job = current();
      const move = job.awaited(object)?.move;
      const checked = move?.verb === CHECK ? move.object : undefined;
      if (ok && checked) await team.checks.confirm(job, checked, scope);
      if (!job.answer(ok, checked ?? object)) throw failure("nothingAwaited");
    },
  });

  const share = defineTool({
    name: "share_work",
    description: "Set who does the steps about something; with no arguments, swap the roles",
    input: z.strictObject({
      what: reference("name", "A thing or a kind of step").optional(),
      who: z.enum(["robot", "human"]).optional(),
    }),
    claims: [PLAN],
    intent: ({ what }) => (team.job && !what ? phrase(phrases, "swapped") : undefined),
    async run({ what, who }, { timeline }) {
      const job = current();
      const { items, problem } = job.planner;
      const isIn = (said: string[], key?: string): boolean =>
        key !== undefined && said.some((word) => word.startsWith(key.replace(/e$/, "")));
      // "The onions" would name the onion soup too, so the steps' own words come first.
      const words = wordsOf(what ?? "");
      const isOwn = problem.moves.some(({ object }) => isIn(words, object));
      const ids = references.named(what ?? "-");
      const said = isOwn && ids.length !== 1 ? words : [...words, ...ids];
      const isSaid = (key: string | undefined): key is string => isIn(said, key);
      const meant = problem.moves.filter(({ verb, object }) => isSaid(object) || isSaid(verb));
      if (what && meant.length === 0) throw failure("unfit", { object: references.name(what) });
      if (what && who && !meant.some((move) => move.who.includes(who))) {
        if (who === "robot") timeline.publish("work.mishap", { kind: "beyondRobot" });
        throw failure(`beyond.${who}`);
      }
      if (what && who)
        for (const { verb, object } of meant) team.wishes.set(isSaid(object) ? object : verb, who);
      else
        for (const { move, role } of items.toReversed())
          team.wishes.set(move.object ?? move.verb, role === "robot" ? "human" : "robot");
      job.resume();
      job.refresh("roles");
      return what && phrase(phrases, who ? `shared.${who}` : "swapped");
    },
  });

  const steer = defineTool({
    name: "steer_job",
    description: "Carry on with the shared task after a stop, or give it up",
    input: z.strictObject({ action: z.enum(["resume", "abandon"]) }),
    claims: [PLAN],
    intent: ({ action }) => team.job && phrase(phrases, action),
    async run({ action }) {
      const job = current();
      if (action === "resume") job.resume();
      else job.end();
    },
  });

  const why = defineTool({
    name: "explain",
    description: "Say what the robot is doing, why, or what the person should do next",
    input: z.strictObject({ about: z.enum(["doing", "why", "next"]) }),
    claims: [],
    verbatim: true,
    run: async ({ about }, { timeline }) => explain(about, timeline, phrases),
  });

  const together = defineTool({
    name: IMPROVISED,
    description: "Plan a job that the person wants to do together with the robot, and share it out",
    input: z.strictObject({ goal: reference("text", "The job, in the person's words") }),
    claims: [PLAN],
    occasional: true,
    run: ({ goal }, scope) => team.improvise(goal, scope),
  });

  return [...(tasks.length > 0 ? [...tasks.map(taskTool), change] : [together]), answer, share, steer, why];
}
