import type { Words } from "../../contracts/language.ts";
import type { LanguageModel } from "../../contracts/language-model.ts";
import type { PlanWriter } from "../../contracts/plan-writer.ts";
import type { TaskFile } from "../../contracts/task-file.ts";
import type { Command, Role } from "../../contracts/teamwork.ts";
import type { Image } from "../../contracts/topics.ts";
import { PERSON, ROBOT } from "../../contracts/world.ts";
import { after } from "../../core/clock.ts";
import { messageOf } from "../../core/errors.ts";
import type { Part } from "../../core/part.ts";
import type { Scope } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { createChecks } from "./checks.ts";
import { Job } from "./job.ts";
import type { Choices, Move } from "./moves.ts";
import { createNarrator, type Narrator, type NarratorSettings } from "./narrator.ts";
import { requestOf } from "./observation.ts";
import { Planner } from "./planner.ts";
import { type Brief, type Proposal, prompt, readProposal, stateText } from "./proposal.ts";
import { type Team, teamTools } from "./tools.ts";
import type { TeamWords } from "./wording.ts";
import { workspacePicture } from "./workspace-picture.ts";

/** Each costs the embedded model a third of a second in every turn. */
const STEPS_TOLD = 4;

export interface TeammateOptions extends TeamWords {
  tasks: readonly TaskFile[];
  words(): Words;
  hasTool(name: string): boolean;
  /** Read afresh at each use. */
  settings(): NarratorSettings & { patienceMs: number; planMs?: number; variant: keyof typeof PLAN_MS };
  model(): LanguageModel | undefined;
  /** For V2 and V3. */
  tuned(): Promise<PlanWriter | undefined>;
}

/** A model that was late this often in a row is not asked for a while, since it would only hold the job up. */
const MOST_LATE = 2;
const RESTING_MS = 300_000;
/** A fine-tuned planner has been chosen on purpose, so it is waited for. */
const PLAN_MS = { v1: 1500, v2: 8000, v3: 8000 };

/** Shares tasks with a person: it plans, says what it intends, does its part, and follows changes of mind. */
export function createTeammate(options: TeammateOptions): Part {
  const { world, phrases, settings } = options;
  const homes = new Map<string, string>();
  const delivered = new Set<string>();
  const wishes = new Map<string, Role>();
  let scope: Scope;
  let narrator: Narrator;
  let job: Job | undefined;
  let jobs = 0;
  let late = { count: 0, atMs: 0 };

  const complain = (error: unknown): void =>
    scope.timeline.publish("fault", { part: "teammate", message: messageOf(error) });

  async function pictures(): Promise<Image[]> {
    const picture = await workspacePicture(scope, phrases);
    if (picture) scope.timeline.publish("plan.pictured", picture, { source: "planner" });
    return picture ? [picture] : [];
  }

  async function reply(brief: Brief, signal: AbortSignal): Promise<string> {
    const tuned = await options.tuned();
    const model = options.model() as LanguageModel;
    const seen = { ...brief, images: (tuned ?? model).sees ? await pictures() : [] };
    if (!tuned) return prompt(model, seen, phrases, signal);
    const written = tuned.write(requestOf(seen), signal);
    return tuned.isLocal ? scope.clock.hold(written) : written;
  }

  async function askModel(brief: Brief, abort: AbortSignal): Promise<Proposal | undefined> {
    const { clock } = scope;
    const { variant, planMs = PLAN_MS[variant] } = settings();
    const isResting = late.count >= MOST_LATE && clock.now() - late.atMs < RESTING_MS;
    if ((variant === "v1" && !options.model()) || planMs === 0 || isResting) return undefined;
    const over = new AbortController();
    const tooLate = new Promise<undefined>((resolve) =>
      after(clock, planMs, () => resolve(undefined), over.signal),
    );
    const asked = reply(brief, AbortSignal.any([abort, over.signal])).then(
      (text) => readProposal(text, brief.problem, phrases),
      (error) => ({ fault: messageOf(error) }),
    );
    // Virtual time is not held for a model that may never answer, so the deadline counts there too.
    const proposal = await Promise.race([asked, tooLate]);
    over.abort("the plan is no longer wanted");
    late = { count: proposal ? 0 : late.count + 1, atMs: clock.now() };
    return proposal ?? { fault: phrase(phrases, "planner.late") };
  }

  async function redirect(current: Job, choices: Choices): Promise<void> {
    const { planner } = current;
    const { timeline } = scope;
    const dropped = Object.values(planner.choices).filter((id) => !Object.values(choices).includes(id));
    const added = Object.values(choices).filter((id) => !Object.values(planner.choices).includes(id));
    const commandFor = (objects: string[], aim: Choices): Command => {
      const { verb, object, source, target, constraint } =
        planner.items.find(({ move }) => objects.includes(move.object ?? ""))?.move ?? {};
      return verb
        ? { verb, object, source, target, constraint }
        : { verb: planner.task.name, object: Object.values(aim).join(", ") };
    };
    const state = `${phrase(phrases, "pairGoal", { aim: planner.aim })} ${stateText(planner.problem.facts)}`;
    const rejected = commandFor(dropped, planner.choices);
    const words = team.lastWords();
    await current.plan("redirect", choices);
    timeline.publish("redirect.made", {
      state,
      words,
      rejected,
      chosen: commandFor(added, choices),
      job: jobs,
    });
  }

  const team: Team = {
    get job() {
      return job?.isOver ? undefined : job;
    },
    checks: createChecks(() => team.job, options),
    wishes,
    lastWords() {
      const turns = [scope?.timeline.latest("turn.proposed"), scope?.timeline.latest("turn.committed")];
      return turns.toSorted((a, b) => (b?.seq ?? 0) - (a?.seq ?? 0))[0]?.data.text ?? "";
    },
    begin(task, choices) {
      const current = team.job;
      if (current?.planner.task === task) {
        const isSame = Object.values(choices).every((id) =>
          Object.values(current.planner.choices).includes(id),
        );
        if (isSame) current.resume();
        else redirect(current, choices).catch(complain);
        return;
      }
      current?.end();
      for (const { id, kind, at, facts } of world.all()) {
        const home = facts?.home ?? at;
        if (
          kind === "thing" &&
          typeof home === "string" &&
          home !== ROBOT &&
          home !== PERSON &&
          !homes.has(id)
        )
          homes.set(id, home);
      }
      const wish = ({ verb, object = "" }: Move): Role | undefined => wishes.get(object) ?? wishes.get(verb);
      const planner = new Planner(
        { ...options, timeline: scope.timeline, task, job: ++jobs, homes, delivered, wish },
        choices,
      );
      job = new Job({ scope, planner, narrator, patienceMs: () => settings().patienceMs, propose: askModel });
      narrator.remark("begin");
      job.plan("start").catch(complain);
    },
  };

  return {
    name: "teammate",
    tools: teamTools(team, options),
    recognise: team.checks.recognise,
    start(given) {
      scope = given;
      team.checks.start(given);
      narrator = createNarrator(given, options, settings);
      const examples = options.tasks.flatMap((task) => task.examples.slice(0, 2));
      if (examples.length > 0)
        given.timeline.publish("tasks.known", {
          examples: examples.map((text) => text.replace(/\[|\]\(\w+\)/g, "")),
        });
    },
    describe() {
      const planner = team.job?.planner;
      const steps = planner?.items
        .slice(0, STEPS_TOLD)
        .map((item) => `${item.role}: ${planner.stepOf(item).text}`)
        .join("; ");
      return planner && phrase(phrases, "context", { aim: planner.aim, status: planner.status, steps });
    },
  };
}
