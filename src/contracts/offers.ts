import { z } from "zod";
import { CONDITION } from "./task-file.ts";

const sentence = z.string().trim().min(1).max(300);

/** Something that the robot may offer to do. docs/teamwork.md explains each key. */
export const OFFER = z.strictObject({
  request: sentence,
  ask: sentence,
  cues: z.array(sentence).max(50).default([]),
  at: z
    .string()
    .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'must be a time of day, such as "08:30"')
    .optional(),
  when: z.array(CONDITION).max(20).default([]),
});

export type Offer = z.output<typeof OFFER>;

/** What people have asked for and turned down. Times are milliseconds since 1970. */
export interface Habits {
  /** An `owner` is a `nameKey`, and is empty for an offer that the configuration words. */
  read(): Promise<{
    /** Those of the last few weeks, oldest first. */
    requests: { owner: string; request: string; at: number }[];
    offers: { key: string; at: number; declines: number }[];
  }>;
  noteRequest(owner: string, request: string, at: number): Promise<void>;
  noteOffer(owner: string, key: string, at: number, declines: number): Promise<void>;
}
