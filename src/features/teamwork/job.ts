import type { PlanReason } from "../../contracts/teamwork.ts";
import { ROBOT } from "../../contracts/world.ts";
import { currentQuestion, isToolWaiting, openQuestion, type Question } from "../../conversation/questions.ts";
import { after } from "../../core/clock.ts";
import type { Outcome, Run, Scope } from "../../core/tool.ts";
import { isSayable } from "../../language/report.ts";
import type { Item } from "./agenda.ts";
import { briefOf } from "./brief.ts";
import { CHECK, type Choices, signatureOf } from "./moves.ts";
import type { Narrator } from "./narrator.ts";
import { observationOf } from "./observation.ts";
import type { Planner } from "./planner.ts";
import { type Brief, type Proposal, stepLine } from "./proposal.ts";

export interface JobSetup {
  scope: Scope;
  planner: Planner;
  narrator: Narrator;
  /** How long the person may be idle before a reminder, and as long again before the robot takes their step. */
  patienceMs(): number;
  /** Never rejects. Gives nothing where no model was asked. */
  propose(brief: Brief, signal: AbortSignal): Promise<Proposal | undefined>;
}

const REPLANNED = "the plan changed";
/** After this many failures the step goes to the person, and after twice as many the job waits for them. */
const TRIES = 2;

/** Carries one plan out: it runs the robot's steps, and waits for the person's. */
export class Job {
  readonly planner: Planner;
  readonly #setup: JobSetup;
  readonly #life = new AbortController();
  readonly #failures = new Map<string, number>();
  #working: { id: number; run?: Run } | undefined;
  #awaited: { id: number; stop(): void } | undefined;
  /** A joint step for which the person has said that they are ready. */
  #agreed: number | undefined;
  #thinking: AbortController | undefined;
  #lastQuestion: string | undefined;
  #asked?: Question;
  #dropReminder = (): void => {};

