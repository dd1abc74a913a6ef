import { z } from "zod";

const id = z.string().min(1).max(100);
const text = z.string().trim().min(1).max(2000);

/** Where a study stands. Each command carries the place that its page showed, and holds for no other. */
const PLACE = z.strictObject({
  /** Stands for the data's folder, since another study may be served at the same address later. */
  study: id,
  participant: id.optional(),
  trial: z.int().optional(),
  attempt: z.int().optional(),
});
export type Place = z.output<typeof PLACE>;

export const keyOfPlace = ({ study, participant, trial, attempt }: Place): string =>
  [study, participant, trial, attempt].join(" ");

/** What the experimenter's page may ask for. */
export const LEAD = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("enrol"), at: PLACE, name: z.string().trim().max(200).optional() }),
  z.strictObject({ type: z.enum(["resume", "withdraw"]), at: PLACE, id }),
  z.strictObject({ type: z.enum(["prepare", "begin", "end", "abandon", "dismiss"]), at: PLACE }),
  z.strictObject({ type: z.literal("stepDone"), at: PLACE, step: z.int() }),
  z.strictObject({ type: z.literal("skip"), at: PLACE, text }),
  z.strictObject({ type: z.literal("unskip"), at: PLACE, trial: z.int() }),
  /** Its place may be past. `after` counts the trial's notes that the page showed, so a repeat adds none. */
  z.strictObject({ type: z.literal("note"), at: PLACE, text, after: z.int().min(0) }),
]);
export type Lead = z.output<typeof LEAD>;

/** What the participant's page may. */
export const TAKE_PART = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("consent"), at: PLACE, audio: z.boolean(), video: z.boolean() }),
  z.strictObject({ type: z.literal("decline"), at: PLACE }),
  z.strictObject({ type: z.literal("say"), at: PLACE, text }),
  z.strictObject({
    type: z.literal("answer"),
    at: PLACE,
    questionnaire: id,
    trial: z.int().optional(),
    values: z.record(z.string(), z.unknown()),
  }),
]);
export type TakePart = z.output<typeof TAKE_PART>;
