import type { Call } from "../core/tool.ts";
import type { Point } from "../math/geometry.ts";
import type { ChunkReport } from "./arm.ts";
import type { Entity } from "./world.ts";

/** The claim of a tool that sets a job going. Like motion, it is refused in a halt and confirmed if it was ill heard. */
export const PLAN = "plan";

/** The call that takes a paused task up again. */
export const RESUME_TASK: Call = { tool: "steer_job", args: { action: "resume" } };
export const ABANDON_TASK: Call = { tool: "steer_job", args: { action: "abandon" } };

export type Role = "robot" | "human" | "joint";

/** The paper's ⟨verb, object, source, target, constraint⟩. Each is an id, or a plain word such as "onion". */
export interface Command {
  verb: string;
  object?: string;
  source?: string;
  target?: string;
  constraint?: string;
}

export interface PlanStep extends Command {
  /** It lasts while the step does, through changes of plan. */
  id: number;
  role: Role;
  status: "waiting" | "ready" | "running" | "done";
  /** In words: "pick the ibuprofen from shelf 2". */
  text: string;
}

export type PlanReason =
  "start" | "progress" | "taken" | "failure" | "surprise" | "rejected" | "redirect" | "idle" | "roles";

export interface Plan {
  /** Counts the goals that have been set. A redirect keeps it. */
  job: number;
  task: string;
  goal: string;
  status: "planning" | "running" | "paused" | "stuck" | "done" | "dropped";
  steps: PlanStep[];
  by: "model" | "search";
  /** Why the model's plan was not taken, when it was asked. */
  modelFault?: string;
  /** The last change other than progress. */
  why: PlanReason;
}

/** `duplicate`: both went for the same thing. `near`: the robot waited for a hand. `contact`: they met. */
export type Mishap =
  "duplicate" | "missedGrab" | "slip" | "wrongObject" | "near" | "contact" | "overload" | "beyondRobot";

/** A box and the way to it, in the workspace's metres. */
export interface Mark {
  role: Role;
  at: Point;
  sizeM: number;
  from?: Point;
  /** Where the thing is to go. */
  to?: Point;
}

/** A simulated person's body in a workspace. They see it as it truly is. */
export interface Hands {
  see(): Entity[];
  /** The id under which the robot knows this thing. They differ when it has taken a look-alike. */
  believedId(id: string): string;
  /** What an onlooker can tell that the robot is after: only what it holds, or has almost reached. */
  watchRobot(): { isMoving: boolean; object?: string };
  /** What is easily taken for this. */
  lookAlike(object: string): string | undefined;
  /** Gives whether it came off. */
  perform(command: Command, signal: AbortSignal): Promise<boolean>;
}

declare module "../core/timeline.ts" {
  interface Topics {
    /** Ways of asking for the session's shared tasks. */
    "tasks.known": { examples: string[] };
    "plan.changed": Plan;
    /** `taken` is a step of the robot's that the person has begun. `by` is who did or began it. */
    "step.changed": {
      step: PlanStep;
      change: "started" | "done" | "failed" | "dropped" | "taken" | "denied";
      by: Role;
    };
    /** What a fine-tuned planner is told, whichever was asked, and the steps that were then taken up. */
    "plan.briefed": { observation: string; feedback?: ChunkReport[]; doubted?: Command; steps: string[] };
    /**
     * From the executor, several times a second while a step runs. The numbers run from 0 to 1. A calibrated one judges
     * for itself whether it is `unsure`, and if it has `paused` for that, it says so itself. `unfamiliar` is its
     * remark, once in a run, on a scene that is new to it but gives no cause for alarm.
     */
    "work.sensed": {
      progress: number;
      confidence?: number;
      unfamiliar?: string;
      unsure?: boolean;
      paused?: boolean;
    };
    "work.mishap": { kind: Mishap; object?: string };
    /** A stop word or the operator has cancelled everything. */
    "work.stopped": Record<string, never>;
    /** Whether the person is at work with their hands, as far as that is seen. */
    "partner.moved": { active: boolean };
    /** What the gate let through. `runId` is the `say` run, if it is spoken. */
    "intent.given": {
      reason: "step" | "confidence" | "unfamiliar" | "idle" | "update";
      text: string;
      robot?: PlanStep;
      human?: PlanStep;
      runId?: number;
    };
    "overlay.drawn": { marks: Mark[]; robot?: PlanStep; human?: PlanStep };
    /** A preference pair: in `state`, the person turned `rejected` down for `chosen`. */
    "redirect.made": {
      state: string;
      words: string;
      rejected: Call | Command;
      chosen: Call | Command;
      job?: number;
    };

    /** A model's `[TASK]` tag. */
    "goal.inferred": { text: string; turnId: string };
    "offer.changed": {
      key: string;
      source: "talk" | "time" | "routine" | "sight";
      status: "made" | "accepted" | "declined" | "ignored";
    };
  }
}
