import type { Deviation, Participant, Trial } from "./data.ts";

/* What the experimenter may write into a participant's trials. */

/** A note belongs to an attempt, which the reason for a skip does not. */
export const notesOf = ({ deviations }: Trial): Deviation[] =>
  deviations.filter(({ kind, attempt }) => kind === "noted" && attempt !== undefined);

/** `after` is how many notes its writer knew of. One that has come since with the same words is this one. */
export function addNote(trial: Trial, note: Omit<Deviation, "kind">, after: number): void {
  const isRepeat = notesOf(trial)
    .slice(after)
    .some(({ detail }) => detail === note.detail);
  if (!isRepeat) trial.deviations.push({ kind: "noted", ...note });
}

export function skip(trial: Trial, reason: string): void {
  trial.status = "skipped";
  trial.deviations.push({ kind: "noted", detail: reason });
}

export function unskip(trial: Trial, { trials }: Participant): void {
  const notes = notesOf(trial);
  const reason = trial.deviations.findLast((one) => one.kind === "noted" && !notes.includes(one));
  trial.status = "waiting";
  trial.deviations = trial.deviations.filter((one) => one !== reason);
  if (trials.slice(trial.number).some(({ attempts }) => attempts > 0))
    trial.deviations.push({ kind: "noted", detail: "Run out of order." });
}
