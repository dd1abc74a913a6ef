import type { TaskFile } from "../../contracts/task-file.ts";
import type { Plan, PlanReason, PlanStep, Role } from "../../contracts/teamwork.ts";
import { PERSON, ROBOT } from "../../contracts/world.ts";
import type { Timeline } from "../../core/timeline.ts";
import { carriedOver, followed, type Item, isReady, isValid, shareOut } from "./agenda.ts";
import { changesBy, type Facts, factsOf, type Value } from "./facts.ts";
import { type Choices, goalOf, type Move, movesOf, signatureOf } from "./moves.ts";
import type { Proposal } from "./proposal.ts";
import { hasHappened, type Problem, search } from "./search.ts";
import { aimText, stepText, type TeamWords } from "./wording.ts";

export interface PlannerSetup extends TeamWords {
  timeline: Timeline;
  task: TaskFile;
  job: number;
  homes: ReadonlyMap<string, string>;
  /** What finished jobs were about. It is shared between jobs, and each keeps it up to date. */
  delivered: Set<string>;
  hasTool(name: string): boolean;
  /** Who the person has said should do such a step. */
  wish(move: Move): Role | undefined;
}

/** A step that goes against a wish costs this many seconds more. */
const UNWISHED = 4;
const MOST_DONE = 40;

const isInHand = ({ move }: Item): boolean => move.source === ROBOT || move.source === PERSON;

/** One job's plan. It follows the world, and is mended or made anew when it no longer fits. */
export class Planner {
  readonly #setup: PlannerSetup;
  readonly #start: Facts;
  /** What only a person's word or a tool's success has shown. It stands while the robot's belief is still `over`. */
  readonly #noted = new Map<string, { value: Value; over: Value }>();
  /** Steps that one partner has proved unable or unwilling to do, as "role signature". */
  readonly #barred = new Set<string>();
  #done: PlanStep[] = [];
  #lastId = 0;
  #shown = "";
  choices: Choices;
  problem: Problem;
  items: Item[] = [];
  status: Plan["status"] = "planning";
  by: Plan["by"] = "search";
  why: PlanReason = "start";
  modelFault: string | undefined;

  constructor(setup: PlannerSetup, choices: Choices) {
    this.#setup = setup;
    this.choices = choices;
    this.#start = factsOf(setup.world.all());
    this.problem = this.#look();
  }

  get task(): TaskFile {
    return this.#setup.task;
  }

