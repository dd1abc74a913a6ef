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
import { type Scope, ToolFailure } from "../../core/tool.ts";
import { listed, phrase } from "../../language/phrases.ts";
import { createChecks } from "./checks.ts";
import { openBrief, taskFrom } from "./improvised.ts";
import { Job } from "./job.ts";
import { menuOf } from "./menu.ts";
import type { Choices, Move } from "./moves.ts";
import { createNarrator, type Narrator, type NarratorSettings } from "./narrator.ts";
import { requestOf } from "./observation.ts";
import { Planner } from "./planner.ts";
import { prompt, promptByThing, promptEmbedded } from "./prompted-planner.ts";
import { type Brief, type Proposal, readProposal, stateText, stepLine } from "./proposal.ts";
import { type Team, teamTools } from "./tools.ts";
import { stepText, type TeamWords } from "./wording.ts";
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
  /** Whether that model is this machine's own. */
  isEmbedded(): boolean;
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

  async function prompted(brief: Brief, signal: AbortSignal): Promise<string> {
    const model = options.model() as LanguageModel;
    if (options.isEmbedded() && brief.problem.goal.length === 0)
      return promptByThing(model, brief, options, signal);
    if (options.isEmbedded()) return promptEmbedded(model, brief, phrases, signal);
    return prompt(model, { ...brief, images: model.sees ? await pictures() : [] }, phrases, signal);
  }

  async function reply(brief: Brief, signal: AbortSignal): Promise<string> {
    const tuned = await options.tuned();
    const images = tuned?.sees ? await pictures() : [];
    const written = tuned ? tuned.write(requestOf({ ...brief, images }), signal) : prompted(brief, signal);
    // Whoever has given the embedded model more time means to wait for it, in a simulation too.
    const isAwaited = tuned ? tuned.isLocal : options.isEmbedded() && settings().planMs !== undefined;
    return isAwaited ? scope.clock.hold(written) : written;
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
    async improvise(aim, { signal, clock, confirm }) {
      if (!options.model()) throw new ToolFailure(phrase(phrases, "improvised.unable"));
      const brief = openBrief(aim, options, options.hasTool);
      const proposal = readProposal(await clock.hold(prompted(brief, signal)), brief.problem, phrases);
      if ("fault" in proposal) throw new ToolFailure(phrase(phrases, "improvised.none"));
      const task = taskFrom(
        aim,
        proposal.steps.map(({ move }) => move),
      );
      const parts = (["robot", "human"] as const).flatMap((role) => {
        const own = proposal.steps.flatMap((step) =>
          step.role === role ? stepText(options, task, {}, step.move) : [],
        );
        return own.length > 0
          ? phrase(phrases, `improvised.${role}`, { steps: listed(phrases, "and", own) })
          : [];
      });
      // Only the person can tell whether the plan is what they meant.
      await confirm([...parts, phrase(phrases, "improvised.agreed")].join(" "));
      team.begin(task, {}, proposal.steps.map(({ role, move }) => stepLine(role, move)).join("\n"));
    },
    begin(task, choices, agreed) {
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
      let first = agreed;
      async function propose(brief: Brief, signal: AbortSignal): Promise<Proposal | undefined> {
        const lines = first;
        first = undefined;
        return lines === undefined ? askModel(brief, signal) : readProposal(lines, brief.problem, phrases);
      }
      job = new Job({ scope, planner, narrator, patienceMs: () => settings().patienceMs, propose });
      narrator.remark("begin");
      job.plan("start").catch(complain);
    },
  };

  return {
    name: "teammate",
    tools: teamTools(team, options),
    recognise: team.checks.recognise,
    menu: (text) => team.job && menuOf(team.job.planner, text, options),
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
