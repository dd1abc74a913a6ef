import type { Place } from "./actions.ts";
import type { Stage } from "./course.ts";
import type { Participant } from "./data.ts";
import type { Study } from "./file.ts";
import type { Item } from "./questionnaires/schema.ts";

/* What a study's pages are sent. Each state replaces the last. */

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