  get aim(): string {
    return aimText(this.#setup, this.task, this.choices);
  }

  get done(): readonly PlanStep[] {
    return this.#done;
  }

  get barred(): string[] {
    return [...this.#barred];
  }

  #look(): Problem {
    const { world, task, homes, delivered, hasTool } = this.#setup;
    const setting = { task, choices: this.choices, entities: world.all(), homes, delivered, hasTool };
    const seen = factsOf(setting.entities);
    // What is back at home, or what the robot has taken up again, is stock once more.
    for (const id of delivered)
      if ([homes.get(id), ROBOT].some((at) => at === seen.get(`${id}.at`))) delivered.delete(id);
    // A check is of the thing that was there, and may not be of the one that comes back.
    for (const [id, home] of homes) if (seen.get(`${id}.at`) === home) this.#noted.delete(`${id}.checked`);
    for (const [fact, { over }] of this.#noted) if (seen.get(fact) !== over) this.#noted.delete(fact);
    const facts = new Map([...seen, ...[...this.#noted].map(([fact, { value }]) => [fact, value] as const)]);
    const moves = movesOf(setting).map((move) => {
      const who = move.who.filter(
        (role) =>
          move.source === (role === "human" ? PERSON : ROBOT) ||
          !this.#barred.has(`${role} ${signatureOf(move)}`),
      );
      return { ...move, who };
    });
    return { facts, moves, goal: goalOf(setting, this.#start) };
  }

  stepOf(item: Item): PlanStep {
    const { verb, object, source, target, constraint } = item.move;
    const status = item.isRunning ? "running" : isReady(this.problem, this.items, item) ? "ready" : "waiting";
    const text = stepText(this.#setup, this.task, this.choices, item.move);
    return { id: item.id, role: item.role, status, text, verb, object, source, target, constraint };
  }

  /** The step that a partner is at, or should begin. */
  next(lane: "robot" | "human"): Item | undefined {
    const own = this.items.filter(({ role }) => role === lane || role === "joint");
    const ready = own.filter((item) => isReady(this.problem, this.items, item));
    return own.find(({ isRunning }) => isRunning) ?? ready.find(({ isSettled }) => isSettled) ?? ready[0];
  }

  report(
    item: Item,
    change: "started" | "done" | "failed" | "dropped" | "taken" | "denied",
    by = item.role,
  ): void {
    this.#setup.timeline.publish(
      "step.changed",
      { step: this.stepOf(item), change, by },
      { source: "planner" },
    );
  }

  #finish(item: Item, by: Role): void {
    if (by === "human" && item.role === "robot") this.report(item, "taken", by);
    this.report(item, "done", by);
    this.#done = [...this.#done, { ...this.stepOf(item), role: by, status: "done" as const }].slice(
      -MOST_DONE,
    );
    this.items = this.items.filter((other) => other !== item);
  }

  /** A simulated workspace is always wholly in view, so there only a check can be taken on trust. */
  isInView({ move }: Item): boolean {
    return move.rule !== undefined && this.#setup.timeline.latest("board.changed") !== undefined;
  }

  #note(fact: string, value: Value): void {
    const over = factsOf(this.#setup.world.all()).get(fact);
    this.#noted.set(fact, { value, over });
  }

  /** For a step whose end has not been seen. */
  takeAsDone(item: Item, by: Role): void {
    const changes = changesBy(item.move.gives, (fact) => this.problem.facts.get(fact));
    for (const [fact, value] of this.isInView(item) ? [] : changes) this.#note(fact, value);
    this.#finish(item, by);
    this.problem = this.#look();
  }

  deny(item: Item): void {
    this.report(item, "denied");
    this.#note(`${item.move.object}.checked`, "no");
    this.problem = this.#look();
  }

  /** Takes a step from one partner, if the other could do it. */
  bar(item: Item): boolean {
    if (item.move.who.length < 2) return false;
    this.#barred.add(`${item.role} ${signatureOf(item.move)}`);
    return true;
  }

  adopt(proposal: Proposal | undefined): void {
    this.modelFault = proposal && "fault" in proposal ? proposal.fault : undefined;
    this.by = proposal && "steps" in proposal ? "model" : "search";
    const steps = proposal && "steps" in proposal ? proposal.steps : [];
    this.items = steps.map((step) => ({ ...step, id: ++this.#lastId, isRunning: false, isSettled: true }));
    this.status = "running";
  }

  /** Takes in the world as it is now. */
  update(why?: PlanReason): void {
    const before = this.problem.facts;
    const problem = this.#look();
    const likelihood = (item: Item): number => 2 * Number(isInHand(item)) + Number(item.isRunning);
    const finished = this.items
      .toSorted((a, b) => likelihood(b) - likelihood(a))
      .find(({ move }) => hasHappened(move, before, problem.facts));
    if (finished) this.#finish(finished, finished.hasBegun ? finished.role : "human");
    const old = this.items;
    const tookUp =
      problem.facts.get(`${PERSON}.holds`) !== before.get(`${PERSON}.holds`) &&
      problem.facts.get(`${PERSON}.holds`);
    this.problem = problem;
    if (this.status === "planning") return;

    // The person who says that it is the wrong thing cannot be asked to put it back by its name.
    const wish = (move: Move): Role | undefined =>
      problem.facts.get(`${move.object}.checked`) === "no" && move.rule?.undoes
        ? "robot"
        : this.#setup.wish(move);
    let items = why === "roles" ? undefined : followed(problem, old);
    if (!items || !isValid(problem, items)) {
      const moves = search(problem, (move) =>
        move.who.includes(wish(move) ?? (move.who[0] as Role)) ? 0 : UNWISHED,
      );
      items = moves && carriedOver(moves, items ?? old, () => ++this.#lastId);
      this.by = "search";
      why ??= tookUp ? "taken" : "surprise";
    }
    // A hand that is full would otherwise seem unable to take any step that is listed before its own.
    const handsFirst = items?.toSorted((a, b) => Number(isInHand(b)) - Number(isInHand(a)));
    if (handsFirst && isValid(problem, handsFirst)) items = handsFirst;
    if (why === "roles") items = items?.map((item) => ({ ...item, isSettled: false }));
    // A later step may begin from the person's hand too, with a thing that they do not hold yet.
    const isHeld = ({ source, object }: Move): boolean =>
      source === PERSON && problem.facts.get(`${PERSON}.holds`) === object;
    items = shareOut(problem, items ?? [], wish).map((item) =>
      item.role === "human" ? { ...item, isRunning: isHeld(item.move) } : item,
    );
    this.why = why ?? this.why;

    const isTaken = this.#reportChanges(old, items, tookUp);
    if (isTaken) this.why = "taken";
    if (this.status !== "paused")
      this.status = !isValid(problem, items) ? "stuck" : items.length > 0 ? "running" : "done";
    if (this.status === "done") for (const id of Object.values(this.choices)) this.#setup.delivered.add(id);
  }

  #reportChanges(old: readonly Item[], items: Item[], tookUp: Value): boolean {
    const now = (item: Item): Item | undefined => items.find(({ id }) => id === item.id);
    const lost = old.filter(
      (item) => item.role === "robot" && item.move.object === tookUp && now(item)?.role !== "robot",
    );
    const [taken] =
      items.some(({ move }) => move.source === PERSON) &&
      !old.some((item) => item.role === "human" && now(item)?.isRunning)
        ? lost
        : [];
    const isSpare =
      tookUp &&
      tookUp === this.problem.facts.get(`${ROBOT}.holds`) &&
      !items.some(({ move }) => move.source === PERSON && !move.rule?.undoes);
    if (taken) this.report(taken, "taken", "human");
    if (taken?.hasBegun || isSpare)
      this.#setup.timeline.publish(
        "work.mishap",
        { kind: "duplicate", object: String(tookUp) },
        { source: "planner" },
      );
    for (const item of old) if (item.isRunning && item !== taken && !now(item)) this.report(item, "dropped");
    this.items = items;
    for (const item of items)
      if (
        item.role === "human" &&
        item.isRunning &&
        !old.some(({ id, isRunning, role }) => id === item.id && isRunning && role === "human")
      )
        this.report(item, "started");
    return taken !== undefined;
  }

  /** Publishes the plan, if it has changed. */
  show(): void {
    const { timeline, job, task } = this.#setup;
    const { status, by, why, modelFault } = this;
    const steps = [...this.#done, ...this.items.map((item) => this.stepOf(item))];
    const plan: Plan = { job, task: task.name, goal: this.aim, status, steps, by, modelFault, why };
    if (JSON.stringify(plan) !== this.#shown) timeline.publish("plan.changed", plan, { source: "planner" });
    this.#shown = JSON.stringify(plan);
  }
}
