import { z } from "zod";

const id = z.string().trim().min(1).max(200);
const sentence = z.string().trim().min(1).max(2000);
const DAY_MS = 86_400_000;

const error =
  "must be { object, at }, { object, state }, { lookedAt }, { confirmed }, { ran }, { heard } or { touched }, or a list of those";

const CONDITION = z.union(
  [
    z.strictObject({ object: id, at: id }),
    z.strictObject({ object: id, state: z.enum(["on", "off", "open", "closed"]) }),
    z.strictObject({ lookedAt: id, forMs: z.number().min(0).max(DAY_MS).default(800) }),
    z.strictObject({ confirmed: id }),
    z.strictObject({ ran: id }),
    z.strictObject({ heard: z.array(sentence).min(1).max(100) }),
    z.strictObject({ touched: id }),
  ],
  { error },
);

/** What an outside planner asks for. docs/tasks.md explains each key. */
export const TASK = z.strictObject({
  goal: sentence,
  say: sentence.optional(),
  /** The `say` is not spoken at the start, and a script may still repeat it. */
  silent: z.boolean().optional(),
  target: id.optional(),
  until: z.union([CONDITION.transform((one) => [one]), z.array(CONDITION).min(1).max(50)], { error }),
  timeoutMs: z.number().positive().max(DAY_MS).default(300_000),
});

export type TaskRequest = z.input<typeof TASK>;
export type Condition = z.output<typeof CONDITION>;

export interface TaskState {
  id: number;
  goal: string;
  target?: string;
  status: "running" | "succeeded" | "timedOut" | "cancelled";
  /** The condition that ended it. */
  met?: Condition;
  /** Why it was cancelled. */
  reason?: string;
  startMs: number;
  endMs?: number;
  /** What was said during it, in order. */
  dialogue: { who: "person" | "robot"; text: string }[];
}

export interface Task {
  id: number;
  state(): TaskState;
  /** Never rejects. */
  done: Promise<TaskState>;
  cancel(reason?: string): void;
}

declare module "../core/timeline.ts" {
  interface Topics {
    /** A task has started or ended. */
    "task.changed": TaskState;
  }
}