  constructor(setup: JobSetup) {
    this.#setup = setup;
    this.planner = setup.planner;
    const { timeline, signal } = setup.scope;
    const life = AbortSignal.any([signal, this.#life.signal]);
    timeline.on(["objects.seen", "world.told"], () => this.refresh(), life);
    timeline.on("work.stopped", () => this.pause({ reminds: true }), life);
    timeline.on("halt.changed", ({ data }) => data.halted && this.pause(), life);
    timeline.on("question.changed", ({ data }) => data.open === undefined && this.#ask(), life);
  }

  /** The thing whose check the person is to make now. */
  get checking(): string | undefined {
    const item = this.planner.status === "running" ? this.planner.next("human") : undefined;
    return item?.move.verb === CHECK ? item.move.object : undefined;
  }

  /** Whether the person has been asked for that check, and has been asked nothing since. */
  get isCheckAsked(): boolean {
    const { timeline } = this.#setup.scope;
    const id = this.planner.next("human")?.id;
    const asked = timeline
      .between("intent.given", -Infinity, Infinity)
      .findLast(({ data }) => data.human?.id === id);
    if (!asked) return false;
    return timeline
      .between("voice.clause", asked.at, Infinity)
      .every(
        ({ data, seq }) => seq < asked.seq || data.runId === asked.data.runId || !data.text.includes("?"),
      );
  }

  /** The step of the person's that is awaited, or else the check of `object`. */
  awaited(object?: string): Item | undefined {
    const { planner } = this;
    const item = object
      ? planner.items.find(({ move }) => move.object === object && !move.rule)
      : planner.next("human");
    return item && planner.stepOf(item).status !== "waiting" ? item : undefined;
  }

  get isOver(): boolean {
    return this.#life.signal.aborted;
  }

  /** Makes a whole new plan, by the model if it is in time. Nothing moves meanwhile. */
  async plan(why: PlanReason, choices: Choices = this.planner.choices, doubted?: Item): Promise<void> {
    const { planner } = this;
    const { timeline } = this.#setup.scope;
    this.#thinking?.abort("superseded");
    const thinking = new AbortController();
    this.#thinking = thinking;
    for (const item of planner.items)
      if (item.isRunning && item.role !== "human") planner.report(item, "dropped");
    Object.assign(planner, { choices, why, status: "planning", items: [] });
    this.refresh();
    const brief = briefOf(planner, timeline, doubted?.move);
    const proposal = await this.#setup.propose(brief, AbortSignal.any([thinking.signal, this.#life.signal]));
    if (thinking.signal.aborted || this.isOver) return;
    if (doubted && proposal?.verdict === "failing") planner.bar(doubted);
    planner.adopt(proposal);
    this.refresh(why);
    const steps = planner.items.map(({ role, move }) => stepLine(role, move));
    const told = {
      observation: observationOf(brief),
      feedback: brief.feedback,
      doubted: brief.doubted,
      steps,
    };
    timeline.publish("plan.briefed", told, { source: "planner" });
  }

  pause({ reminds = false } = {}): void {
    if (this.planner.status === "paused") return;
    this.#thinking?.abort("paused");
    for (const item of this.planner.items)
      if (item.isRunning && item.role !== "human") this.#release(item, "dropped");
    this.planner.status = "paused";
    this.#act();
    // A stop is easily forgotten, after which the person would wonder why nothing happens.
    const { scope, narrator, patienceMs } = this.#setup;
    const remind = (): unknown =>
      this.planner.status === "paused" && narrator.remark("status.paused", { aim: this.planner.aim });
    this.#dropReminder();
    const life = AbortSignal.any([scope.signal, this.#life.signal]);
    if (reminds) this.#dropReminder = after(scope.clock, patienceMs(), remind, life);
  }

  resume(): void {
    if (this.planner.status !== "paused") return;
    this.planner.status = "running";
    this.#failures.clear();
    this.refresh(this.planner.why);
  }

  end(): void {
    this.pause();
    this.planner.status = "dropped";
    this.planner.show();
    this.#life.abort("the job ended");
  }

  /** The person's word on their step, or on the one about `object`. Gives whether there was such a step. */
  answer(yes: boolean, object?: string): boolean {
    const { planner } = this;
    const item = this.awaited(object);
    if (!item || (!yes && item.move.rule)) return false;
    if (item.role === "human" && planner.isInView(item)) return false;
    if (!yes) {
      planner.deny(item);
      this.#setup.narrator.remark("checkFailed");
    } else if (item.role === "joint") this.#agreed = item.id;
    else planner.takeAsDone(item, "human");
    this.refresh(yes ? undefined : "rejected");
    return true;
  }

  refresh(why?: PlanReason): void {
    if (this.isOver) return;
    const { planner, narrator } = this.#setup;
    const before = planner.status;
    planner.update(why);
    this.#act();
    if (planner.status === "stuck" && before !== "stuck") narrator.remark("stuck", { aim: planner.aim });
    if (planner.status !== "done") return;
    narrator.remark("finished");
    this.#life.abort("the job is done");
  }

  #question(): string | undefined {
    const item = this.planner.status === "running" ? this.planner.next("human") : undefined;
    return item && (!item.move.rule || (item.role === "joint" && this.#agreed !== item.id))
      ? `step-${item.id}`
      : undefined;
  }

  #release(item: Item, change: "dropped" | "failed"): void {
    this.planner.report(item, change);
    item.isRunning = item.hasBegun = false;
  }

  #act(): void {
    const { planner, narrator } = this.#setup;
    const isOn = planner.status === "running";
    const [robot, human] = isOn ? [planner.next("robot"), planner.next("human")] : [];
    const working = this.#working;
    if (working && !(robot?.isRunning && robot.id === working.id)) {
      // A step that has come to its end is left to finish its run.
      if (!working.run) this.#working = undefined;
      else if (!planner.done.some(({ id, role }) => id === working.id && role !== "human"))
        working.run.cancel(REPLANNED);
    }
    const starts = robot && !this.#working && (robot.role !== "joint" || this.#agreed === robot.id);
    if (starts) Object.assign(robot, { isRunning: true, isSettled: true });
    if (human) human.isSettled = true;

    const shown = robot && (robot.isRunning || robot.role === "joint") ? robot : undefined;
    const constraint = planner.task.constraints[robot?.move.constraint ?? ""];
    const told = narrator.tell(
      { robot: shown && planner.stepOf(shown), human: human && planner.stepOf(human) },
      constraint,
    );
    if (starts) void this.#work(robot, told);
    this.#await(human);
    this.#ask();
    planner.show();
  }

  #ask(): void {
    const { scope } = this.#setup;
    const [key, last] = [this.#question(), this.#lastQuestion];
    this.#lastQuestion = key;
    if (key === undefined) return void this.#asked?.close();
    if (key === last && this.#asked?.isOpen()) return;
    const { kind } = currentQuestion(scope.timeline) ?? {};
    // Another's question stands until the job has a newer one, and a tool's until it is answered.
    const mayAsk =
      !kind || kind === "step" || kind === "check" || (key !== last && !isToolWaiting(scope.timeline));
    if (!mayAsk) return;
    this.#asked = openQuestion(scope, {
      kind: this.checking ? "check" : "step",
      onAnswer: (isYes) => {
        if (key !== this.#question()) return;
        // A yes that may have been meant for something else is asked about.
        if (isYes && this.checking && !this.isCheckAsked) scope.call("step_done", { ok: true });
        else this.answer(isYes);
      },
    });
  }

  async #work({ id }: Item, told: Promise<void>): Promise<void> {
    const { planner, scope } = this.#setup;
    const working: { id: number; run?: Run } = { id };
    const current = (): Item | undefined =>
      planner.items.find((item) => item.id === id && item.isRunning && item.role !== "human");
    this.#working = working;
    await told;
    const item = current();
    if (this.#working !== working || !item?.move.call) return;
    item.hasBegun = true;
    planner.report(item, "started");
    working.run = scope.call(item.move.call.tool, item.move.call.args);
    const outcome = await working.run.done;
    this.#working = undefined;
    if (!this.isOver) this.#conclude(current(), outcome);
  }

  #conclude(item: Item | undefined, outcome: Outcome): void {
    if (item && outcome.status === "succeeded") this.planner.takeAsDone(item, item.role);
    if (!item || outcome.status === "succeeded") this.refresh();
    else if (outcome.status === "cancelled")
      this.pause({ reminds: !this.#setup.scope.timeline.latest("halt.changed")?.data.halted });
    else this.#recover(item, outcome);
  }

  /** When a policy first fails at a step, a planner is asked whether it is worth another try. */
  #recover(item: Item, outcome: Exclude<Outcome, { status: "succeeded" }>): void {
    const { status, reason, retry } = outcome;
    const { planner, narrator } = this.#setup;
    const key = signatureOf(item.move);
    const failures = (this.#failures.get(key) ?? 0) + 1;
    this.#failures.set(key, failures);
    this.#release(item, "failed");
    narrator.remark(isSayable(outcome) ? "failed" : "brokeDown", { reason });
    narrator.forgetOwn();
    if (
      (status === "refused" || retry === false || failures >= TRIES) &&
      item.move.source !== ROBOT &&
      planner.bar(item)
    )
      void this.plan("failure");
    else if (retry === false) {
      narrator.remark("status.paused", { aim: planner.aim });
      this.pause();
    } else if (failures < TRIES && this.#setup.scope.timeline.latest("run.progressed")?.data.chunk)
      void this.plan("failure", planner.choices, item);
    else if (failures < 2 * TRIES) this.refresh("failure");
    else {
      narrator.remark("gaveUp");
      this.pause();
    }
  }

  /** A person's step times out into a reminder, then goes to the robot if it can, and else into rarer reminders. */
  #await(item: Item | undefined): void {
    const { planner, narrator, scope, patienceMs } = this.#setup;
    if (item?.id === this.#awaited?.id) return;
    this.#awaited?.stop();
    this.#awaited = undefined;
    if (!item) return;
    const over = new AbortController();
    const signal = AbortSignal.any([over.signal, this.#life.signal, scope.signal]);
    let cancel = (): void => {};
    const wait = (reminders: number): void => {
      cancel();
      cancel = after(
        scope.clock,
        patienceMs() * 2 ** Math.max(0, reminders - 1),
        () => lapse(reminders),
        signal,
      );
    };
    const lapse = (reminders: number): void => {
      const now = planner.items.find(({ id }) => id === item.id);
      if (!now) return;
      if (reminders > 0 && !now.isRunning && planner.bar(now)) {
        now.isSettled = false;
        this.refresh("idle");
      } else {
        narrator.remind(planner.stepOf(now));
        wait(reminders + 1);
      }
    };
    scope.timeline.on("partner.moved", ({ data }) => (data.active ? cancel() : wait(0)), signal);
    if (!scope.timeline.latest("partner.moved")?.data.active) wait(0);
    this.#awaited = { id: item.id, stop: () => over.abort("the step changed") };
  }
}
