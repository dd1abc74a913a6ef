import { z } from "zod";
import { type Condition, TASK, type Task, type TaskRequest, type TaskState } from "../contracts/task.ts";
import type { World } from "../contracts/world.ts";
import { after } from "../core/clock.ts";
import { InputError } from "../core/errors.ts";
import type { Part } from "../core/part.ts";
import type { Scope } from "../core/tool.ts";
import { type Phrases, phrase } from "../language/phrases.ts";
import { wordList, wordsOf } from "../language/text.ts";

export interface TaskLoop extends Part {
  /** Replaces the task under way, if there is one. */
  begin(request: TaskRequest): Task;
  /** The `say` of the task under way. */
  instruction(): string | undefined;
}

const LONGEST_DIALOGUE = 500;

/** Calls `met` when the condition holds, which may be at once. */
function watch(
  condition: Condition,
  world: World,
  { clock, timeline, signal }: Scope,
  met: () => void,
): void {
  if ("object" in condition) {
    const check = (): void => {
      const entity = world.get(condition.object);
      if ("at" in condition ? entity?.at === condition.at : entity?.state === condition.state) met();
    };
    timeline.on(["objects.seen", "world.told"], check, signal);
    check();
  } else if ("lookedAt" in condition) {
    let cancel = (): void => {};
    const check = (): void => {
      const { target, rivals } = timeline.latest("gaze.rested")?.data ?? {};
      cancel();
      if (target === condition.lookedAt && !rivals) cancel = after(clock, condition.forMs, met, signal);
    };
    timeline.on("gaze.rested", check, signal);
    check();
  } else if ("heard" in condition) {
    const wanted = wordList(condition.heard);
    timeline.on("turn.committed", ({ data }) => wanted.within(wordsOf(data.text)) && met(), signal);
  } else if ("touched" in condition) {
    timeline.on("touch.felt", ({ data }) => data.where === condition.touched && met(), signal);
  } else {
    timeline.on(
      "run.ended",
      ({ data: { tool, args, outcome } }) => {
        if (outcome.status !== "succeeded") return;
        const isConfirmed = (id: string): boolean =>
          tool === "confirm" &&
          args.object === id &&
          (outcome.value as { isIt?: boolean } | undefined)?.isIt === true;
        if ("ran" in condition ? tool === condition.ran : isConfirmed(condition.confirmed)) met();
      },
      signal,
    );
  }
}

/**
 * Lets an outside planner give the interaction a goal, and tells it how that ended. A task is no run:
 * the robot stays free to listen, and a spoken "stop" stops the robot and not the task.
 */
export function createTaskLoop(world: World, phrases: Phrases): TaskLoop {
  let scope: Scope;
  let current: Task | undefined;
  let count = 0;
  let instruction: string | undefined;

  return {
    name: "tasks",
    start(given) {
      scope = given;
      scope.timeline.on(
        "halt.changed",
        ({ data }) => data.halted && current?.cancel(data.reason),
        scope.signal,
      );
      scope.signal.addEventListener("abort", () => current?.cancel("the session ended"), { once: true });
    },
    describe() {
      const state = current?.state();
      return state?.status === "running" ? phrase(phrases, "goal", { goal: state.goal }) : undefined;
    },
    instruction: () => (current?.state().status === "running" ? instruction : undefined),
    begin(request) {
      const { data, error } = TASK.safeParse(request);
      if (error) throw new InputError(`The task is not valid. See docs/tasks.md.\n${z.prettifyError(error)}`);
      const { goal, say, target, until, timeoutMs } = data;
      const { clock, timeline } = scope;
      current?.cancel("another task began");

      const over = new AbortController();
      const { signal } = over;
      const ended = Promise.withResolvers<TaskState>();
      let state: TaskState = {
        id: ++count,
        goal,
        target,
        status: "running",
        startMs: clock.now(),
        dialogue: [],
      };
      const note = (who: "person" | "robot", text: string): void => {
        if (text)
          state = { ...state, dialogue: [...state.dialogue.slice(1 - LONGEST_DIALOGUE), { who, text }] };
      };
      const end = (ending: Partial<TaskState>): void => {
        if (signal.aborted) return;
        over.abort("the task ended");
        state = { ...state, ...ending, endMs: clock.now() };
        timeline.publish("task.changed", state, { source: "tasks" });
        ended.resolve(state);
      };
      const task: Task = {
        id: state.id,
        state: () => state,
        done: ended.promise,
        cancel: (reason = "cancelled by the planner") => end({ status: "cancelled", reason }),
      };
      current = task;
      instruction = say;

      timeline.publish("task.changed", state, { source: "tasks" });
      timeline.on("turn.committed", ({ data }) => note("person", data.text), signal);
      timeline.on("voice.ended", ({ data }) => note("robot", data.heard), signal);
      after(clock, timeoutMs, () => end({ status: "timedOut" }), signal);
      if (scope.signal.aborted) task.cancel("the session ended");
      for (const met of until)
        watch(met, world, { ...scope, signal }, () => end({ status: "succeeded", met }));
      if (say && !data.silent && !signal.aborted) scope.call("say", { text: say });
      return task;
    },
  };
}
