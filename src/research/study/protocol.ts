import type { DeskState } from "../../contracts/desk.ts";
import type { JsonSchema } from "../../contracts/schema.ts";
import type { Place } from "./actions.ts";
import type { Stage } from "./course.ts";
import type { Participant } from "./data.ts";
import type { Study } from "./file.ts";
import type { Item } from "./questionnaires/schema.ts";

/* What the desk and a study's pages are sent. Each state replaces the last. */

export interface DeskLine {
  key: string;
  who: "person" | "robot" | "run" | "desk" | "event" | "fault";
  text: string;
}

export type Holding = "heldTurns" | "heldReplies";

export interface DeskView extends DeskState {
  /** A command names the session that it is meant for, since each trial's desk is at the same address. */
  session: string;
  /** Of each held turn and reply, by its id. A turn's later replies have its id and another version. */
  versions: Record<Holding, Record<string, number>>;
  status: string;
  halted: boolean;
  /** A call for help that nobody has dismissed. */
  help?: { reason: string };
  log: DeskLine[];
  tools: { name: string; description: string; input: JsonSchema }[];
  /** The ids that arguments may name. */
  things: string[];
}

export interface LeadView {
  title: string;
  planned: number;
  at: Place;
  participants: (Omit<Participant, "answers"> & { name?: string })[];
  current?: { id: string; stage: Stage };
  isLoading: boolean;
  trouble?: string;
  /** `step` is absent until the trial has begun. */
  live?: { url: string; steps: string[]; step?: number };
}

/** It holds no name, no condition and nothing of the desk. */
export type ParticipantView = { at: Place } & (
  | { kind: "waiting" | "done" }
  | ({ kind: "consent"; title: string; keepUntil: string } & Study["consent"])
  | {
      kind: "questionnaire";
      questionnaire: string;
      trial?: number;
      title?: string;
      instructions?: string;
      items: Item[];
    }
  | {
      kind: "trial";
      number: number;
      of: number;
      instructions?: string;
      isRunning: boolean;
      probe?: { text: string; by: "script" | "participant" };
    }
);
